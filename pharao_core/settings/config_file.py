"""Reads the settings and a house deck from TOML. What is unknown or wrong is refused by name."""

import json
import os
import re
import tomllib
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import fields, is_dataclass, replace
from pathlib import Path
from typing import Annotated, Any, Literal, get_args, get_origin, get_type_hints

from hardware.reference import I2S_INPUT_PIN, I2S_PINS
from pharao_core.errors import BadFile
from pharao_core.i18n.translator import BadWording, Translator, languages
from pharao_core.log import log
from pharao_core.referee.timers import Timers, without_retired
from pharao_core.rules.board import mask_of, parse_cell
from pharao_core.rules.cards import Deck, parse_deck
from pharao_core.rules.errors import BadDeal
from pharao_core.rules.spelling import suggestion
from pharao_core.settings.config import Config, DisplayConfig
from pharao_core.settings.devices import I2S_AMPLIFIER, fitted
from pharao_core.settings.textfiles import read_toml, read_toml_text

_PILES = ("pile1", "pile2", "pile3")
_MAX_TIMER = 60_000
_KINDS = {str: 'text in "quotes"', int: "a whole number", bool: "true or false", dict: "a table"}


class _Wrong(Exception):
    def __init__(self, key: str, problem: str) -> None:
        self.key, self.problem = key, problem


def load_config(path: Path | None) -> Config:
    if path is None:
        return Config()
    try:
        given = read_toml(path, dict(_written_kinds(Config, "")))
        config: Config = _convert(given, Config, "", path.parent)
        _check_words(config)
        _check_pins(config)
    except _Wrong as error:
        raise BadFile(path, error.problem, key=error.key) from None
    return config


def salvage_display_settings(path: Path | None) -> tuple[DisplayConfig, str]:
    """The display and the language, from each line that is sound in a file that may not be."""
    display, language, section = DisplayConfig(), Config.language, ""
    with suppress(BadFile):
        for line in read_toml_text(path).splitlines() if path else ():
            if header := re.match(r"\s*\[+\s*(\w+)", line):
                section = f"[{header[1].lower()}]"
            elif section in ("", "[display]") and "=" in line:
                with suppress(ValueError, RecursionError, _Wrong):
                    given = tomllib.loads(f"{section}\n{line}")
                    if given.get("language") in languages():
                        language = given["language"]
                    keys = given.get("display", {})
                    read = _convert(keys, DisplayConfig, "display", Path())
                    display = replace(display, **{key: getattr(read, key) for key in keys})
    return display, language


def load_deck(path: Path) -> Deck:
    piles = read_toml(path, dict.fromkeys(_PILES, list))
    try:
        for key, pile in piles.items():
            _one_of(key, _PILES, key, "unknown key")
            _list_of_text(pile, key)
        deck = parse_deck(piles.get(key, ()) for key in _PILES)
    except _Wrong as error:
        raise BadFile(path, error.problem, key=error.key) from None
    except BadDeal as error:
        raise BadFile(path, str(error)) from None
    if not any(deck):
        raise BadFile(path, 'the deck has no cards; write pile1 = ["dog:1", "duck:2"]')
    return deck


def _written_kinds(kind: Any, key: str) -> Iterator[tuple[str, type]]:
    """Each dotted key, with the type that its value has in the file."""
    origin, details = get_origin(kind), get_args(kind)
    if isinstance(kind, type) and is_dataclass(kind):
        for name, inner in get_type_hints(kind, include_extras=True).items():
            yield from _written_kinds(inner, f"{key}.{name}" if key else name)
    elif type(None) in details:
        yield from _written_kinds(details[0], key)
    elif origin is Annotated:
        yield key, int if isinstance(details[1], range) else list if details[1] == "cells" else str
    else:
        yield key, {Literal: str, tuple: list}.get(origin, kind)


def _convert(value: object, kind: Any, key: str, folder: Path) -> Any:
    origin, details = get_origin(kind), get_args(kind)
    if isinstance(kind, type) and is_dataclass(kind):
        return _section(_typed(value, dict, key), kind, key, folder)
    if details and details[-1] is type(None) and origin is not Literal:
        return _convert(value, details[0], key, folder)
    if origin is Literal:
        return _one_of(value, details, key, f"{_shown(value)} is not known")
    if origin is tuple:
        return tuple(_list_of_text(value, key))
    if origin is Annotated:
        return _special(value, key, folder, *details[1:])
    if kind is float:
        if isinstance(value, bool) or not isinstance(value, int | float):
            raise _Wrong(key, f"must be a number, not {_shown(value)}{_hint(value, kind, key)}")
        if not 0 <= value <= _MAX_TIMER:
            raise _Wrong(key, f"must lie between 0 and {_MAX_TIMER}, unlike {_shown(value)}")
        return value
    return _typed(value, origin or kind, key)


