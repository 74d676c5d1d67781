"""A trace as text: JSON Lines, the header first. docs/formats.md describes it."""

import json
import re
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import asdict, fields
from typing import Any, TypeVar

from pharao_core.referee import lines
from pharao_core.referee.lines import Header, Line, Order
from pharao_core.referee.timers import Timers, without_retired
from pharao_core.rules.board import Mask, cell_name, cells_in, mask_of, parse_cell
from pharao_core.rules.cards import parse_deck, parse_treasure
from pharao_core.rules.deal import Deal, Options, Seat
from pharao_core.rules.errors import BadDeal
from pharao_core.rules.spelling import suggestion

VERSION = 1
MAX_LINE_BYTES = 64 * 1024
_LARGEST = 2**53  # beyond it, JSON's numbers are no longer exact

_REQUIRED = ("pharao", "players", "layout", "hole", "deck", "draws", "counts_per_turn")
_OPTIONAL = ("rules", "timers", "bad_cells", "failed_cells", "relaxed", "seats", "note")
_SEAT_KEYS = {"character": str, "computer": str, "hints": int, "lives": int}
_RULE_KEYS = {"turn_from_pile": int, "risk_reward": bool, "variant": str, "pharaoh_goal": int}
_COUNTS: dict[str, Callable[[float, int], Line]] = {
    "disc": lines.DiscCount,
    "index": lines.DiscIndex,
    "origin": lines.DiscOrigin,
    "mark": lines.DiscMark,
}
_LINE_KEYS = ("cells", *_COUNTS, "link", "choose", "command")
_ARGUMENTS = {
    Order.SIT_OUT: ("player",),
    Order.RETURN: ("player",),
    Order.CORRECT: ("treasure", "cell"),
    Order.EXPECT: ("cell",),
    Order.HOLE: ("cell",),
}
_KINDS = {
    str: "text",
    int: "a whole number",
    bool: "true or false",
    list: "a list",
    dict: "an object",
}
_SCAN = re.compile("[0-9a-fA-F]{12}")

T = TypeVar("T")


class BadTrace(Exception):
    """Says what is wrong and, if it came from `read_trace`, on which line."""


def read_trace(texts: Iterable[str]) -> tuple[Header, Iterator[Line]]:
    """Reads the header at once, and the other lines only as they are asked for."""
    numbered = ((number, text) for number, text in enumerate(texts, 1) if text.strip())
    number, text = next(numbered, (1, ""))
    try:
        header = parse_header(text)
    except BadTrace as error:
        raise BadTrace(f"line {number}: {error}") from None
    return header, _read_lines(numbered)


def _read_lines(numbered: Iterator[tuple[int, str]]) -> Iterator[Line]:
    latest = 0.0
    for number, text in numbered:
        try:
            line = parse_line(text)
            if line.t < latest:
                raise BadTrace(
                    f"time runs backwards, from {latest} to {line.t}; t may not decrease"
                )
        except BadTrace as error:
            raise BadTrace(f"line {number}: {error}") from None
        latest = line.t
        yield line


def parse_header(text: str) -> Header:
    if not text.strip():
        raise BadTrace("the file is empty; a trace begins with its header")
    data = _object(text)
    if "pharao" not in data:
        raise BadTrace('this is no trace: its first line must have "pharao": 1')
    version = _typed(data["pharao"], int, "pharao")
    if version != VERSION:
        advice = "upgrade pharao to read it" if version > VERSION else f"write {VERSION}"
        raise BadTrace(f"trace version {version} is not known to this release; {advice}")
    _check_keys(data, _REQUIRED + _OPTIONAL, "key")
    if missing := [key for key in _REQUIRED if key not in data]:
        raise BadTrace(f"the header lacks {', '.join(missing)}; add it")
    counts_per_turn = _typed(data["counts_per_turn"], int, "counts_per_turn")
    if counts_per_turn < 1:
        raise BadTrace("counts_per_turn must be 1 or more")
    timers = without_retired(_typed(data.get("timers", {}), dict, "timers"))
    _check_keys(timers, [field.name for field in fields(Timers)], "timer")
    amounts = {name: _amount(value, name) for name, value in timers.items()}
    try:
        return Header(
            _deal(data),
            counts_per_turn,
            Timers(**amounts),
            _cells(data.get("bad_cells", []), "bad_cells"),
            _cells(data.get("failed_cells", []), "failed_cells"),
            _typed(data.get("relaxed", False), bool, "relaxed"),
        )
    except BadDeal as error:
        raise BadTrace(str(error)) from None


def _deal(data: dict[str, Any]) -> Deal:
    names = [_typed(name, str, "a player") for name in _typed(data["players"], list, "players")]
    seats = _typed(data.get("seats", {}), dict, "seats")
    _check_keys(seats, names, "player")
    rules = _settings(data.get("rules", {}), "rules", _RULE_KEYS)
    if "variant" in rules:
        rules["variant"] = rules["variant"].strip().lower()
    layout = _typed(data["layout"], dict, "layout")
    return Deal(
        tuple(Seat(name, **_settings(seats.get(name, {}), name, _SEAT_KEYS)) for name in names),
        {parse_treasure(treasure): parse_cell(cell) for treasure, cell in layout.items()},
        parse_cell(data["hole"]),
        parse_deck(_typed(pile, list, "a pile") for pile in _typed(data["deck"], list, "deck")),
        tuple(_typed(number, int, "a draw") for number in _typed(data["draws"], list, "draws")),
        Options(**rules),
    )


