"""What can be wrong with a build, and what a board that nobody touches tells of that."""

from collections import Counter
from collections.abc import Iterable, Sequence
from enum import Enum, auto
from itertools import pairwise

from pharao_core.i18n.text import Text, Verbatim, tr
from pharao_core.records import Record
from pharao_core.rules.board import ALL_CELLS, Cell, Mask, cell_name, cells_in, mask_of

_MAX_NAMED = 5


class Trouble(Record):
    """Something that is wrong, and what to do about it."""

    headline: Text
    advice: Text
    needs_fixing: bool = True


NO_SIGNAL = Trouble(tr("No signal from the board"), tr("Check its cable."))
DEAD_BUTTON = Trouble(tr("Button trouble"), tr("Check its wire and its GND."))
NO_SOUND = Trouble(tr("No sound"), tr("Check the wires of buzzer and speaker."))
NO_COUNTS = Trouble(tr("No turn was seen"), tr("Check the encoder's power and wires."))


class CannotLearn(Exception):
    """Why a calibration stops. For a builder, `facts` are the counts and `bits` the inputs."""

    def __init__(self, trouble: Trouble, facts: str = "", bits: int = 0) -> None:
        super().__init__(facts)
        self.trouble, self.facts, self.bits = trouble, facts, bits


def cell_list(cells: Iterable[Cell]) -> Text:
    names = [cell_name(cell) for cell in cells]
    return Verbatim(", ".join(names[:_MAX_NAMED]) + " ..." * (len(names) > _MAX_NAMED))


_FEW = 8  # a whole register


class BoardState(Enum):
    """What a board reads as. The comments name the cells that come with each."""

    FLICKERING = auto()  # those that flicker
    EMPTY = auto()
    READY = auto()  # the hole
    HOLE_ON_BAD_CELL = auto()
    NO_HOLE = auto()
    FEW_OCCUPIED = auto()  # those
    FEW_EMPTY = auto()  # those, the hole among them
    PARTLY_FILLED = auto()  # the occupied ones


def judge_still_board(scans: Sequence[Mask], bad_cells: Mask) -> tuple[BoardState, Mask]:
    """Takes at least one scan, of a board that nobody touches. `bad_cells` are left out."""
    believed = ALL_CELLS & ~bad_cells
    flips = Counter(cell for a, b in pairwise(scans) for cell in cells_in((a ^ b) & believed))
    if restless := mask_of(cell for cell, count in flips.items() if count > 2):
        return BoardState.FLICKERING, restless
    usual = Counter(scans).most_common(1)[0][0]
    occupied, empty = usual & believed, ~usual & believed
    if not occupied:
        return BoardState.EMPTY, 0
    if empty.bit_count() == 1:
        return BoardState.READY, empty
    if not empty:
        return BoardState.HOLE_ON_BAD_CELL if bad_cells else BoardState.NO_HOLE, 0
    if occupied.bit_count() <= _FEW:
        return BoardState.FEW_OCCUPIED, occupied
    if empty.bit_count() <= _FEW + 1:
        return BoardState.FEW_EMPTY, empty
    return BoardState.PARTLY_FILLED, occupied


def about_sensors(state: BoardState, mask: Mask) -> Trouble | None:
    cells = cell_list(cells_in(mask))
    return {
        BoardState.FLICKERING: Trouble(
            tr("Sensors flicker"), tr("{cells}: check their joints and magnets.", cells=cells)
        ),
        BoardState.NO_HOLE: Trouble(
            tr("No hole seen"), tr("The sensor under the hole is stuck. Check its joints.")
        ),
        BoardState.FEW_OCCUPIED: Trouble(
            tr("Stuck sensors?"), tr("{cells}: stuck, if no pyramid stands there.", cells=cells)
        ),
        BoardState.FEW_EMPTY: Trouble(
            tr("Several holes"), tr("{cells}: a dead sensor or a weak magnet?", cells=cells)
        ),
        BoardState.EMPTY: Trouble(
            tr("No pyramid seen"), tr("Fill the board to find dead sensors."), needs_fixing=False
        ),
        BoardState.PARTLY_FILLED: Trouble(
            tr("Partly filled"), tr("Fill or clear the board to test its sensors."), False
        ),
    }.get(state)
