"""Reads one stored game, making up for a damaged column from the others where it can.

- Damaged moves are taken from a replay of the trace.
- A damaged result is taken from a replay of the moves.
- A damaged state follows from whether there is a result.
- A damaged header loses an unfinished game. A finished one has its players in the result.
"""

import json
import sqlite3
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import astuple
from typing import Any, Literal, get_args

from msgspec import convert

from pharao_core.errors import log
from pharao_core.records import Record, as_json, replace
from pharao_core.referee.lines import Header, Tick
from pharao_core.referee.referee import Referee
from pharao_core.referee.table import SavedGame
from pharao_core.referee.trace import parse_header, parse_line
from pharao_core.rules import Game, Over, RulesError
from pharao_core.rules.board import ALL_CELLS
from pharao_core.rules.deal import preset_of
from pharao_core.rules.events import GameOver
from pharao_core.rules.moves import MOVES_BY_NAME, Move, Slide
from pharao_core.rules.players import Tally, tally_from
from pharao_core.session.albums import PastGame, Showing, past_game

GameState = Literal["playing", "finished", "abandoned"]

COLUMNS = "number, key, began, header, moves, bad_cells, t, state, result, trace_whole"
# What reading a damaged value can raise.
NONSENSE = (RulesError, ValueError, TypeError, LookupError, RecursionError)
_NAMES = {kind: name for name, kind in MOVES_BY_NAME.items()}
_UNDECODED = "\ufffd"


class GameSummary(Record, omit_defaults=True):
    """One row of the history."""

    number: int
    began: str
    players: tuple[str, ...]
    state: GameState
    scores: Mapping[str, int]
    winners: tuple[str, ...]
    trace_whole: bool
    preset: str | None  # None if the deal was not kept
    duration_s: int | None  # of a finished game, unless an earlier release has stored it
    tally: Tally | None = None  # of a finished team game or solo run


class GameRow(Record):
    """The COLUMNS of one game as SQLite gives them. All but the number may be of any type."""

    number: int
    key: Any
    began: Any
    header: Any
    moves: Any
    bad_cells: Any
    t: Any
    stored_state: Any
    result: Any
    trace_whole: Any

    def state(self) -> GameState:
        if self.stored_state in get_args(GameState):
            state: GameState = self.stored_state
            return state
        return "playing" if self.result is None else "finished"

    def summary(self) -> GameSummary:
        result, is_whole = self.outcome(), bool(self.trace_whole)
        game = self.number, str(self.began), self.players(), self.state()
        played = self._preset(), self._duration_s()
        return GameSummary(*game, result.scores, result.winners, is_whole, *played, result.tally)

    def _preset(self) -> str | None:
        with suppress(*NONSENSE):
            return preset_of(self._header().deal)
        return None

    def _duration_s(self) -> int | None:
        with suppress(*NONSENSE, OverflowError):
            return round(float(json.loads(self.result)["t"]) / 1000)
        return None

    def time(self) -> int:
        return int(self.t) if isinstance(self.t, int | float) and 0 <= self.t < 2**53 else 0

    def players(self) -> tuple[str, ...]:
        with suppress(*NONSENSE):
            names = tuple(json.loads(self.header)["players"])
            if _UNDECODED not in "".join(names) or self.result is None:
                return names
        return tuple(self.outcome().scores)

    def layout(self) -> dict[str, object]:
        return self._in_header("layout")

    def has_computers(self) -> bool:
        seats = self._in_header("seats").values()
        return any(isinstance(seat, dict) and seat.get("computer") for seat in seats)

    def seating(self) -> dict[str, object]:
        """Who played, and what their albums need of the game. It tells no chip's place."""
        showings = {each.name: as_json(each) for each in self.past_game() or ()}
        return {"players": self.players(), "seats": self._in_header("seats"), "albums": showings}

    def _in_header(self, key: str) -> dict[str, object]:
        with suppress(*NONSENSE):
            return dict(json.loads(self.header)[key])
        return {}

    def outcome(self) -> GameOver:
        if self.result is None:
            return GameOver({}, ())
        with suppress(*NONSENSE):
            result = json.loads(self.result)
            scores, winners = dict(result["scores"]), tuple(result["winners"])
            are_numbers = all(type(points) is int for points in scores.values())
            if self.result.isascii() and are_numbers and set(winners) <= set(scores):
                tally = tally_from(result["tally"]) if result.get("tally") is not None else None
                return GameOver(scores, winners, tally)
        with suppress(*NONSENSE):
            position = self.game().position
            if isinstance(position.step, Over):
                return position.result
        return GameOver({}, ())

    def saved_game(self, trace: Callable[[], tuple[list[str], bool]]) -> SavedGame:
        """`trace` gives the lines after the header, and whether they are all. Raises NONSENSE."""
        header = self._header()
        try:
            game = self.game()
        except NONSENSE:
            lines, whole = trace()
            if not whole:
                raise
            log.warning("The moves of game %d are damaged; its trace is replayed", self.number)
            referee = Referee(header)
            for line in map(parse_line, lines):
                referee.feed(line)
            referee.feed(Tick(max(self.time(), referee.now)))
            game = referee.game
        if isinstance(self.bad_cells, int) and 0 <= self.bad_cells <= ALL_CELLS:
            header = replace(header, bad_cells=self.bad_cells)
        return SavedGame(header, tuple(game.moves), self.time())

    def past_game(self) -> PastGame | None:
        """For the albums. None unless it counts. A game whose moves are lost keeps its place."""
        with suppress(*NONSENSE):
            game = self.game()
            return past_game(game) if game.has_result else None
        with suppress(*NONSENSE):  # as `drop_secrets` has left it
            return tuple(convert(each, Showing) for each in self._in_header("albums").values())
        return ()

    def game(self) -> Game:
        """By its header and its moves. Raises NONSENSE."""
        return Game(self._header().deal, load_moves(self.moves))

    def _header(self) -> Header:
        return parse_header(str(self.header))


