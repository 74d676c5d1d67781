"""Tunes and speech take turns, on a speaker alone or with a buzzer."""

import time
from contextlib import closing

import pytest

from hardware.speaker import LATENCY_MS
from pharao_core.app import host_ms
from pharao_core.i18n.text import Verbatim
from pharao_core.service.parts.sound import BuzzerPart, SpeakerPart
from pharao_core.service.sound.clips import cut
from pharao_core.service.sound.playlist import Playlist
from pharao_core.settings.config import ButtonsConfig, Config, SoundConfig
from pharao_core.settings.devices import BUZZER, SPEAKER, fitted
from pharao_core.simulator.rig import simulated_config
from pharao_core.ui.voice import Announcement
from tests import needs
from tests.service.sound.listening import STEP_MS, LevelVoice, Room, update

FOUND, GO, TICK = ((500, 200),), ((800, 80),), ((660, 40),)


@pytest.fixture
def room(monkeypatch):
    rooms = []

    def build(*settings, **more):
        rooms.append(Room(SoundConfig(*settings, **more), monkeypatch))
        return rooms[-1].wait(100)

    yield build
    for part in (part for each in rooms for part in each.parts):
        part.close()


def test_a_speaker_alone_plays_tune_speech_and_go_beep_on_one_stream(room):
    room = room("speaker").announce("Mia: the dog!", FOUND, GO, names=["Mia"]).wait(2000)
    assert room.order() == ["tune", "M", "t", "tune"]
    assert room.announce("Again").wait(1000).order() == ["A"]
    assert room.streams == 1


def test_a_speaker_without_speech_still_plays_the_tunes(room):
    assert SPEAKER.is_fitted(Config(sound=SoundConfig("speaker", speech=False)))
    assert room("speaker", speech=False).announce("Mia", (), GO).wait(500).order() == ["tune"]


def test_the_buzzer_waits_until_the_last_word_has_left_the_stream(room):
    room = room().announce("Mia", FOUND, GO).wait(2000)
    last_word = max(n for n, (word, _) in enumerate(room.heard) if word)
    assert (room.heard.index((None, 800)) - last_word) * STEP_MS >= LATENCY_MS
    assert room.order() == [500, "M", 800]


@pytest.mark.parametrize(("driver", "found"), [("buzzer", 500), ("speaker", "tune")])
def test_new_speech_cuts_off_the_old_and_its_go_beep(room, driver, found):
    room = room(driver).announce("Ada. Ben. Cleo.", (), GO).wait(200)
    assert room.announce("Zoe", FOUND).wait(3000).order() == ["A", found, "Z"]


def test_speech_that_must_finish_is_heard_whole_and_then_only_the_newest(room):
    room = room().announce("Ada. Ben.", (), GO, must_finish=True).wait(100)
    room.announce("Cleo", FOUND).wait(40).announce("Zoe")
    assert room.wait(3000).order() == ["A", "B", "Z"]


def test_speech_that_must_finish_does_not_pile_up_behind_hasty_players(room):
    room = room()
    for name in ("Ada", "Ben", "Cleo", "Dan", "Eve"):
        room.announce(name, must_finish=True)
    assert room.announce("Zoe").wait(4000).order() == ["A", "B", "Z"]


def test_a_long_speech_is_heard_whole_but_loaded_only_a_few_clips_ahead(room):
    room = room().announce("Ada. Ben. Cleo. Dan. Eve. Flo.").wait(40)
    (sounds,) = room.speaker._sounds.values()
    assert len(sounds.begun) == 3
    assert room.wait(5000).order() == list("ABCDEF")


def test_only_the_newest_tune_on_its_own_follows_the_speech(room):
    room = room().announce("Ada. Ben.", (), GO).wait(200)
    room.announce(tune=FOUND).wait(100).announce(tune=TICK).wait(2000)
    assert room.order() == ["A", "B", 800, 660]


def test_a_tune_cuts_off_a_tune(room):
    room = room().announce(tune=((500, 5000),)).wait(100).announce(tune=GO).wait(200)
    assert room.heard[-1] == (None, None)
    assert room.order() == [500, 800]


