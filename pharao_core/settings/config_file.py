"""Reads the settings and a house deck from TOML. What is unknown or wrong is refused by name."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any

from hardware import reference
from hardware.reference import I2S_INPUT_PIN, I2S_PINS
from pharao_core.errors import BadFile, log, suggestion
from pharao_core.i18n.translator import BadWording, Translator, languages
from pharao_core.records import BadRecord, Record, as_json, read_record, refuse_unknown, replace
from pharao_core.referee.lines import log_retired, without_retired
from pharao_core.rules.board import parse_cells
from pharao_core.rules.cards import parse_deck
from pharao_core.rules.deal import Options, Preset
from pharao_core.rules.errors import BadDeal
from pharao_core.settings.config import Cells, Config, DisplayConfig, HouseDeck, MqttConfig
from pharao_core.settings.devices import EXPANDERS, I2C_DISPLAY, I2S_AMPLIFIER, fitted
from pharao_core.settings.textfiles import NOT_UTF_8, has_stray_bytes, read_settings_text, read_toml

_MAX_TIMER = 60_000
_MAX_BAD_LINES = 20


class _DeckFile(Record):
    pile1: tuple[str, ...] = ()
    pile2: tuple[str, ...] = ()
    pile3: tuple[str, ...] = ()
    rules: Options = Options()


def load_config(path: Path | None) -> Config:
    if path is None:
        return Config()
    given = read_toml(path, Config)
    if isinstance(timers := given.get("timers"), dict):
        log_retired(timers)
        given["timers"] = without_retired(timers)
    with _refusing(path):
        _check_texts(given)
        _check_keys(given)
        config = read_record(given, Config, partial(_read_other, path.parent))
        _check_values(config)
        _check_mqtt(config.mqtt, "mqtt" in given)
        _check_buses(config)
        _check_pins(config)
    return config


def load_deck(path: Path) -> Preset:
    with _refusing(path):
        _check_texts(given := read_toml(path, _DeckFile))
        refuse_unknown(given, _DeckFile)
        file = read_record(given, _DeckFile)
        if not any(deck := parse_deck((file.pile1, file.pile2, file.pile3))):
            raise BadFile(path, 'the deck has no cards; write pile1 = ["dog:1", "duck:2"]')
        return Preset(file.rules, deck)


def display_settings(path: Path | None) -> Config:
    """The display and the language of a file that was refused, without its lines at fault."""
    config, given = Config(), {}
    lines = read_settings_text(path).split("\n") if path else []
    for _ in range(_MAX_BAD_LINES):
        try:
            given = read_toml(Path(), text="\n".join(lines))
            break
        except BadFile as error:
            del lines[(error.line or 0) - 1]
    keys = given.get("display")
    for key, value in keys.items() if isinstance(keys, dict) else ():
        with suppress(BadRecord):
            display = read_record(as_json(config.display) | {key: value}, DisplayConfig)
            config = replace(config, display=display)
    language = given.get("language")
    return replace(config, language=language) if language in languages() else config


@contextmanager
def _refusing(path: Path) -> Iterator[None]:
    try:
        yield
    except BadRecord as error:
        is_secret = error.key.startswith("mqtt")
        problem = error.problem.partition(", not ")[0] if is_secret else error.problem
        raise BadFile(path, problem, key=error.key) from None
    except BadDeal as error:
        raise BadFile(path, str(error)) from None


def _read_other(folder: Path, kind: type, value: object) -> object:
    if kind is Cells:
        try:
            return Cells(parse_cells(value))
        except BadDeal as error:
            raise ValueError(str(error)) from None
    path = folder.absolute() / os.path.expanduser(read_record(value, str))  # noqa: PTH111
    return HouseDeck(load_deck(path)) if kind is HouseDeck else path


def _check_texts(value: object, key: str = "") -> None:
    if isinstance(value, dict):
        for name, inner in value.items():
            _check_texts(inner, f"{key}.{name}".lstrip("."))
    elif has_stray_bytes("".join(map(str, value)) if isinstance(value, list) else str(value)):
        raise BadRecord(key, NOT_UTF_8)
    elif key.startswith("treasures."):  # The translator checks them, and allows soft hyphens.
        return
    elif isinstance(value, str) and not (value.strip() and value.isprintable()):
        raise BadRecord(key, "is empty or has a control character; correct it or leave it out")


def _check_keys(given: dict[str, Any]) -> None:
    try:
        refuse_unknown(given, Config)
    except BadRecord as error:
        key = error.key.rpartition(".")[2]
        sections = as_json(Config()).items()
        homes = [name for name, keys in sections if isinstance(keys, dict) and key in keys]
        if key == "language" or len(homes) == 1:
            place = "above the first [section]" if key == "language" else f"under [{homes[0]}]"
            raise BadRecord(error.key, f"unknown key; {key} belongs {place}") from None
        raise


def _check_values(config: Config) -> None:
    if config.language not in languages():
        raise BadRecord("language", f"is not known; {suggestion(config.language, languages())}")
    for name, amount in as_json(config.timers).items():
        if amount > _MAX_TIMER:
            raise BadRecord(f"timers.{name}", f"must be at most {_MAX_TIMER}, not {amount}")
    for language, renamed in config.treasures.items():
        try:
            Translator(language, renamed)
        except BadWording as error:
            raise BadRecord(f"treasures.{language}", str(error)) from None


def _check_mqtt(mqtt: MqttConfig, is_given: bool) -> None:
    """No message repeats a value, since a password may have strayed into any of them."""
    if is_given and not re.fullmatch(
        r"[\w.-]+|[0-9a-fA-F:]*:[0-9a-fA-F]*:[0-9a-fA-F]*", mqtt.host or ""
    ):
        raise BadRecord("mqtt.host", 'give the broker\'s name or address alone, as in "home.local"')
    if not re.fullmatch(r"[\w-]{1,40}(/[\w-]{1,40}){0,4}", mqtt.topic, re.ASCII):
        raise BadRecord("mqtt.topic", 'write plain words, as in "pharao" or "home/pharao"')
    if mqtt.password and not mqtt.username:
        raise BadRecord("mqtt.username", "a password needs a user name")


def _check_buses(config: Config) -> None:
    board, display = config.board, config.display
    if EXPANDERS.is_fitted(config):
        usual = reference.expander_addresses(board.driver)
        addresses = board.addresses or usual
        if not len(addresses) == len(set(addresses)) == len(usual):
            raise BadRecord("board.addresses", f"must name {len(usual)} different chips")
        shares_bus = I2C_DISPLAY.is_fitted(config) and display.bus == board.bus
        if shares_bus and display.address in addresses:
            raise BadRecord("board.addresses", "one is the display's; give each its own address")
    if display.is_on_spi and board.driver == "chain" and board.clock_pin in reference.SPI_PINS:
        problem = "a display can't share SPI with the chain; put it on I2C, or use expanders"
        raise BadRecord("display.driver" if display.has_colour else "display.interface", problem)
    if display.has_colour and display.backlight_pin in (*I2S_PINS, I2S_INPUT_PIN):
        raise BadRecord("display.backlight_pin", "GPIO 18 to 21 belong to I2S; choose another pin")


def _check_pins(config: Config) -> None:
    owners: dict[int, str] = {}
    for device in fitted(config):
        for owner, pin in device.pins(config):
            if owners.setdefault(pin, owner) != owner:
                raise BadRecord(
                    owner, f"GPIO {pin} is taken by {owners[pin]}; give each its own pin"
                )
    # Not refused: it works while no amplifier is set up, and such settings must go on loading.
    if I2S_INPUT_PIN in owners and owners.get(I2S_PINS[0]) == I2S_AMPLIFIER:
        log.warning(
            "%s: GPIO %d belongs to %s, although no wire goes to it; choose another pin",
            *(owners[I2S_INPUT_PIN], I2S_INPUT_PIN, I2S_AMPLIFIER),
        )
