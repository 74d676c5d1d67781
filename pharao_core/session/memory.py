"""What is kept across a restart. It is stored as one flat JSON object, which only gains keys."""

from collections.abc import Callable
from enum import StrEnum
from typing import Annotated, Any, get_type_hints

from msgspec import Meta, Struct, field

from pharao_core.errors import log
from pharao_core.narration.scores import RankingRow, Scoreboard
from pharao_core.records import Record, as_json, read_record, replace
from pharao_core.rules import cell_name, parse_cell
from pharao_core.rules.board import (
    CELLS,
    CENTRAL_CELLS,
    Cell,
    Mask,
    cell_names,
    distance,
    mask_of,
    parse_cells,
)
from pharao_core.rules.cards import TREASURES, Treasure
from pharao_core.rules.deal import MAX_PLAYERS, Seat, check_seats
from pharao_core.rules.errors import BadDeal
from pharao_core.rules.game import UndoPoint
from pharao_core.rules.players import tally_from
from pharao_core.ui.views import CHARACTERS, Race

QUARTERS = (0, 90, 180, 270)


class Stage(StrEnum):
    """The steps of the set-up. The values are stored."""

    CHOOSE = "choose"
    CLEAR = "clear"
    LAY_OUT = "lay_out"
    COVER = "cover"
    DEAL = "deal"
    FOLLOW = "follow"
    SWAP = "swap"
    FILL = "fill"
    CHECK = "check"
    CENTRE = "centre"
    SPIN = "spin"
    SQUARE = "square"


class GamePlan(Record):
    """The game to come, as far as it is known."""

    seats: tuple[Seat, ...]
    preset: str
    stage: Stage = Stage.CHOOSE
    came_back: bool = False  # the stage was reached with the back button
    skips_choice: bool = False  # a quick start has left out CHOOSE, so back does too
    keeps_chips: bool = False  # they lie as in the last game
    has_chips: bool = True
    dealt: tuple[Cell, ...] = ()  # where the chips are to go, unless the players choose
    placed: tuple[Cell, ...] = ()  # the chips that are covered; both in `TREASURES` order
    to_lay: tuple[Cell, ...] = ()  # the dealt cells whose chips are yet to be laid
    hole: Cell | None = None
    drawn_angle: int = 0  # by lot: the game begins at it if the spin cannot be measured
    dead: Mask = 0  # sensors that read empty under a pyramid
    stuck: Mask = 0  # and those that read occupied without one

    @property
    def layout(self) -> dict[Treasure, Cell]:
        return dict(zip(TREASURES, self.placed, strict=False))

    @property
    def failed(self) -> Mask:
        return self.dead | self.stuck

    @property
    def is_consistent(self) -> bool:
        """Whether it has all that its stage needs, as one from a damaged file may not."""
        stages, twelve = list(Stage), len(TREASURES)
        needs_layout = self.has_chips and stages.index(self.stage) >= stages.index(Stage.FILL)
        needs_start = self.stage in (Stage.SPIN, Stage.SQUARE)
        needs_deal = self.stage in (Stage.DEAL, Stage.FOLLOW, Stage.SWAP)
        return (
            bool(self.seats)
            and len(self.dealt) in ((twelve,) if needs_deal else (0, twelve))
            and set(self.to_lay) <= set(self.dealt)
            and (bool(self.to_lay) or self.stage not in (Stage.DEAL, Stage.SWAP))
            and self.drawn_angle in QUARTERS
            and (len(self.placed) == twelve if needs_layout else len(self.placed) <= twelve)
            and not (needs_start and self.hole in (None, *self.placed))
        )

    def dealt_to(self, cell: Cell) -> Treasure:
        return TREASURES[self.dealt.index(cell)]

    def without_recovered(self, occupied: Mask) -> "GamePlan":
        """A failed sensor whose reading has changed works again."""
        return replace(self, dead=self.dead & ~occupied, stuck=self.stuck & occupied)

    def starting_cells(self, bad: Mask) -> list[Cell]:
        """The blank central cells; failing those, the blank cell nearest to them."""
        taken = mask_of(self.placed)
        cells = [cell for cell in CELLS if not (taken | bad) >> cell & 1]
        cells = cells or [cell for cell in CELLS if not taken >> cell & 1]
        central = [cell for cell in cells if cell in CENTRAL_CELLS]
        return central or [min(cells, key=lambda c: sum(distance(c, o) for o in CENTRAL_CELLS))]


MAX_NAMES = 12

# Cells are stored by their names, and so are the cells of a mask.
_CELL_KEYS = ("layout", "dealt", "placed", "to_lay", "hole")
_MASK_KEYS = ("bad_cells", "stuck_cells", "dead", "stuck")


