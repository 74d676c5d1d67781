"""Learns the wiring from one pyramid's walk over the empty board. No clock, no devices.

The first lap winds through all cells. A cell takes the input on which the pyramid comes to rest,
so cells that it only passes don't count. A rest on a wrong cell would go unnoticed, so a second
lap asks again for every cell that did not answer on its reference input.

An input that already belongs to another cell is ignored, until the user insists that the pyramid
stands on the wanted cell. The other cell is then asked for again. If the user insists on both, the
two cells share an input.
"""

from collections.abc import Callable
from itertools import chain, count

from pharao_core.i18n.text import tr
from pharao_core.inspection.troubles import CannotLearn, Trouble, cell_list
from pharao_core.records import Record
from pharao_core.rules.board import CELLS, COLUMNS, Cell, Mask, cells_in, mask_of

REST_MS = 500
EMPTY_MS = 1000
MAX_SILENT = 4
NOT_EMPTY = Trouble(tr("Not empty"), tr("If it is, check the sensors' power and pull-ups."))

# Each cell lies beside the one before.
PATH = tuple(cell ^ (COLUMNS - 1) if cell // COLUMNS % 2 else cell for cell in CELLS)


class Doubt(Record):
    """Why the pyramid's place is not accepted: several inputs are on, or one that is a rival's,
    or else one that the wanted cell did not have in the first lap."""

    bits: int
    rival: Cell | None = None


class Steady:
    """The latest debounced scan, and for how long it has held."""

    def __init__(self) -> None:
        self.bits = 0
        self.held_ms = 0.0
        self._since: float | None = None

    def see(self, t: float, bits: int) -> None:
        if bits != self.bits or self._since is None:
            self.bits, self._since = bits, t
        self.held_ms = t - self._since


class EmptyBoard:
    """Waits for the board to be cleared. Then `stuck` has the inputs that are on all the same."""

    def __init__(self) -> None:
        self.steady = Steady()
        self.stuck: int | None = None
        self.watching_until: float | None = None  # after `insist`, to catch those that flicker
        self._seen = 0

    def see(self, t: float, scan: int) -> None:
        steady = self.steady
        steady.see(t, scan)
        if self.watching_until is None:
            if not steady.bits and steady.held_ms >= EMPTY_MS:
                self.stuck = 0
            return
        self._seen |= steady.bits
        if t >= self.watching_until:
            if self._seen.bit_count() > MAX_SILENT:
                raise CannotLearn(NOT_EMPTY, bits=self._seen)
            self.stuck = self._seen

    def insist(self, t: float) -> None:
        """The builder says that the board is empty."""
        self.watching_until = t + EMPTY_MS


class WiringLearner:
    """Maps cells to inputs, given scans and the user's keys. `wanted` is the cell to ask for.

    After `CannotLearn` it stands where it stood before, and can go on.
    """

    def __init__(self, stuck: int = 0) -> None:
        """`stuck` are the inputs that read occupied on the empty board."""
        self.bit_of: dict[Cell, int | None] = {}  # None: the sensor doesn't answer
        self.todo = list(PATH)
        self.second_lap = False
        self._stuck = stuck
        self._steady = Steady()
        self._used: int | None = None  # a reading that has been acted on, until it changes
        self._disputed: set[tuple[Cell, Cell]] = set()
        self._history: list[tuple[dict[Cell, int | None], list[Cell], bool]] = []

    @property
    def wanted(self) -> Cell | None:
        """The cell to put the pyramid on next; None when all are learnt."""
        return self.todo[0] if self.todo else None

    @property
    def silent(self) -> Mask:
        return mask_of(cell for cell, bit in self.bit_of.items() if bit is None)

    @property
    def rest_left_ms(self) -> float:
        """Until the present reading counts as a rest."""
        return max(0, REST_MS - self._steady.held_ms)

    def see(self, t: float, scan: int) -> None:
        self._steady.see(t, scan & ~self._stuck)
        if self._steady.bits != self._used:
            self._used = None
        bits = self._resting
        if bits.bit_count() == 1 and self.todo:
            bit, known = bits.bit_length() - 1, self.bit_of.get(self.todo[0])
            if bit == known or (known is None and self._rival(bit) is None):
                self._settle(bit)

    def doubt(self) -> Doubt | None:
        bits = self._steady.bits
        if not (bits and self.todo and self._steady.held_ms >= REST_MS):
            return None
        if bits.bit_count() > 1 or (rival := self._rival(bits.bit_length() - 1)) is None:
            return Doubt(bits)
        return Doubt(bits, rival) if self._resting else None

    def insist(self) -> None:
        """The builder says that the pyramid stands on the wanted cell."""
        cell, bits = self.todo[0], self._steady.bits
        if not bits:
            self._settle(None)
        elif not self.doubt():
            return  # It is on its way, or has not left the cell before.
        elif bits.bit_count() > 1:
            advice = tr("Look for a solder bridge at {cells}.", cells=cell_list([cell]))
            raise CannotLearn(Trouble(tr("Several sensors on"), advice), bits=bits)
        else:
            bit = bits.bit_length() - 1
            if (rival := self._rival(bit)) is not None:
                if (rival, cell) in self._disputed:
                    both = cell_list([rival, cell])
                    advice = tr("{cells}: give each sensor an input of its own.", cells=both)
                    raise CannotLearn(Trouble(tr("Two on one input"), advice), bits=bits)
                self._disputed.add((cell, rival))
            self._settle(bit, rival)

    def back(self) -> None:
        if self._history:
            self.bit_of, self.todo, self.second_lap = self._history.pop()
            self._used = self._steady.bits
            self._disputed.clear()

    def cells(self) -> tuple[Cell, ...]:
        """The cell of each input. Inputs that are left over get numbers from 48 on.

        Silent cells get the leftover inputs: each its reference input, if that is free.
        """
        cell_of = {bit: cell for cell, bit in self.bit_of.items() if bit is not None}
        cell_of |= {cell: cell for cell in cells_in(self.silent) if cell not in cell_of}
        unplaced = (cell for cell in cells_in(self.silent) if cell_of[cell] != cell)
        spare = chain(unplaced, count(len(CELLS)))
        inputs = range((max(*cell_of, self._stuck.bit_length() - 1, CELLS[-1]) | 7) + 1)
        return tuple(cell_of[bit] if bit in cell_of else next(spare) for bit in inputs)

    @property
    def _resting(self) -> int:
        fresh = self._used is None and self._steady.held_ms >= REST_MS
        return self._steady.bits if fresh else 0

    def _rival(self, bit: int) -> Cell | None:
        """The cell, other than the wanted one, that has this input."""
        owners = (cell for cell, known in self.bit_of.items() if known == bit)
        return next((cell for cell in owners if cell != self.wanted), None)

    def _settle(self, bit: int | None, loser: Cell | None = None) -> None:
        self._history.append((dict(self.bit_of), list(self.todo), self.second_lap))
        settled = self.todo.pop(0)
        self.bit_of[settled] = bit
        self._used = self._steady.bits
        if loser is not None:
            del self.bit_of[loser]
            self.todo = [loser, *(cell for cell in self.todo if cell != loser)]
        if self.silent.bit_count() > MAX_SILENT:
            silent = cell_list(cells_in(self.silent))
            self.back()
            advice = tr("{cells}: check their power, and the magnet.", cells=silent)
            raise CannotLearn(Trouble(tr("Too many are silent"), advice))
        if not (self.todo or self.second_lap):
            self.second_lap = True
            self.todo = [cell for cell in reversed(PATH) if self.bit_of[cell] != cell]
            if self.todo[:1] == [settled]:  # The pyramid has yet to leave that one.
                self.todo.append(self.todo.pop(0))


def soldered_at(bits: int, input_name: Callable[[int], str]) -> str:
    """Where the sensors behind these bits of a scan are soldered."""
    if bits.bit_count() > 8:
        return f"{bits.bit_count()} inputs"
    return ", ".join(map(input_name, cells_in(bits)))