def sound_lines(text: str, header: str) -> list[str]:
    """The lines of a stored trace, up to the first that is damaged."""
    lines, latest = [], 0.0
    is_in_a_name = _UNDECODED in header
    with suppress(*NONSENSE):
        for line in text.split("\n")[:-1]:
            if (t := parse_line(line).t) < latest or (_UNDECODED in line and not is_in_a_name):
                break
            lines.append(line)
            latest = t
    return lines


def dump_moves(played: Iterable[Move]) -> str:
    """A slide is its cell's number; any other move a list of its name and its fields."""
    return json.dumps(
        [m.cell if isinstance(m, Slide) else [_NAMES[type(m)], *astuple(m)] for m in played],
        separators=(",", ":"),
    )


def load_moves(text: str) -> tuple[Move, ...]:
    return tuple(
        Slide(item) if isinstance(item, int) else MOVES_BY_NAME[item[0]](*item[1:])
        for item in json.loads(text)
    )


_SHARED_PLACES = 3  # with so many chips on the same cells, one layout tells of another


def drop_secrets(db: sqlite3.Connection, memory: object) -> None:
    """`memory` is what the menus have stored.

    The game under way goes. An earlier one on much the same layout keeps its players, its result
    and its share of the albums.
    """
    rows = [GameRow(*row) for row in db.execute(f"SELECT {COLUMNS} FROM games ORDER BY number")]
    kept = dict(memory) if isinstance(memory, dict) else {}
    kept.pop("plan", None)
    layouts = [kept.pop("layout", None), *(row.layout() for row in rows[-1:])]
    secrets = [_places(layout) for layout in layouts if isinstance(layout, dict)]
    with db:
        db.execute("UPDATE settings SET value = ? WHERE name = 'memory'", (json.dumps(kept),))
        for row in rows:
            places = _places(row.layout())
            if places and all(len(places & secret) < _SHARED_PLACES for secret in secrets):
                continue
            db.execute("DELETE FROM trace_pieces WHERE game = ?", (row.number,))
            db.execute(
                "UPDATE games SET header = ?, moves = '[]', trace_bytes = 0, trace_whole = 0"
                " WHERE number = ?",
                (json.dumps(row.seating()), row.number),
            )
            if row.state() == "playing":
                db.execute("DELETE FROM games WHERE number = ?", (row.number,))


def _places(layout: Mapping[str, object]) -> set[str]:
    return {f"{treasure} {cell}" for treasure, cell in layout.items()}
