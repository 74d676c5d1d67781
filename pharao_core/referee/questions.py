"""What to ask the players when the readings cannot settle where the hole is."""

from enum import Enum, auto
from typing import NamedTuple

from pharao_core.referee.costs import Cost
from pharao_core.referee.hypotheses import Hypothesis, Weighing
from pharao_core.referee.moves import HoleMove, Kind
from pharao_core.rules.board import Cell

_STUCK_MARGIN = Cost.SLIDE.price + Cost.STUCK.price - Cost.COVERED.price


class Asking(Enum):
    DID_IT_SLIDE = auto()
    WHERE = auto()
    WHICH_WAY = auto()
    TURNED_ROUND = auto()


class HoleQuestion(NamedTuple):
    """A question, from when to ask it, and the cells that answer it, likeliest first."""

    asking: Asking
    due: float
    answers: dict[Cell, Hypothesis]

    @property
    def likeliest(self) -> Hypothesis:
        return next(iter(self.answers.values()))


def question_for(weighing: Weighing, clear_lead: int) -> HoleQuestion | None:
    """For readings in which no move leads clearly."""
    hypotheses, timers = weighing.hypotheses, weighing.moment.timers
    best = hypotheses[0]
    near = [each for each in hypotheses if each.cost < best.cost + clear_lead]
    if best.is_covered:
        # Any neighbour's sensor may have stuck on, which nobody notices until the hole comes by.
        due = best.end.source.closed if best.end.vacancy.is_open else best.end.vacancy.closed
        fitting = [each for each in hypotheses if each.cost <= best.cost + _STUCK_MARGIN]
        return _choice(sorted(fitting, key=lambda h: _rank(h, best.end)), due + timers.stall_ms)
    moving = [each for each in near if each.first and any(m.has_shown for m in each.moves)]
    if not moving:
        return _half_way(weighing)
    first = moving[0].first
    assert first
    # Further slides may settle it, so the question waits until the hole rests.
    began = next(move for move in moving[0].moves if move.has_shown)
    due = min(moving[0].end.landed_at + timers.stall_ms, began.landed_at + timers.halfway_ms)
    if Cost.TURNED_ROUND in first.costs:
        return HoleQuestion(Asking.TURNED_ROUND, due, {first.cell: moving[0]})
    if first.kind is Kind.SLIDE and all(each.way[0] == moving[0].way[0] for each in moving):
        return HoleQuestion(Asking.DID_IT_SLIDE, due, {first.cell: moving[0]})
    if first.kind is Kind.JUMP and len(moving) == len(near) == 1:
        near = [*near, *weighing.ending_on(weighing.origin.cell)[:1]]
    return _choice(near, due)


def _half_way(weighing: Weighing) -> HoleQuestion | None:
    """A pyramid has left beside the hole and not landed. Most likely a child is thinking."""
    for each in weighing.hypotheses:
        half_way = [m for m in each.moves if {Cost.SENSOR_DIED, Cost.DIED_BEFORE} & set(m.costs)]
        if half_way and each.end.cell != weighing.origin.cell and not each.is_covered:
            due = half_way[0].vacancy.opened + weighing.moment.timers.halfway_ms
            return HoleQuestion(Asking.DID_IT_SLIDE, due, {each.way[0][0]: each})
    return None


def _choice(hypotheses: list[Hypothesis], due: float) -> HoleQuestion:
    """Asks where the hole is; or where it went first, if several ways lead to one cell."""
    by_end: dict[Cell, Hypothesis] = {}
    by_first: dict[Cell, Hypothesis] = {}
    ways = set()
    for each in hypotheses:
        by_end.setdefault(each.end.cell, each)
        if each.way and each.way[0][1]:
            by_first.setdefault(each.way[0][0], each)
            ways.add((each.way[0], each.end.cell))
    if len(ways) > len({end for _, end in ways}):
        return HoleQuestion(Asking.WHICH_WAY, due, by_first)
    if len(by_end) == 1 and by_first:
        return HoleQuestion(Asking.DID_IT_SLIDE, due, by_first)
    return HoleQuestion(Asking.WHERE, due, by_end)


def _rank(hypothesis: Hypothesis, last: HoleMove) -> tuple[bool, int, bool, bool]:
    """A hole that has vanished has most likely moved, and then straight on."""
    cell = hypothesis.end.cell
    return cell == last.cell, hypothesis.cost, not last.leads_to(cell), cell == last.source.cell
