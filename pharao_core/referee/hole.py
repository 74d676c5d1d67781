"""Follows the hole on the real board. It knows no chips and no rules, so it can leak none.

Each change in the readings opens or closes a vacancy (vacancies.py), and the hypotheses that
explain them are weighed (hypotheses.py). The first move of the cheapest is followed

- at once, if it leads by `SURE_LEAD`;
- after `sure_ms`, if it has led by `CLEAR_LEAD` all that time;
- otherwise when the players say so (questions.py).

Waiting can only show where the hole is now. So against a rival that agrees on that, `CLEAR_LEAD`
is enough at once.
"""

from collections import deque
from collections.abc import Callable
from math import inf
from statistics import median_low
from typing import NamedTuple

from pharao_core.referee import vacancies
from pharao_core.referee.costs import ASKED_LEAD, CLEAR_LEAD, SURE_LEAD, Cost
from pharao_core.referee.decisions import Decision, Explainer, Outcome
from pharao_core.referee.events import Peeked
from pharao_core.referee.hypotheses import MAX_MOVES, Arrival, Chain, Hypothesis, Weighing, lead
from pharao_core.referee.lines import Timers
from pharao_core.referee.moves import HoleMove, Kind, Moment
from pharao_core.referee.questions import Asking, HoleQuestion, doubts, question_for, was_peek
from pharao_core.referee.readings import Gap
from pharao_core.referee.status import NONE, Anomalies
from pharao_core.rules.board import NEIGHBOURS, Cell, Mask, cells_in, distance, mask_of

_BRISK_MS = 150  # the travel of a pyramid in brisk hands, from one switch to the next
_SLOWEST = 2  # slower hands get up to so many times `sure_ms`
_SHOWN_AFTER_MS = 800  # a wait is shown once the hole has rested this long
_CROWD, _CROWD_MS = 12, 100  # with more vacancies, as after a bump, they are weighed only so often
_STALE_MS = 10_000  # after this long, a closed vacancy is kept only for a hypothesis near the best


class Moved(NamedTuple):
    """The hole has gone to `cell`. Without `left_at` it was no slide that could count."""

    cell: Cell
    left_at: float | None
    landed_at: float


