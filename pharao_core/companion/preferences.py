"""What the companion keeps across a restart. The JSON form is stored, so keys may only be added."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import asdict, dataclass, fields
from typing import Any, TypeVar

from pharao_core.companion.game_plan import GamePlan, Stage
from pharao_core.companion.ranking import RankingRow
from pharao_core.companion.scoreboard import Scoreboard
from pharao_core.companion.undo_record import UndoRecord
from pharao_core.companion.views import CHARACTERS
from pharao_core.rules.board import Cell, Mask, cell_name, cells_in, mask_of, parse_cell
from pharao_core.rules.cards import TREASURES, Treasure
from pharao_core.rules.deal import MAX_PLAYERS, Seat, check_seats
from pharao_core.rules.errors import BadDeal
from pharao_core.rules.tally import tally_from

MAX_NAMES = 12
_T = TypeVar("_T")


@dataclass(frozen=True)
class Preferences:
    """The menu's settings, what is left of the last game, and a set-up that is under way."""

    language: str = "en"
    volume: float = 0.8  # 0 to 1
    names: tuple[str, ...] = ()  # the latest first
    seats: tuple[Seat, ...] = ()  # of the last game
    preset: str = "classic"
    layout: Mapping[Treasure, Cell] | None = None  # secret while a game is on
    bad_cells: Mask = 0  # the sensors that had failed by the end of the last game
    stuck_cells: Mask = 0  # those of them that read occupied
    ranking: tuple[RankingRow, ...] = ()
    scoreboard: Scoreboard | None = None  # counts only beside a ranking
    angle: int | None = None  # at which the game under way has the board
    undos: tuple[UndoRecord, ...] = ()  # of the game under way
    plan: GamePlan | None = None
    relaxed: bool = False  # new games have the pace for small children
    has_practised: bool = False  # or has left the practice round

    @property
    def is_first_start(self) -> bool:
        return not (self.has_practised or self.seats)

    @property
    def last_scoreboard(self) -> Scoreboard | None:
        return self.scoreboard if self.ranking else None

    def to_json(self) -> dict[str, Any]:
        return {
            "language": self.language,
            "volume": self.volume,
            "names": list(self.names),
            "seats": [asdict(seat) for seat in self.seats],
            "preset": self.preset,
            "layout": self.layout and {name: cell_name(at) for name, at in self.layout.items()},
            "bad_cells": _cell_names(cells_in(self.bad_cells)),
            "stuck_cells": _cell_names(cells_in(self.stuck_cells)),
            "ranking": [asdict(row) for row in self.ranking],
            "scoreboard": self.scoreboard and _scoreboard_json(self.scoreboard),
            "angle": self.angle,
            "undos": [asdict(undo) for undo in self.undos],
            "plan": self.plan and _plan_json(self.plan),
            "relaxed": self.relaxed,
            "has_practised": self.has_practised,
        }

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> "Preferences":
        """Missing keys take their defaults, and unknown ones are passed over."""
        if not isinstance(stored, Mapping):
            raise ValueError("the stored preferences are not a JSON object")
        values = {}
        for key, read in _READERS.items():
            if stored.get(key) is not None:
                try:
                    values[key] = read(stored[key])
                except (BadDeal, ValueError) as error:
                    raise ValueError(f"the stored {key} cannot be used: {error}") from error
        return cls(**values)


def _cell_names(cells: Iterable[Cell]) -> list[str]:
    return [cell_name(cell) for cell in cells]


def _scoreboard_json(scoreboard: Scoreboard) -> dict[str, Any]:
    stored = {"tally": asdict(scoreboard.tally), "best_before": scoreboard.best_before}
    return stored | {"is_computers": True} if scoreboard.is_computers else stored


def _plan_json(plan: GamePlan) -> dict[str, Any]:
    return {
        "seats": [asdict(seat) for seat in plan.seats],
        "preset": plan.preset,
        "stage": plan.stage.value,
        "skips_choice": plan.skips_choice,
        "keeps_chips": plan.keeps_chips,
        "dealt": _cell_names(plan.dealt),
        "placed": _cell_names(plan.placed),
        "to_lay": _cell_names(plan.to_lay),
        "drawn_angle": plan.drawn_angle,
        "hole": None if plan.hole is None else cell_name(plan.hole),
        "dead": _cell_names(cells_in(plan.dead)),
        "stuck": _cell_names(cells_in(plan.stuck)),
    }