class Preferences(Struct):
    """What the players have chosen in the menus."""

    language: str = "en"
    volume: Annotated[float, Meta(ge=0, le=1)] = 0.8
    names: tuple[str, ...] = ()  # the latest first
    seats: tuple[Seat, ...] = ()  # of the last game
    preset: str = "classic"
    relaxed: bool = False  # new games have the pace for small children
    has_practised: bool = False  # or has left the practice round

    @property
    def is_first_start(self) -> bool:
        return not (self.has_practised or self.seats)


class KnownBoard(Struct):
    """The board as the last game or set-up has left it."""

    layout: dict[Treasure, Cell] | None = None  # secret while a game is on
    bad_cells: Mask = 0  # the sensors that had failed
    stuck_cells: Mask = 0  # those of them that read occupied


class LatestGame(Struct):
    """What the moves of the latest game do not tell."""

    ranking: tuple[RankingRow, ...] = ()  # once it is over, and until the next set-up
    scoreboard: Scoreboard | None = None  # counts only beside a ranking
    angle: int | None = None  # at which it has the board
    undos: tuple[UndoPoint, ...] = ()

    @property
    def race(self) -> Race | None:
        """How a team game or a solo run has ended."""
        if not (self.ranking and self.scoreboard):
            return None
        return self.scoreboard.race(self.ranking[0], is_over=True)


class Memory(Struct):
    preferences: Preferences = field(default_factory=Preferences)
    board: KnownBoard = field(default_factory=KnownBoard)
    game: LatestGame = field(default_factory=LatestGame)
    plan: GamePlan | None = None  # of the set-up that is under way

    def to_json(self) -> dict[str, Any]:
        nested = as_json(self)
        flat = nested.pop("preferences") | nested.pop("board") | nested.pop("game") | nested
        return {key: _recoded(key, value, cell_name, cell_names) for key, value in flat.items()}

    @classmethod
    def from_json(cls, stored: object) -> "Memory":
        """A key that is missing or damaged takes its default. Unknown ones are passed over."""
        memory = cls()
        for record in (memory.preferences, memory.board, memory.game, memory):
            for key, kind in get_type_hints(type(record), include_extras=True).items():
                value = stored.get(key) if isinstance(stored, dict) else None
                if value is not None and key not in ("preferences", "board", "game"):
                    try:
                        setattr(record, key, _read(key, kind, value))
                    except (BadDeal, TypeError, ValueError) as error:
                        log.warning("The stored %s cannot be used: %s", key, error)
        return memory


def _read(key: str, kind: Any, stored: Any) -> object:
    if key == "scoreboard":  # msgspec can't tell the two kinds of tally apart.
        stored = read_record(stored, dict[str, Any])
        tally, best = tally_from(stored.get("tally")), stored.get("best_before")
        best = None if best is None else read_record(best, int)
        return Scoreboard(tally, best, stored.get("is_computers") is True)
    value = read_record(_recoded(key, stored, parse_cell, parse_cells), kind)
    if not _is_sound(key, value):
        raise ValueError(f"{stored!r:.60} makes no sense")
    return value


def _is_sound(key: str, value: Any) -> bool:
    match key:
        case "names":
            return len(value) <= MAX_NAMES and all(map(Seat, value))
        case "seats" if value:
            check_seats(value, None)
        case "layout":
            return set(value) == set(TREASURES) and len(set(value.values())) == len(TREASURES)
        case "ranking":
            return len(value) <= MAX_PLAYERS and all(row.character in CHARACTERS for row in value)
        case "undos":
            return all(map(_can_be_told, value))
        case "plan":
            return _is_sound("seats", value.seats) and bool(value.is_consistent)
    return True


def _can_be_told(undo: UndoPoint) -> bool:
    kinds = ("search", "answer") if undo.player and Seat(undo.player) else ("end", None)
    return undo.moves >= 0 and undo.what in kinds and undo.sought in (*TREASURES, None)


def _recoded(key: str, value: Any, cell: Callable[[Any], Any], mask: Callable[[Any], Any]) -> Any:
    """The value with each of its cells and masks converted: to their names, or back."""
    if key in _MASK_KEYS:
        return mask(value)
    if key == "plan" and isinstance(value, dict):
        return {key: _recoded(key, each, cell, mask) for key, each in value.items()}
    if key not in _CELL_KEYS or value is None:
        return value
    if isinstance(value, dict):
        return {treasure: cell(place) for treasure, place in value.items()}
    return list(map(cell, dict.fromkeys(value))) if isinstance(value, list | tuple) else cell(value)
