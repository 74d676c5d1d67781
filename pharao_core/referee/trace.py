"""A trace as text: JSON Lines, the header first. docs/formats.md describes it."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Annotated, Any

from msgspec import Meta, field

from pharao_core.errors import suggestion
from pharao_core.records import BadRecord, Record, as_json, read_record, refuse_unknown
from pharao_core.referee import lines
from pharao_core.referee.lines import ARGUMENTS, Header, Line, Order, Timers
from pharao_core.rules.board import cell_name, cell_names, parse_cell, parse_cells
from pharao_core.rules.cards import parse_deck, parse_treasure
from pharao_core.rules.deal import Deal, Options, Seat
from pharao_core.rules.errors import BadDeal

VERSION = 1
MAX_LINE_BYTES = 64 * 1024

# The lines that hold one value, by its key.
_KINDS: dict[str, type[Line]] = {
    "cells": lines.Scan,
    "disc": lines.DiscCount,
    "index": lines.DiscIndex,
    "origin": lines.DiscOrigin,
    "mark": lines.DiscMark,
    "link": lines.Link,
    "choose": lines.Choose,
}
_SCAN = re.compile("[0-9a-fA-F]{12}")


class _HeaderRecord(Record):
    pharao: int
    players: list[str]
    layout: dict[str, str]
    hole: str
    deck: list[list[str]]
    draws: tuple[lines.Whole, ...]
    counts_per_turn: Annotated[int, Meta(ge=1, le=2**53)]
    rules: Options = Options()
    timers: Timers = Timers()
    bad_cells: tuple[str, ...] = ()
    failed_cells: tuple[str, ...] = ()
    relaxed: bool = False
    chips: bool = True
    seats: dict[str, dict[str, Any]] = field(default_factory=dict)
    note: Any = None


class BadTrace(ValueError):
    """Says what is wrong and, if it came from `read_trace`, on which line."""


_REFUSALS = (BadTrace, BadRecord, BadDeal)  # what parsing a header or a line raises


def read_trace(texts: Iterable[str]) -> tuple[Header, Iterator[Line]]:
    """Reads the header at once, and the other lines only as they are asked for."""
    numbered = ((number, text) for number, text in enumerate(texts, 1) if text.strip())
    number, text = next(numbered, (1, ""))
    try:
        header = parse_header(text)
    except _REFUSALS as error:
        raise BadTrace(f"line {number}: {error}") from None
    lines.log_retired(_object(text).get("timers", {}))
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
        except _REFUSALS as error:
            raise BadTrace(f"line {number}: {error}") from None
        latest = line.t
        yield line


def parse_header(text: str) -> Header:
    if not text.strip():
        raise BadTrace("the file is empty; a trace begins with its header")
    data = _object(text)
    if type(version := data.get("pharao")) is not int:
        raise BadTrace('this is no trace: its first line must have "pharao": 1')
    if version != VERSION:
        advice = "upgrade pharao to read it" if version > VERSION else f"write {VERSION}"
        raise BadTrace(f"trace version {version} is not known to this release; {advice}")
    if isinstance(data.get("timers"), dict):
        data["timers"] = lines.without_retired(data["timers"])
    _lower(data.get("rules"), "variant")
    refuse_unknown(data, _HeaderRecord)
    given = read_record(data, _HeaderRecord)
    cells = parse_cells(given.bad_cells), parse_cells(given.failed_cells)
    return Header(_deal(given), given.counts_per_turn, given.timers, *cells, given.relaxed)


def _deal(given: _HeaderRecord) -> Deal:
    for name, seat in given.seats.items():
        if name not in given.players:
            raise BadTrace(f"unknown player {name!r:.40}; {suggestion(name, given.players)}")
        refuse_unknown(seat, Seat, f"seats.{name}")
    seats = (read_record(given.seats.get(n, {}) | {"name": n}, Seat) for n in given.players)
    layout = {parse_treasure(treasure): parse_cell(cell) for treasure, cell in given.layout.items()}
    hole, deck = parse_cell(given.hole), parse_deck(given.deck)
    return Deal(tuple(seats), layout, hole, deck, given.draws, given.rules, given.chips)


def parse_line(text: str) -> Line:
    data = _object(text)
    data.pop("note", None)
    return _command(data) if "command" in data else _reading(data)


def _reading(data: dict[str, Any]) -> Line:
    keys = [key for key in data if key != "t"]
    for key in keys:
        if key not in _KINDS:
            raise BadTrace(f"{key:.40}: unknown key; {suggestion(key, ['t', *_KINDS, 'command'])}")
    if len(keys) > 1:
        raise BadTrace(f"{' and '.join(keys)} share a line; part them")
    if "cells" in data:
        if not (isinstance(scan := data["cells"], str) and _SCAN.fullmatch(scan)):
            raise BadTrace(f"cells must be 12 hex digits in quotes, not {scan!r:.40}")
        data["cells"] = int(scan, 16)
    return read_record(data, _KINDS[keys[0]] if keys else lines.Tick)


def _command(data: dict[str, Any]) -> lines.Command:
    _lower(data, "command")
    for key, parse in (
        ("treasure", parse_treasure),
        ("cell", parse_cell),
        ("bad_cells", parse_cells),
    ):
        if data.get(key) is not None:
            data[key] = parse(data[key])
    command = read_record(data, lines.Command)
    order, wanted = command.order, ARGUMENTS.get(command.order, ())
    optional = {"bad_cells"} if order is Order.RESTART else set()
    keys = data.keys() - {"t", "command"} - optional
    if keys != set(wanted) or any(data[key] is None for key in wanted):
        raise BadTrace(f"the command {order} takes {' and '.join(wanted) or 'no other key'}")
    return command


def _lower(data: object, key: str) -> None:
    if isinstance(data, dict) and isinstance(data.get(key), str):
        data[key] = data[key].strip().lower()


def _object(text: str) -> dict[str, Any]:
    try:
        data = json.loads(text)
    except (ValueError, RecursionError):
        if text.lstrip().startswith("{") and not text.rstrip().endswith("}"):
            raise BadTrace("the line is cut off; complete or remove it") from None
        raise BadTrace("this is not JSON; each line of a trace is one JSON object") from None
    if not isinstance(data, dict):
        raise BadTrace("each line of a trace is one JSON object")
    return data


def format_header(header: Header) -> str:
    deal = header.deal
    return _dump(
        {
            "pharao": VERSION,
            "players": deal.players,
            "rules": as_json(deal.options),
            "layout": {treasure: cell_name(cell) for treasure, cell in deal.layout.items()},
            "hole": cell_name(deal.hole),
            "deck": [[str(card) for card in pile] for pile in deal.deck],
            "draws": deal.draws,
            "counts_per_turn": header.counts_per_turn,
            "timers": as_json(header.timers),
            "bad_cells": cell_names(header.bad_cells),
            "failed_cells": cell_names(header.failed_cells),
            "relaxed": header.relaxed,
            **({} if deal.has_chips else {"chips": False}),
            "seats": {seat.name: _seat_json(seat) for seat in deal.seats},
        }
    )


def _seat_json(seat: Seat) -> dict[str, object]:
    given = (pair for pair in as_json(seat).items() if pair[1] is not None and pair[1] is not False)
    return {key: value for key, value in given if key != "name"}


def format_line(line: Line) -> str:
    data = as_json(line)
    if isinstance(line, lines.Scan):
        data["cells"] = f"{line.occupied:012x}"
    elif isinstance(line, lines.Command):
        data["cell"] = None if line.cell is None else cell_name(line.cell)
        data = {key: data[key] for key in ("t", "command", *ARGUMENTS.get(line.order, ()))}
        if line.bad_cells is not None:
            data["bad_cells"] = cell_names(line.bad_cells)
    return _dump(data)


def _dump(data: dict[str, object]) -> str:
    return json.dumps(data, ensure_ascii=False, separators=(",", ":"))
