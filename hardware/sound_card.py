"""Which sound card speech goes to when the settings name no device."""

import os
from pathlib import Path


def usb_speaker(sysfs: Path = Path("/sys")) -> int | None:
    """The number of the first card on USB that can play. A webcam's can only record."""
    sound = sysfs / "class/sound"
    numbers = sorted(int(card.name.removeprefix("card")) for card in sound.glob("card[0-9]*"))
    for number in numbers:
        on_usb = (sound / f"card{number}/device/driver").resolve().name == "snd-usb-audio"
        if on_usb and any(sound.glob(f"pcmC{number}D*p")):
            return number
    return None


def converting(device: str) -> str:
    """That ALSA device behind a converter, since many a card takes only stereo or only one rate."""
    return f'plug:"{device}"'


def player_environment(sysfs: Path = Path("/sys")) -> dict[str, str]:
    """The environment for a program that plays on ALSA's default device.

    That device is card 0, which on a Pi is HDMI or the headphone jack. ALSA_CARD moves it to a USB
    speaker, and has no effect on a default that was redefined, as the amplifier's is.
    """
    card = usb_speaker(sysfs)
    return ({} if card is None else {"ALSA_CARD": str(card)}) | dict(os.environ)