def parse_line(text: str) -> Line:
    data = _object(text)
    if "t" not in data:
        raise BadTrace('the line has no time; add "t", in ms from the start')
    t = _amount(data.pop("t"), "t")
    data.pop("note", None)
    if "command" in data:
        return _command(t, data)
    if not data:
        return lines.Tick(t)
    key, value = data.popitem()
    if data or key not in _LINE_KEYS:
        _check_keys([*data, key], _LINE_KEYS, "key")
        raise BadTrace(f"{' and '.join([*data, key])} share a line; give each its own")
    if key == "cells":
        if not isinstance(value, str) or not _SCAN.fullmatch(value):
            raise BadTrace(f"cells must be 12 hex digits in quotes, not {value!r:.40}")
        return lines.Scan(t, int(value, 16))
    if key == "link":
        return lines.Link(t, _typed(value, bool, key))
    if key == "choose":
        return lines.Choose(t, _typed(value, str, key))
    return _COUNTS[key](t, _typed(value, int, key))


def _command(t: float, data: dict[str, Any]) -> lines.Command:
    name = _typed(data.pop("command"), str, "command").strip().lower()
    _check_keys([name], list(Order), "command")
    order = Order(name)
    wanted = _ARGUMENTS.get(order, ())
    bad_cells = data.pop("bad_cells", None) if order is Order.RESTART else None
    if set(data) != set(wanted):
        raise BadTrace(f"the command {name} takes {' and '.join(wanted) or 'no other key'}")
    try:
        return lines.Command(
            t,
            order,
            _typed(data["player"], str, "player") if "player" in data else None,
            parse_treasure(data["treasure"]) if "treasure" in data else None,
            parse_cell(data["cell"]) if "cell" in data else None,
            None if bad_cells is None else _cells(bad_cells, "bad_cells"),
        )
    except BadDeal as error:
        raise BadTrace(str(error)) from None


def _object(text: str) -> dict[str, Any]:
    try:
        data = json.loads(text)
    except (ValueError, RecursionError):
        if text.lstrip().startswith("{") and not text.rstrip().endswith("}"):
            raise BadTrace("the line is cut off; complete or remove it") from None
        raise BadTrace("this is not JSON; each line of a trace is one JSON object") from None
    return _typed(data, dict, "each line")


def _typed(value: object, kind: type[T], what: str) -> T:
    if type(value) is not kind:
        raise BadTrace(f"{what} must be {_KINDS[kind]}, not {json.dumps(value):.40}")
    if isinstance(value, int) and abs(value) > _LARGEST:
        raise BadTrace(f"{what} is too large")
    return value


def _cells(value: object, what: str) -> Mask:
    return mask_of(map(parse_cell, _typed(value, list, what)))


def _names(cells: Mask) -> list[str]:
    return [cell_name(cell) for cell in cells_in(cells)]


def _amount(value: object, what: str) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float) or not 0 <= value <= 1e12:
        raise BadTrace(f"{what} must be a number from 0 to 1e12, not {json.dumps(value):.40}")
    return value


def _settings(value: object, what: str, kinds: dict[str, type]) -> dict[str, Any]:
    given = _typed(value, dict, what)
    _check_keys(given, kinds, "key")
    return {key: _typed(item, kinds[key], key) for key, item in given.items()}


def _check_keys(given: Iterable[str], known: Collection[str], what: str) -> None:
    for key in given:
        if key not in known:
            raise BadTrace(f"unknown {what} {key!r:.40}; {suggestion(key, known)}")


def format_header(header: Header) -> str:
    deal = header.deal
    data: dict[str, object] = {
        "pharao": VERSION,
        "players": deal.players,
        "rules": _rules_json(deal.options),
        "layout": {treasure: cell_name(cell) for treasure, cell in deal.layout.items()},
        "hole": cell_name(deal.hole),
        "deck": [[str(card) for card in pile] for pile in deal.deck],
        "draws": deal.draws,
        "counts_per_turn": header.counts_per_turn,
        "timers": asdict(header.timers),
    }
    if header.bad_cells:
        data["bad_cells"] = _names(header.bad_cells)
    if header.failed_cells:
        data["failed_cells"] = _names(header.failed_cells)
    if header.relaxed:
        data["relaxed"] = True
    seats = {
        seat.name: {
            key: value
            for key in _SEAT_KEYS
            if (value := getattr(seat, key)) != getattr(Seat(seat.name), key)
        }
        for seat in deal.seats
        if seat != Seat(seat.name)
    }
    return _dump(data | {"seats": seats} if seats else data)


def _rules_json(options: Options) -> dict[str, object]:
    """A contest names no variant, so that releases from before the variants can read it."""
    rules = asdict(options)
    for key in ("variant", "pharaoh_goal"):
        if rules[key] == getattr(Options(), key):
            del rules[key]
    return rules


def format_line(line: Line) -> str:
    data: dict[str, object] = {"t": line.t}
    match line:
        case lines.Scan():
            data["cells"] = f"{line.occupied:012x}"
        case lines.DiscCount() | lines.DiscIndex() | lines.DiscOrigin() | lines.DiscMark():
            data[next(key for key, kind in _COUNTS.items() if kind is type(line))] = line.count
        case lines.Link():
            data["link"] = line.up
        case lines.Choose():
            data["choose"] = line.answer
        case lines.Command():
            cell = None if line.cell is None else cell_name(line.cell)
            given = {"player": line.player, "treasure": line.treasure, "cell": cell}
            data["command"] = line.order.value
            data |= {key: given[key] for key in _ARGUMENTS.get(line.order, ())}
            if line.bad_cells is not None:
                data["bad_cells"] = _names(line.bad_cells)
    return _dump(data)


def _dump(data: dict[str, object]) -> str:
    return json.dumps(data, ensure_ascii=False, separators=(",", ":"))