class HoleTracker:
    """Turns debounced readings into moves of the hole, and says what else wants a look."""

    def __init__(
        self,
        hole: Cell,
        bad: Mask,
        failed: Mask,
        timers: Timers,
        explain: Callable[[Decision], object] | None = None,
    ) -> None:
        self.anomalies = NONE
        self.wake_at = inf
        self._timers = timers
        self._explainer = Explainer(explain)
        self._log = vacancies.VacancyLog(hole, bad, failed, timers)
        start = self._log.open_on(hole)
        assert start is not None
        self._last = HoleMove(Kind.JUMP, start, start)  # the latest move that is certain
        self._chains: list[Chain] = []
        self._clear_since: dict[tuple[Arrival, ...], float] = {}
        self._has_lost_track = False
        self._weighed_at = -inf
        self._travel_times: deque[float] = deque(maxlen=5)
        self._pending: Hypothesis | None = None
        self._question: HoleQuestion | None = None
        self._out: list[Moved | Peeked] = []

    @property
    def hole(self) -> Cell:
        return self._last.cell

    @property
    def bad_cells(self) -> Mask:
        return self._log.bad | self._log.failed

    @property
    def travel_ms(self) -> float:
        """How long these hands usually take from one switch to the next."""
        return median_low(self._travel_times or [_BRISK_MS])

    @property
    def unsettled(self) -> HoleMove | None:
        """The move that waits, or that the players are asked about."""
        shown = self._question.likeliest if self._question else self._pending
        return shown.first if shown else None

    def moving_until(self) -> float:
        """The last move may be part of a longer one, if another pyramid was on its way by then."""
        last = self._last
        since = last.left_at - self._timers.stall_ms
        is_followed = any(
            last.leads_to(other.cell) and other.is_open and since <= other.opened <= last.landed_at
            for other in self._log.vacancies
        )
        return last.landed_at + self._timers.stall_ms if is_followed else -inf

    def choices(self) -> tuple[Cell, ...]:
        """Where the players may say that the hole is, likeliest first."""
        if self.anomalies.which:
            return self.anomalies.which
        shown = self._question.likeliest if self._question else self._pending
        cells = [shown.end.cell, shown.way[0][0], self.hole] if shown and shown.way else []
        # Unasked, the players can report a move that the sensors could not have shown.
        hidden = [*self.anomalies.doubted]
        if self._last.is_blind:
            hidden += cells_in(mask_of(NEIGHBOURS[self.hole]) & self.bad_cells)
        cells += sorted(hidden, key=lambda cell: distance(cell, self.hole))
        return tuple(dict.fromkeys(cells))

    # Readings and time

    def read(self, t: float, occupied: Mask, gap: Gap | None = None) -> list[Moved | Peeked]:
        """`gap` is the one in the readings that this one ends."""
        for vacancy in self._log.read(t, occupied, gap):
            if was_peek(self._log, self._last, vacancy, self._timers):
                self._out.append(Peeked(vacancy.cell))
        if gap:
            self._clear_since = {}
        return self.review(t)

    def review(self, t: float) -> list[Moved | Peeked]:
        """Follows every move that is sure at time `t`."""
        if self._log.is_lifted:
            self._wait_for_the_board(t)
        elif len(self._log.vacancies) > _CROWD and t < self._weighed_at + _CROWD_MS:
            self.wake_at = self._weighed_at + _CROWD_MS
        else:
            self._weighed_at = t
            while self._follow_or_wait(self._weigh(t)):
                pass
        out, self._out = self._out, []
        return out

    # What the players say

    def choose(self, t: float, cell: Cell) -> list[Moved | Peeked]:
        """They answer with a cell, also before they are asked. One that does not fit is ignored."""
        question, first = self._question, self.unsettled
        if question and question.asking is Asking.WHICH_WAY and cell in question.answers:
            self._confirm(t, question.answers[cell])
        elif (
            first and first.cell == cell and not self.anomalies.which and cell != self.choices()[0]
        ):
            return self.confirm(t)
        elif cell in self.choices() or cell in self._foreseen_answers(t):
            return self.locate(t, cell)
        return self.review(t)

    def _foreseen_answers(self, t: float) -> list[Cell]:
        question = question_for(self._weigh(t, is_doubted=True), CLEAR_LEAD)
        return [each.end.cell for each in question.answers.values()] if question else []

    def locate(self, t: float, cell: Cell) -> list[Moved | Peeked]:
        """They say that the hole is there. Slides count as far as only one way leads there."""
        ways = [
            each
            for each in self._weigh(t, is_doubted=True).ending_on(cell)
            if each.end.vacancy.is_open
        ]
        slid = [each for each in ways if all(is_slide for _, is_slide in each.way)]
        is_likely = slid and slid[0].cost < ways[0].cost + CLEAR_LEAD
        if is_likely and cell != self.hole and not self._has_lost_track:
            count = 0
            for number, move in enumerate(slid[0].moves):
                count += move.kind is Kind.SLIDE
                if lead(slid[0], slid, count) < CLEAR_LEAD:
                    break
                self._follow(t, slid[0].moves[number:])
        self._settle_on(t, cell)
        return self.review(t)

    def confirm(self, t: float) -> list[Moved | Peeked]:
        """They say yes to the slide in question, or accept the board as it is."""
        question = self._question
        shown = [
            v.cell
            for v in self._log.vacancies
            if v.is_open and v.outage is not vacancies.Outage.SENSOR
        ]
        if question and question.asking in (Asking.DID_IT_SLIDE, Asking.TURNED_ROUND):
            self._confirm(t, question.likeliest)
        elif self._pending:
            self._confirm(t, self._pending)
        elif len(shown) == 1 and (question or shown[0] != self.hole):
            self._settle_on(t, shown[0])
        return self.review(t)

    def deny(self, t: float) -> list[Moved | Peeked]:
        """They say no: nobody slid that pyramid, or turned the board round."""
        shown = self._question.likeliest if self._question else self._pending
        if shown and shown.way:
            self._settle_on(t, self.hole if self._log.open_on(self.hole) else shown.end.cell)
        return self.review(t)

    def _confirm(self, t: float, hypothesis: Hypothesis) -> None:
        self._explainer.note(
            self._weigh(t), Outcome.FOLLOWS, hypothesis, "the players have said so"
        )
        self._follow_first(t, hypothesis)
        self._weighed_at = -inf

    def _settle_on(self, t: float, cell: Cell) -> None:
        """The hole is on that cell, and whatever else reads empty is no pyramid on its way."""
        log = self._log
        vacancy = log.open_on(cell) or log.fail(cell)
        if cell != self.hole:
            self._out.append(Moved(cell, None, t))
        is_known = vacancy is not self._last.vacancy or self._last.departure_seen
        self._last = HoleMove(Kind.JUMP, vacancy, vacancy, t, t, departure_seen=is_known)
        vacancy.was_hole |= is_known
        vacancy.is_weak = False
        log.forget(t, t)
        self._chains, self._clear_since, self._has_lost_track = [], {}, False
        self._weighed_at = -inf

    # Weighing

    def _weigh(self, t: float, is_doubted: bool = False) -> Weighing:
        log = self._log
        moment = Moment(t, log.vacancies, self._timers, self.travel_ms, log.fall(t, self.hole))
        weighing = Weighing(self._last, moment)
        weighing.search(self._chains, is_doubted)
        self._chains = [each.chain for each in weighing.hypotheses]
        self._has_lost_track |= any(len(chain) >= MAX_MOVES for chain in self._chains)
        return weighing

    def _follow_or_wait(self, weighing: Weighing) -> bool:
        """Returns whether the hole has been followed, so that there may be more to decide."""
        t, best = weighing.moment.now, weighing.hypotheses[0]
        has_only_jumped = best.way and not any(is_slide for _, is_slide in best.way)
        is_back = has_only_jumped and best.end.cell == self.hole and not best.is_covered
        if is_back and lead(best, weighing.hypotheses) >= CLEAR_LEAD:
            self._settle_on(t, self.hole)  # as when a board that was turned round is turned back
            return True
        due, reason = self._due(weighing)
        if due > t:
            self._wait(weighing, due, reason)
            return False
        if best.way:
            self._explainer.note(weighing, Outcome.FOLLOWS, best, reason)
            best = _most_cautious(weighing.hypotheses)
        self._follow_first(t, best)
        return True

    def _due(self, weighing: Weighing) -> tuple[float, str]:
        """When to follow the best hypothesis by one move, unless the readings change; and why."""
        t, hypotheses = weighing.moment.now, weighing.hypotheses
        best, first = hypotheses[0], hypotheses[0].first
        self._clear_since = {
            best.way[:count]: self._clear_since.get(best.way[:count], t)
            for count in range(1, len(best.way) + 1)
            if lead(best, hypotheses, count) >= CLEAR_LEAD
        }
        if self._has_lost_track:
            return inf, "too much has happened to keep it all"
        if lead(best, hypotheses) < self._clear_lead(best):
            return inf, "a rival fits about as well"
        if first is None:
            if len(best.moves) > 1:
                return t, ""
            is_shown = best.moves and not best.is_covered
            due = best.end.landed_at + self._timers.sure_ms if is_shown else inf
            return due, "the hole has stayed"
        if first.needs_an_answer:
            return inf, "the readings alone cannot prove it"
        elsewhere = (each for each in hypotheses if each.end.vacancy is not best.end.vacancy)
        if lead(best, elsewhere) >= SURE_LEAD:
            return t, "the readings rule out the rest"
        if best.is_covered:
            return inf, "no cell shows the hole"
        patience = self._timers.sure_ms
        if not first.landing_seen:  # Slow hands also hold a pyramid half way for longer.
            patience *= min(max(1, self.travel_ms / _BRISK_MS), _SLOWEST)
        since = max(first.landed_at, self._clear_since[best.way[:1]] - vacancies.BRIEF_MS)
        if since + patience <= t:
            return t, "nothing has contradicted it"
        return since + patience, "the evidence is weak, and may yet be contradicted"

    def _clear_lead(self, best: Hypothesis) -> int:
        """A move that the players have been asked about is not taken on a small change of costs."""
        return ASKED_LEAD if self._question and best.way else CLEAR_LEAD

    def _follow_first(self, t: float, hypothesis: Hypothesis) -> None:
        """Follows it up to its first move to another cell; with none, by one."""
        for number, move in enumerate(hypothesis.moves):
            self._follow(t, hypothesis.moves[number:])
            if move.kind is not Kind.STAY or not hypothesis.way:
                return

    def _follow(self, t: float, moves: tuple[HoleMove, ...]) -> None:
        """The first of these moves is certain. The rest are those that seem to have followed."""
        move, log = moves[0], self._log
        link = move.kind, move.vacancy
        self._chains = [chain[1:] for chain in self._chains if chain[:1] == (link,)]
        if move.kind is not Kind.STAY:
            self._out.append(self._timed(t, moves))
            since = self._clear_since.items()
            arrival = move.cell, move.kind is Kind.SLIDE
            self._clear_since = {way[1:]: at for way, at in since if way[0] == arrival and way[1:]}
            self._learn_from(move)
        if move.vacancy is vacancies.STUCK_ON[move.cell]:
            move = move._replace(vacancy=log.fail(move.cell))
            self._chains = []
        move.source.was_hole = True
        move.vacancy.was_hole |= move.departure_seen
        self._last = move._replace(before=None)
        self._pending = self._question = None

    def _timed(self, t: float, moves: tuple[HoleMove, ...]) -> Moved:
        move = moves[0]
        left_at, landed_at = move.left_at, move.landed_at
        if move.kind is Kind.JUMP:
            return Moved(move.cell, None, landed_at)
        if not move.has_shown:
            # It was made at some time before the next that has shown.
            signs = (each.left_at for each in moves if each.has_shown)
            left_at = landed_at = max(landed_at, next(signs, t))
        elif not move.landing_seen:
            landed_at = min(t, landed_at + self.travel_ms)
        return Moved(move.cell, left_at, landed_at)

    def _learn_from(self, move: HoleMove) -> None:
        """Notes the pace of the hands, and whose fault a landing is that has not shown."""
        if move.is_seen_whole and not move.source.closed_in:
            self._travel_times.append(move.landed_at - move.left_at)
        is_weak, move.vacancy.is_weak = move.vacancy.is_weak, False
        if move.kind is not Kind.SLIDE or not move.source.is_open:
            return
        if is_weak or Cost.MAGNET_FAILED in move.costs:
            move.source.is_weak = True
            move.vacancy.was_hole = True
        elif move.departure_seen and not (self._last.departure_seen or move.source.outage):
            self._log.fail(move.source.cell)  # This is the second pyramid not to show there.

    # Waiting

    def _wait_for_the_board(self, t: float) -> None:
        due = self._log.lifted_at + self._timers.stall_ms
        self.anomalies = Anomalies(lifted=t >= due, failed=tuple(cells_in(self._log.failed)))
        self.wake_at = due if t < due else inf
        self._pending = self._question = None
        self._clear_since = {}
        self._log.forget(t, t - self._timers.stall_ms, but=self._needed())

    def _wait(self, weighing: Weighing, due: float, reason: str) -> None:
        t, best, timers = weighing.moment.now, weighing.hypotheses[0], self._timers
        self._pending = best if best.way and due < inf else None
        question = None if self._pending else question_for(weighing, self._clear_lead(best))
        if self._has_lost_track:
            shown = dict.fromkeys(cells_in(self._log.empty or 1 << self.hole), best)
            question = HoleQuestion(Asking.WHERE, t, shown)
        was_asked = self._question and question and self._question.answers.keys() & question.answers
        self._question = question if question and (was_asked or question.due <= t) else None
        if self._question:
            self._explainer.note(weighing, Outcome.ASKS, self._question.likeliest, reason)
        else:
            is_open = best.way or best.is_covered or lead(best, weighing.hypotheses) < CLEAR_LEAD
            self._explainer.note(
                weighing, Outcome.WAITS if is_open else Outcome.DISMISSES, best, reason
            )
        self._forget(weighing)
        in_play = question.answers.values() if question else [best]
        moving = {move.vacancy for each in in_play for move in each.moves}
        doubted = [d for d in doubts(self._log, self._last, timers) if d[0] not in moving]
        shown_at = best.end.landed_at + _SHOWN_AFTER_MS if self._pending else inf
        self._show([vacancy for vacancy, at in doubted if at <= t], t >= shown_at)
        moments = [due, shown_at, question.due if question else inf, *(at for _, at in doubted)]
        for vacancy in self._log.vacancies:
            if len(weighing.hypotheses) > 1 or best.is_covered:
                since = vacancy.opened if vacancy.is_open else vacancy.closed
                moments += (
                    since + vacancies.FLICKER_MS,
                    since + vacancies.BRIEF_MS,
                    since + timers.stall_ms,
                    since + timers.sure_ms,
                )
            elif vacancy.is_open and vacancy is not self._last.vacancy:
                moments.append(vacancy.opened + vacancies.BRIEF_MS)
        self.wake_at = min((moment for moment in moments if moment > t), default=inf)

    def _forget(self, weighing: Weighing) -> None:
        """Keeps the log small, whatever the sensors do."""
        t, least = weighing.moment.now, weighing.hypotheses[0].cost
        kept = [
            each
            for each in weighing.hypotheses
            if each.cost < least + CLEAR_LEAD or each.end.vacancy.closed > t - _STALE_MS
        ]
        self._chains = [each.chain for each in kept]
        self._log.forget(t, max(t - _STALE_MS, self._last.left_at), but=self._needed())

    def _needed(self) -> set[vacancies.Vacancy]:
        return {self._last.vacancy, *(vacancy for chain in self._chains for _, vacancy in chain)}

    def _show(self, doubted: list[vacancies.Vacancy], shows_wait: bool) -> None:
        question, first = self._question, self.unsettled
        asking = question.asking if question else None
        cells = tuple(question.answers) if question else ()
        weak = {vacancy.cell for vacancy in doubted if vacancy.is_weak}
        if question and first and Cost.MAGNET_FAILED in first.costs and first.kind is Kind.SLIDE:
            weak.add(self.hole)
        self.anomalies = Anomalies(
            pending=first.cell if first and shows_wait else None,
            did_it_slide=cells[0] if asking is Asking.DID_IT_SLIDE else None,
            which=cells if asking in (Asking.WHERE, Asking.WHICH_WAY) else (),
            turned_round=cells[0] if asking is Asking.TURNED_ROUND else None,
            which_way=asking is Asking.WHICH_WAY,
            doubted=tuple(sorted(vacancy.cell for vacancy in doubted)),
            weak=tuple(sorted(weak)),
            failed=tuple(cells_in(self._log.failed)),
        )


def _most_cautious(hypotheses: list[Hypothesis]) -> Hypothesis:
    """Those that fit about as well as the best agree on its first move, but maybe not on when.

    The earliest leaves the most open, unless it only adds a detour.
    """
    alike = [each for each in hypotheses if each.cost < hypotheses[0].cost + CLEAR_LEAD]
    direct = (
        each
        for each in alike
        if not any(h.end.cell == each.end.cell and len(h.way) < len(each.way) for h in alike)
    )
    return min(direct, key=lambda each: each.first.landed_at if each.first else inf)