def _as(kind: type[_T], value: object) -> _T:
    if type(value) is not kind:
        raise ValueError(f"{value!r:.40} is not of type {kind.__name__}")
    return value


def _volume(value: object) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float) or not 0 <= value <= 1:
        raise ValueError(f"{value!r:.40} is not a number from 0 to 1")
    return value


def _names(value: object) -> tuple[str, ...]:
    names = (Seat(_as(str, name)).name for name in _as(list, value)[:MAX_NAMES])
    return tuple(dict.fromkeys(names))


def _seat(value: object) -> Seat:
    stored = _as(dict, value)
    kinds = {"character": str, "computer": str, "hints": int, "lives": int}
    given: dict[str, Any] = {
        key: _as(kind, stored[key]) for key, kind in kinds.items() if stored.get(key) is not None
    }
    return Seat(_as(str, stored.get("name")), **given)


def _seats(value: object) -> tuple[Seat, ...]:
    seats = tuple(map(_seat, _as(list, value)))
    if seats:
        check_seats(seats, None)
    return seats


def _layout(value: object) -> dict[Treasure, Cell]:
    layout = {name: parse_cell(cell) for name, cell in _as(dict, value).items()}
    if set(layout) != set(TREASURES) or len(set(layout.values())) != len(TREASURES):
        raise ValueError("it needs the twelve treasures, each on a cell of its own")
    return layout


def _cells(value: object) -> tuple[Cell, ...]:
    return tuple(dict.fromkeys(map(parse_cell, _as(list, value))))


def _ranking_row(value: object) -> RankingRow:
    stored = _as(dict, value)
    kinds: dict[str, Any] = {field.name: field.type for field in fields(RankingRow)}
    row = RankingRow(**{key: _as(kind, stored.get(key)) for key, kind in kinds.items()})
    if row.character not in CHARACTERS:
        raise ValueError(f"{row.character!r:.40} is no character")
    return row


def _scoreboard(value: object) -> Scoreboard:
    stored = _as(dict, value)
    best = stored.get("best_before")
    is_computers = _as(bool, stored.get("is_computers", False))
    return Scoreboard(tally_from(stored.get("tally")), best and _as(int, best), is_computers)


def _undo(value: object) -> UndoRecord:
    stored = _as(dict, value)
    player = None if stored.get("player") is None else Seat(_as(str, stored["player"])).name
    undo = UndoRecord(
        _as(int, stored.get("moves")), stored.get("what"), player, stored.get("sought")
    )
    if not undo.is_consistent:
        raise ValueError(f"{stored!r:.60} is no undo")
    return undo


def _plan(value: object) -> GamePlan:
    stored = _as(dict, value)
    plan = GamePlan(
        _seats(stored.get("seats")),
        _as(str, stored.get("preset")),
        Stage(_as(str, stored.get("stage"))),
        skips_choice=_as(bool, stored.get("skips_choice", False)),
        keeps_chips=_as(bool, stored.get("keeps_chips")),
        dealt=_cells(stored.get("dealt")),
        placed=_cells(stored.get("placed")),
        to_lay=_cells(stored.get("to_lay", [])),
        drawn_angle=_as(int, stored.get("drawn_angle", 0)),
        hole=None if stored.get("hole") is None else parse_cell(stored["hole"]),
        dead=mask_of(_cells(stored.get("dead"))),
        stuck=mask_of(_cells(stored.get("stuck"))),
    )
    if not plan.is_consistent:
        raise ValueError(f"it does not fit its stage, {plan.stage}")
    return plan


_READERS: dict[str, Callable[[object], Any]] = {
    "language": lambda value: _as(str, value),
    "volume": _volume,
    "names": _names,
    "seats": _seats,
    "preset": lambda value: _as(str, value),
    "layout": _layout,
    "bad_cells": lambda value: mask_of(_cells(value)),
    "stuck_cells": lambda value: mask_of(_cells(value)),
    "ranking": lambda value: tuple(map(_ranking_row, _as(list, value)[:MAX_PLAYERS])),
    "scoreboard": _scoreboard,
    "angle": lambda value: _as(int, value) % 360,
    "undos": lambda value: tuple(map(_undo, _as(list, value))),
    "plan": _plan,
    "has_practised": lambda value: _as(bool, value),
    "relaxed": lambda value: _as(bool, value),
}
