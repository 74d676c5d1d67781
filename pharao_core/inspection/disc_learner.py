"""Learns the encoder's direction, counts and index angle from a few turns by hand.

One turn gives the direction and a rough count. The index then makes the count exact; without an
index, one turn back checks it.
"""

from collections.abc import Iterable
from enum import Enum, auto

from pharao_core.i18n.text import tr
from pharao_core.inspection.troubles import NO_COUNTS, CannotLearn, Trouble
from pharao_core.records import Record

_FEWEST_COUNTS = 16
_BY_EYE = 15 / 360  # how far a turn by hand may miss
PASSES = 3  # of the index

_DIFFER = tr("The turns differ")
WAY_BACK_DIFFERS = Trouble(_DIFFER, tr("Turn slowly, and stop at the very same place."))
TURNS_DIFFER = Trouble(_DIFFER, tr("Turn slowly. Does the ring miss a sensor?"))
WRONG_WAY = Trouble(tr("The wrong way"), tr("Turn clockwise both times."))
NO_INDEX = Trouble(tr("No index seen"), tr("Check its flag, its sensor and its wire."))
NOT_ONE_TURN = Trouble(tr("Not one turn"), tr("Turn exactly once round. Is there only one flag?"))


class DiscStep(Enum):
    """What the builder is to do. All but `SPIN` end with a confirmation."""

    SQUARE = auto()
    TURN = auto()
    TURN_BACK = auto()
    SPIN = auto()


class LearntDisc(Record):
    reverse: bool
    counts_per_turn: int
    index_degrees: float | None
    square_at: int  # a raw count at which the board stood square


class DiscLearner:
    """Follows raw counts through the steps, until it has a `result` or raises `CannotLearn`."""

    def __init__(self, has_index: bool, reference_counts: int, start: int | None = None) -> None:
        """Without an index, a count close to `reference_counts` is taken to be that.

        With a raw count to `start` from, the board is not set square, and no angle is learnt.
        """
        self._learns_angle = start is None
        self.step = DiscStep.SQUARE if self._learns_angle else DiscStep.TURN
        self.result: LearntDisc | None = None
        self.passes: list[int] = []
        self._has_index, self._reference_counts = has_index, reference_counts
        self._raw = self._origin = start or 0
        self._rough = 0
        self._sign = 1

    @property
    def count(self) -> int:
        """Since the step began. Once the direction is known, clockwise is upwards."""
        return self._sign * (self._raw - self._origin)

    def see(self, raw: int, index_passes: Iterable[int] = ()) -> None:
        """`index_passes` are the raw counts at the passes since the last call."""
        self._raw = raw
        if self.step is not DiscStep.SPIN or self.result:
            return
        passes, rough = self.passes, self._rough
        for count in (self._sign * (at - self._origin) for at in index_passes):
            # Rocking the flag to and fro is one pass.
            if count > (passes[-1] + rough * _BY_EYE if passes else 0):
                passes.append(count)
        if len(passes) >= PASSES:
            self._learn_by_index()
        elif self.count < -rough / 2:
            raise CannotLearn(WRONG_WAY, "The count ran backwards.")
        elif self.count > max(passes, default=0) + 2.5 * rough:
            raise self._no_index()

    def confirm(self) -> None:
        """The builder has done the step. While spinning, it means that the index never ends it."""
        match self.step:
            case DiscStep.SQUARE:
                self._begin(DiscStep.TURN)
            case DiscStep.TURN:
                if abs(self.count) < _FEWEST_COUNTS:
                    facts = f"The encoder counted {abs(self.count)} in a whole turn."
                    raise CannotLearn(NO_COUNTS, facts)
                self._rough, self._sign = abs(self.count), -1 if self.count < 0 else 1
                self._begin(DiscStep.SPIN if self._has_index else DiscStep.TURN_BACK)
            case DiscStep.TURN_BACK:
                self._learn_by_way_back()
            case DiscStep.SPIN:
                raise self._no_index()

    def _begin(self, step: DiscStep) -> None:
        self.step, self._origin = step, self._raw

    def _no_index(self) -> CannotLearn:
        seen = f"The index passed {len(self.passes)} times in {self.count / self._rough:.1f} turns."
        return CannotLearn(NO_INDEX, f'{seen} Without one, set disc.index = "none".')

    def _learn_by_way_back(self) -> None:
        rough, back = self._rough, -self.count
        if abs(back - rough) > rough * _BY_EYE:
            facts = f"The turn had {rough} counts and the way back {back}."
            raise CannotLearn(WAY_BACK_DIFFERS, facts)
        mean = (rough + back) / 2
        is_reference = abs(mean - self._reference_counts) < 4
        counts = self._reference_counts if is_reference else 4 * round(mean / 4)  # four to a slot
        self.result = LearntDisc(self._sign < 0, counts, None, self._raw)

    def _learn_by_index(self) -> None:
        passes = self.passes
        first, second = passes[1] - passes[0], passes[2] - passes[1]
        # The flag's edge may fall either side of a count; lost counts come in fours.
        if abs(first - second) > max(2, first / 500):
            raise CannotLearn(TURNS_DIFFER, f"One turn had {first} counts and the next {second}.")
        counts = 4 * round((first + second) / 8)
        if abs(counts - self._rough) > counts * _BY_EYE:
            facts = f"The index comes every {counts} counts, but your turn had {self._rough}."
            raise CannotLearn(NOT_ONE_TURN, facts)
        degrees = round(passes[0] % counts * 360 / counts, 2) if self._learns_angle else None
        self.result = LearntDisc(self._sign < 0, counts, degrees, self._origin)