def _section(given: dict[str, object], kind: type, name: str, folder: Path) -> object:
    kinds = get_type_hints(kind, include_extras=True)
    settings = {}
    for key, value in (without_retired(given) if kind is Timers else given).items():
        path = f"{name}.{key}" if name else key
        if name and key == "language":
            raise _Wrong(path, "unknown key; language belongs above the first [section]")
        if key not in kinds and len(homes := _sections_with(key)) == 1:
            raise _Wrong(path, f"unknown key; {key} belongs under [{homes[0]}]")
        _one_of(key, kinds, path, "unknown key")
        settings[key] = _convert(value, kinds[key], path, folder)
    return kind(**settings)


def _sections_with(key: str) -> list[str]:
    sections = ((name, value) for name, value in vars(Config()).items() if is_dataclass(value))
    return [name for name, value in sections if key in (field.name for field in fields(value))]


def _special(value: object, key: str, folder: Path, rule: object, advice: str = "") -> object:
    if isinstance(rule, range):
        if _typed(value, int, key) not in rule:
            problem = f"must lie between {rule[0]} and {rule[-1]}, unlike {_shown(value)}"
            raise _Wrong(key, f"{problem}; {advice}" if advice else problem)
        return value
    if rule == "path":
        return folder.absolute() / os.path.expanduser(_typed(value, str, key))  # noqa: PTH111
    if rule == "deck file":
        return load_deck(folder / _typed(value, str, key))
    try:
        return mask_of(map(parse_cell, _list_of_text(value, key)))
    except BadDeal as error:
        raise _Wrong(key, str(error)) from None


def _typed(value: object, kind: type, key: str) -> Any:
    if type(value) is not kind:
        raise _Wrong(key, f"must be {_KINDS[kind]}, not {_shown(value)}{_hint(value, kind, key)}")
    if isinstance(value, str) and not (value.strip() and value.isprintable()):
        raise _Wrong(key, "is empty or has a control character; correct it or leave it out")
    return value


def _hint(value: object, kind: type, key: str) -> str:
    if kind is dict:
        return f"; begin its settings with the line [{key}]"
    bare = "true|false" if kind is bool else r"[\d.]+|0x[\da-fA-F]+"
    quoted = isinstance(value, str) and re.fullmatch(bare, value)
    return "; leave the quotes out" if quoted else ""


def _list_of_text(value: object, key: str) -> list[str]:
    if not isinstance(value, list) or not all(isinstance(item, str) for item in value):
        raise _Wrong(key, f'must be a list of texts, as in ["a", "b"], not {_shown(value)}')
    return value


def _one_of(value: object, known: Collection[str], key: str, problem: str) -> object:
    if not isinstance(value, str) or value not in known:
        raise _Wrong(key, f"{problem}; {suggestion(str(value), known)}")
    return value


def _shown(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, default=str)[:60]


def _check_words(config: Config) -> None:
    _one_of(config.language, languages(), "language", f"{_shown(config.language)} is not known")
    for language, renamed in config.treasures.items():
        key = f"treasures.{language}"
        _one_of(language, languages(), key, "unknown language")
        try:
            Translator(language, _typed(renamed, dict, key))
        except BadWording as error:
            raise _Wrong(key, str(error)) from None


def _check_pins(config: Config) -> None:
    owners: dict[int, str] = {}
    for device in fitted(config):
        for owner, pin in device.pins(config):
            if owners.setdefault(pin, owner) != owner:
                raise _Wrong(owner, f"GPIO {pin} is taken by {owners[pin]}; give each its own pin")
    # Not refused: it works while no amplifier is set up, and such settings must go on loading.
    if I2S_INPUT_PIN in owners and owners.get(I2S_PINS[0]) == I2S_AMPLIFIER:
        log.warning(
            "%s: GPIO %d belongs to %s, although no wire goes to it; choose another pin",
            *(owners[I2S_INPUT_PIN], I2S_INPUT_PIN, I2S_AMPLIFIER),
        )
