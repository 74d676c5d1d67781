"""One move of the hole from a vacancy to another, and what it costs.

A pyramid that slides from A into the hole H opens a vacancy on A, and then closes the one on H:

    c3 -------.                 c3 -------.
    d3      '-----.             d3    '-------.
    d4          '-------        e3   '-----------
    two slides                  a pushed row

Either end may show nothing, if that cell reads empty for another reason.
"""

from collections.abc import Iterator, Sequence
from enum import IntEnum, auto
from math import inf
from typing import NamedTuple

from pharao_core.records import Record
from pharao_core.referee.costs import Cost
from pharao_core.referee.lines import Timers
from pharao_core.referee.readings import Gap
from pharao_core.referee.vacancies import (
    BRIEF_MS,
    FLICKER_MS,
    RESTLESS_MS,
    STUCK_ON,
    Outage,
    Vacancy,
)
from pharao_core.rules.board import CELLS, NEIGHBOURS, Cell, distance, line

_MIN_TRAVEL_MS = 15  # no hand takes a pyramid from one switch to the next in less
_QUICK_TRAVEL_MS = 80
LOOK_MS = 150  # nobody sees what a slide has uncovered, and takes it back, in less
_SLOW, _VERY_SLOW = 2.5, 6  # times the usual travel
_NEARBY = 2  # cells
# Only a magnet makes a cell read occupied. A sound hole that never has is not taken to have moved.
# Nor is a pyramid taken to have slid if it may have fallen off and been put back.
_ASKED_ABOUT = (
    Cost.SENSOR_DIED,
    Cost.DIED_BEFORE,
    Cost.MAGNET_FAILED,
    Cost.LOST_TRACK,
    Cost.SHAKEN,
    Cost.TURNED_ROUND,
)


class Kind(IntEnum):
    SLIDE = auto()
    JUMP = auto()  # the hole has gone elsewhere in a way that never counts
    STAY = auto()  # the hole was covered, and is still on its cell


class Moment(Record):
    """When the readings are weighed, what they have been, and how fast the hands are."""

    now: float
    vacancies: Sequence[Vacancy]
    timers: Timers
    travel_ms: float  # the usual time of a pyramid from one switch to the next
    fall: tuple[float, float]  # from when pyramids fell off together until they were put back


class HoleMove(NamedTuple):
    """The hole goes from `source` to `vacancy`, as a pyramid leaves that and lands."""

    kind: Kind
    source: Vacancy
    vacancy: Vacancy
    left_at: float = -inf
    landed_at: float = -inf  # if that did not show, the earliest that it can have
    costs: tuple[Cost, ...] = ()
    departure_seen: bool = True  # if so, the move explains why the vacancy opened
    landing_seen: bool = True
    room_since: float = -inf  # no pyramid of this slide's line can have left before
    before: "HoleMove | None" = None  # the move before, unless this one is certain

    @property
    def cell(self) -> Cell:
        return self.vacancy.cell

    @property
    def has_shown(self) -> bool:
        return self.departure_seen or self.landing_seen

    @property
    def is_seen_whole(self) -> bool:
        return self.kind is Kind.SLIDE and self.departure_seen and self.landing_seen

    @property
    def is_blind(self) -> bool:
        """The cell reads empty for a lasting reason, so a landing there will not show."""
        vacancy = self.vacancy
        if vacancy.outage in (Outage.SENSOR, Outage.CUT_OFF):
            return True
        # A pyramid can be askew only towards a gap. Far from one, the sensor has died.
        return not self.departure_seen and vacancy.is_lone and not vacancy.was_hole

    @property
    def needs_an_answer(self) -> bool:
        """No lead is enough for this move."""
        return any(cost in _ASKED_ABOUT for cost in self.costs)

    def that_left(self, vacancy: Vacancy) -> "HoleMove | None":
        """The latest move, of those up to this one, in which the hole left that vacancy."""
        move: HoleMove | None = self
        while move and move.source is not vacancy:
            move = move.before
        return move

    def leads_to(self, cell: Cell) -> bool:
        """Going on to that cell, the hole keeps its direction."""
        return self.kind is Kind.SLIDE and cell - self.cell == self.cell - self.source.cell