def test_the_volume_scales_the_sound_and_zero_silences_it(room):
    room = room("speaker").announce("d", volume=0.5).wait(600)
    assert room.order() == [chr(ord("d") // 2)]
    assert room.announce("d", FOUND, volume=0).wait(600).order() == []


def test_an_unplugged_speaker_holds_up_no_tune_and_says_nothing_stale_when_it_is_back(room):
    room = room().announce("Ada. Ben.", (), GO).wait(200)
    room.plugged_in = False
    assert room.wait(200).order() == ["A", 800]
    assert room.announce("Cleo", FOUND, GO).wait(400).order() == [500, 800]
    room.plugged_in = True
    assert room.wait(3000).announce("Dan").wait(600).order() == ["D"]
    assert room.posted == [BuzzerPart.alert]
    assert room.speaker.problem is None


def test_a_player_that_ends_is_replaced_at_once_and_the_speech_goes_on(room, caplog):
    room = room().announce("Ada. Ben.", (), GO).wait(200)
    room.player_ended = True
    assert room.wait(2000).order() == ["A", "B", 800]
    assert (room.streams, room.posted, caplog.text.count("it ended")) == (2, [], 1)


def test_a_player_that_keeps_ending_is_shown_as_a_fault_and_still_opened_again(room):
    room = room()
    for _ in range(2):
        room.player_ended = True
        room.wait(1000)
    assert room.posted == [BuzzerPart.alert]
    assert room.wait(2000).announce("Ada").wait(600).order() == ["A"]


def test_an_announcement_reaches_alsa_though_aplay_was_killed_in_the_quiet_before(tmp_path):
    needs.program("aplay")
    out, playlist, posted = tmp_path / "out.raw", Playlist(), []
    config = SoundConfig("speaker", device=f"file:FILE={out},FORMAT=raw")
    part = SpeakerPart(posted.append, config, playlist, LevelVoice())
    speech = LevelVoice().sound("Ada", "en")[:100]

    def step_until(is_done):
        deadline = time.monotonic() + 30
        while not (is_done() or posted) and time.monotonic() < deadline:
            part.step(host_ms())
            time.sleep(0.01)

    with closing(part):
        step_until(lambda: part._speaker and part._speaker.has_played)
        part._speaker._process.kill()
        part._speaker._process.wait()
        playlist.on_update(update(Announcement(Verbatim("Ada"), ())))
        step_until(lambda: speech in out.read_bytes())
    assert posted == []
    assert speech in out.read_bytes()


def test_a_speaker_plugged_in_later_gets_the_next_announcement(room):
    room = room()
    room.card_changed = True
    assert room.announce("Ada").wait(600).order() == ["A"]
    assert (room.streams, room.posted) == (2, [])


def test_a_speaker_that_nobody_asked_for_is_only_logged_and_seldom_looked_for(monkeypatch, caplog):
    room = Room(SoundConfig(), monkeypatch)
    room.plugged_in = False
    assert room.wait(30_000).announce("Ada", FOUND).wait(400).order() == [500]
    assert (room.posted, room.streams, caplog.text.count("unplugged")) == ([], 2, 1)
    room.plugged_in = True
    assert room.wait(11_000).announce("Ben").wait(600).order() == ["B"]


def test_the_simulator_plays_a_speakers_tunes_on_a_free_pin():
    config = Config(sound=SoundConfig("speaker"), buttons=ButtonsConfig(ok_pin=12))
    simulated = simulated_config(config)
    pins = [pin for device in fitted(simulated) for _, pin in device.pins(simulated)]
    assert BUZZER.is_fitted(simulated)
    assert not SPEAKER.is_fitted(simulated)
    assert len(pins) == len(set(pins))


@pytest.mark.parametrize(
    ("text", "recorded", "clips"),
    [
        ("Mia: the duck!", [], "Mia.|the duck!"),
        ("Well done, Mia! Mia Lu, go on… Now.", [], "Well done!|Mia.|Mia Lu.|go on…|Now."),
        ("Mia!", [], "Mia."),
        ("Dr. X, go! Dr. X wins.", [], "Dr. X.|go!|Dr. X wins."),
        ("(a*: go!", [], "(a*.|go!"),
        ("It is Mia's turn in Miami.", ["Mia"], "It is Mia's turn in Miami."),
        ("Mia and Mia Lu win!", [], "Mia and Mia Lu win!"),
        ("Mia gives Mia Lu a card.", ["Mia"], "Mia.|gives Mia Lu a card."),
        ("A card for Mia.", ["Mia"], "A card for|Mia."),
        (" … ", [], ""),
    ],
)
def test_speech_is_cut_after_sentences_and_around_names(text, recorded, clips):
    names = ["Mia", "Mia Lu", "Dr. X", "(a*"]
    assert "|".join(clip.text for clip in cut(text, names, recorded)) == clips