def slide(last: HoleMove, vacancy: Vacancy, moment: Moment) -> HoleMove | None:
    """The pyramid from that vacancy, beside the hole, slides in after the `last` move."""
    hole, timers = last.vacancy, moment.timers
    in_line = last.leads_to(vacancy.cell)
    there_until = hole.opened if in_line else last.landed_at
    if vacancy.opened > hole.closed or vacancy.closed <= there_until:
        return None
    # The pyramids of a pushed row leave in any order.
    room_since = last.room_since if in_line else last.left_at
    earliest = max(room_since, last.left_at - timers.stall_ms)
    departure_seen = vacancy.opened >= earliest and not vacancy.is_explained
    if left := last.that_left(vacancy):
        if left.landing_seen:
            return None
        departure_seen = False
    is_late = hole.closed > vacancy.closed + timers.together_ms
    landing_seen = not (hole.is_open or (is_late and last.is_blind))
    gap = hole.closed_in if landing_seen else vacancy.opened_in
    if gap and (_is_long(gap, timers) or last.landed_at >= gap.ended):
        if landing_seen:
            return None  # A short gap may hide one slide, and no more.
        departure_seen = False
    if landing_seen and hole.outage is not Outage.CUT_OFF:
        landed_at = max(last.landed_at, min(hole.closed, vacancy.closed))
    else:
        landed_at = max(last.landed_at, vacancy.opened)
    left_at = vacancy.opened if departure_seen else landed_at - moment.travel_ms

    seen = departure_seen, landing_seen
    move = HoleMove(Kind.SLIDE, hole, vacancy, left_at, landed_at, (), *seen, room_since, last)
    if not (landing_seen or _unseen_landing(last, move)):
        return None
    if departure_seen and vacancy.opened_in:
        began = vacancy.opened_in.began
        left_at = began if gap else max(began, left_at - BRIEF_MS)
    return move._replace(left_at=left_at, costs=tuple(_slide_costs(last, move, moment)))


def _slide_costs(last: HoleMove, move: HoleMove, moment: Moment) -> Iterator[Cost]:
    hole, vacancy, timers = move.source, move.vacancy, moment.timers
    in_line = last.leads_to(move.cell)
    is_close_behind = move.left_at <= last.landed_at >= move.landed_at - timers.together_ms
    is_pushed = in_line and is_close_behind and move.has_shown
    yield Cost.PUSHED if is_pushed else Cost.SLIDE

    room_at = (
        last.left_at - max(timers.together_ms, moment.travel_ms) if in_line else last.landed_at
    )
    if not move.departure_seen:
        yield Cost.STUCK if vacancy is STUCK_ON[move.cell] else Cost.NO_DEPARTURE
    elif move.left_at < room_at:
        yield Cost.EARLY if is_pushed or not vacancy.is_lone else Cost.FAR_TOO_EARLY

    if not move.landing_seen:
        yield from _unseen_landing(last, move)
    elif (late_ms := hole.closed - vacancy.closed) > timers.together_ms:
        is_odd = late_ms >= 2 * timers.stall_ms or _is_troubled(last, move, hole.closed, moment)
        yield Cost.VERY_LATE if is_odd else Cost.LATE_LANDING
    if move.is_seen_whole and not (is_pushed or hole.closed_in):
        yield from _pace(last, move, moment)

    if vacancy.outage is Outage.LIFTED:
        yield Cost.OFF_THE_BOARD
    elif move.landing_seen and _may_have_fallen(last, vacancy, moment):
        yield Cost.SHAKEN
    if Cost.LATE_LANDING in last.costs and not in_line:
        yield Cost.CORNERED
    if move.cell == last.source.cell and last.before:
        if not last.is_seen_whole:
            yield Cost.UNSEEN_RETURN
        if move.left_at < last.landed_at + LOOK_MS:
            yield Cost.BOUNCED


def _unseen_landing(last: HoleMove, move: HoleMove) -> list[Cost]:
    """Why the hole's cell still reads empty. Nothing, if there can be no reason."""
    vacancy = move.vacancy
    is_row = any(move.leads_to(other.cell) for other in vacancy.company)
    if vacancy.closed - vacancy.opened < (_MIN_TRAVEL_MS if is_row else FLICKER_MS):
        return []
    if last.is_blind or vacancy.is_weak:
        is_telling = move.departure_seen and not vacancy.is_restless
        return [Cost.NO_LANDING] if is_telling else [Cost.NO_LANDING, Cost.NO_SIGN]
    if move.departure_seen:
        was_suspect = Cost.VERY_SLOW in last.costs or not last.departure_seen
        is_known = was_suspect and move.left_at > last.landed_at
        return [Cost.DIED_BEFORE if is_known else Cost.SENSOR_DIED]
    return [] if vacancy.outage else [Cost.MAGNET_FAILED]


def _pace(last: HoleMove, move: HoleMove, moment: Moment) -> list[Cost]:
    """A slide may take as long as it likes, unless something else has stirred nearby meanwhile."""
    hole, vacancy = move.source, move.vacancy
    landed_at = min(hole.closed, vacancy.closed)
    if hole.closed - vacancy.opened < _MIN_TRAVEL_MS:
        return [Cost.SUDDEN]
    times_usual = (landed_at - vacancy.opened) / max(moment.travel_ms, _QUICK_TRAVEL_MS)
    if times_usual <= _SLOW or not _is_troubled(last, move, landed_at, moment):
        return []
    return [Cost.VERY_SLOW if times_usual > _VERY_SLOW else Cost.SLOW]


def _is_troubled(last: HoleMove, move: HoleMove, until: float, moment: Moment) -> bool:
    """While that pyramid was away, a cell near the hole read empty that is not in its line."""
    hole = move.source.cell
    return any(
        other.opened < until
        and other.closed > move.vacancy.opened
        and 0 < distance(other.cell, hole) <= _NEARBY
        and line(hole, other.cell)[:1] != (move.cell,)
        and not last.that_left(other)
        and (other.is_open or not other.was_hole)
        for other in moment.vacancies
    )


def jump(last: HoleMove, vacancy: Vacancy, moment: Moment) -> HoleMove | None:
    """The hole has gone to that vacancy other than by a slide."""
    hole, timers = last.vacancy, moment.timers
    is_far = vacancy.cell not in NEIGHBOURS[hole.cell]
    is_new = vacancy.opened > last.landed_at and not vacancy.is_explained
    costs: tuple[Cost, ...]
    if hole.is_open:
        gap = vacancy.opened_in
        is_unwatched = gap and last.is_blind and (is_far or _is_long(gap, timers))
        is_alone = (
            vacancy.is_lone and not vacancy.company and vacancy.length(moment.now) >= BRIEF_MS
        )
        if not (is_new and (is_alone or is_unwatched)):
            return None
        costs = (Cost.UNWATCHED_UNSEEN,) if is_unwatched else (Cost.LOST_TRACK,)
        costs += () if last.is_blind else (Cost.MAGNET_FAILED,)
        at = vacancy.opened
        return HoleMove(Kind.JUMP, hole, vacancy, at, at, costs, landing_seen=False, before=last)
    if not vacancy.opened <= hole.closed < vacancy.closed:
        return None
    if last.kind is Kind.JUMP and last.before and not is_new:
        return None  # One jump says as much.
    is_hasty = is_new and hole.closed - vacancy.opened < BRIEF_MS
    if (gap := hole.closed_in) and (is_far or _is_long(gap, timers)):
        costs = (Cost.UNWATCHED if vacancy.opened_in == gap else Cost.UNWATCHED_UNSEEN,)
    elif not is_hasty and _may_have_fallen(last, vacancy, moment):
        costs = (Cost.PUT_BACK,)
    elif not is_far:
        return None
    elif not is_new:
        costs = (Cost.CARRIED, Cost.LOST_TRACK)
    else:
        costs = (Cost.CARRIED, Cost.HASTY) if is_hasty else (Cost.CARRIED,)
    was_out_of_sight = vacancy.outage is Outage.LIFTED or (gap and _is_long(gap, timers))
    if was_out_of_sight and vacancy.cell == len(CELLS) - 1 - hole.cell:
        costs += (Cost.TURNED_ROUND,)
    at = max(hole.closed, last.landed_at)
    return HoleMove(Kind.JUMP, hole, vacancy, at, at, costs, departure_seen=is_new, before=last)


def _may_have_fallen(last: HoleMove, vacancy: Vacancy, moment: Moment) -> bool:
    """It left with pyramids that no push towards the hole can have moved."""
    hole, (fell_at, put_back_by) = last.vacancy, moment.fall
    if vacancy.opened <= fell_at <= hole.closed <= put_back_by:
        return True
    if vacancy.outage or not vacancy.company:
        return vacancy.outage in (Outage.LIFTED, Outage.GARBLED) and vacancy.is_explained
    cells = {other.cell for other in (vacancy, *vacancy.company)}
    rocked = 0
    for other in vacancy.company:
        is_new = not (other is hole or other.is_explained or last.that_left(other))
        row = line(hole.cell, other.cell)
        is_pushed = row and cells.issuperset(row) and line(hole.cell, vacancy.cell)[:1] == row[:1]
        if is_new and other.opened <= hole.closed and not (is_pushed or other.is_restless):
            if (other.opened, other.row) == (vacancy.opened, vacancy.row):
                return True
            rocked += other.length(moment.now) >= FLICKER_MS
    return rocked > 1


def stay(last: HoleMove, vacancy: Vacancy, moment: Moment) -> HoleMove | None:
    """The hole has read occupied, and shows again in that vacancy on the same cell."""
    hole = last.vacancy
    if vacancy is STUCK_ON[hole.cell]:
        costs, at = (Cost.STUCK,), hole.closed
    else:
        costs, at = (cover(last, vacancy.opened, moment),), vacancy.opened
    if not last.landed_at <= hole.closed <= at < inf:
        return None
    if last.kind is Kind.STAY and last.before and last.before.before:
        return None
    return HoleMove(Kind.STAY, hole, vacancy, at, at, costs, before=last)


def cover(last: HoleMove, until: float, moment: Moment) -> Cost:
    """What it costs that the hole reads occupied after that move, though it has stayed."""
    hole = last.vacancy
    length = until - hole.closed
    is_again = last.kind is Kind.STAY and hole.length(until) < RESTLESS_MS
    if (is_again or hole.outage is Outage.GARBLED) and length < moment.timers.stall_ms:
        return Cost.FLAPPING
    if until == moment.now and length >= moment.timers.sure_ms:
        return Cost.VANISHED
    return Cost.BLIP if length < FLICKER_MS and not hole.closed_in else Cost.COVERED


def _is_long(gap: Gap, timers: Timers) -> bool:
    return gap.ended - gap.began >= timers.gap_ms
