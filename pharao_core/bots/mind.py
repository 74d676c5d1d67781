"""The computer player.

Every search ends: nothing is forgotten during one, and each slide follows a cheapest path to a cell
not yet seen blank in it. So a slide either shows something new or brings that cell closer.

Random numbers are drawn only in `observe`, so asking twice for a move gives the same one.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from heapq import heappop, heappush
from random import Random
from types import MappingProxyType
from typing import NamedTuple

from pharao_core.records import Record
from pharao_core.referee.events import Event, Undone
from pharao_core.rules import Answer, Move, Position, Slide, Turn, events
from pharao_core.rules.board import CELLS, NEIGHBOURS, Cell, block_of
from pharao_core.rules.cards import SearchCard, Treasure
from pharao_core.rules.errors import BadDeal, IllegalMove
from pharao_core.rules.steps import Over, OwedTurn, Question, Search, Step, Topic

_BLOCK = tuple(map(block_of, CELLS))
_BLOCKS = tuple(tuple(c for c in CELLS if _BLOCK[c] == block) for block in sorted(set(_BLOCK)))
# The chance of a second chip in a block. Never nil, since players may lay the chips otherwise.
STRAY_CHIP = 0.02


class Forgetting(Record):
    """How poor the memory of one level is."""

    span: int  # treasures kept in mind at once; the one seen longest ago makes room
    # With each card drawn, the chance of losing ...
    treasure_fades: float
    blank_fades: float
    # With each quarter turn of the board, the chance that a treasure ...
    slips: float = 0  # is placed one cell off
    swaps: float = 0  # is mixed up with another


LEVELS = {
    "easy": Forgetting(span=6, treasure_fades=0.03, blank_fades=0.15, slips=0.04, swaps=0.02),
    "medium": Forgetting(span=9, treasure_fades=0.03, blank_fades=0.06, slips=0.03),
    "hard": Forgetting(span=12, treasure_fades=0.003, blank_fades=0.01),
}


class Beliefs:
    """The cells that one computer player believes to hold a treasure, or to be blank."""

    def __init__(self, forgetting: Forgetting, rng: Random) -> None:
        self.places: dict[Treasure, Cell] = {}  # the one seen longest ago first
        self.blanks: set[Cell] = set()
        self._forgetting = forgetting
        self._rng = rng

    def see(self, cell: Cell, treasure: Treasure | None) -> None:
        """What is seen replaces every belief that it contradicts."""
        self.places = {t: c for t, c in self.places.items() if c != cell and t != treasure}
        if treasure is None:
            self.blanks.add(cell)
        else:
            self.blanks.discard(cell)
            self.places[treasure] = cell

    def fade(self) -> None:
        forgetting, roll = self._forgetting, self._rng.random
        recent = list(self.places.items())[-forgetting.span :]
        self.places = {t: c for t, c in recent if roll() >= forgetting.treasure_fades}
        self.blanks = {c for c in sorted(self.blanks) if roll() >= forgetting.blank_fades}

    def muddle(self) -> None:
        """Misplaces or swaps some treasures, for one quarter turn of the board."""
        places, rng = self.places, self._rng
        for treasure in list(places):
            if rng.random() < self._forgetting.slips:
                beside = rng.choice(NEIGHBOURS[places[treasure]])
                if beside not in places.values():
                    places[treasure] = beside
                    self.blanks.discard(beside)
            if rng.random() < self._forgetting.swaps:
                other = rng.choice(list(places))
                places[treasure], places[other] = places[other], places[treasure]

    def odds(self) -> list[float]:
        """For each cell, the chance that it holds a chip, reckoning with one to a block."""
        odds = [0.0] * len(CELLS)
        for cell in self.places.values():
            odds[cell] = 1.0
        settled = {_BLOCK[cell] for cell in self.places.values()}
        for block, cells in enumerate(_BLOCKS):
            unknown = [cell for cell in cells if not odds[cell] and cell not in self.blanks]
            for cell in unknown:
                odds[cell] = STRAY_CHIP if block in settled else 1 / len(unknown)
        return odds


@dataclass(frozen=True, slots=True)
class Sight:
    """The public part of a position."""

    hole: Cell
    visible: Treasure | None
    step: Step
    hands: Mapping[str, tuple[SearchCard, ...]] = field(hash=False)
    pile: int
    sudden_death: bool = False


def sight_of(position: Position) -> Sight:
    hands = {name: tuple(player.hand) for name, player in position.players.items()}
    return Sight(
        position.hole,
        position.visible,
        position.step,
        MappingProxyType(hands),
        position.pile,
        position.sudden_death,
    )


class Way(NamedTuple):
    cost: float  # the tolls on the way, without that of the last cell
    end: Cell
    first: Cell


def ways_from(start: Cell, tolls: Sequence[float]) -> Iterator[Way]:
    """A path to each cell, cheapest first (Dijkstra). The one to `start` goes out and back."""
    reached = set(NEIGHBOURS[start])
    for cell in NEIGHBOURS[start]:
        yield Way(0.0, cell, cell)
    frontier = sorted((tolls[cell], cell, cell) for cell in NEIGHBOURS[start])
    while frontier:
        cost, cell, first = heappop(frontier)
        for near in NEIGHBOURS[cell]:
            if near not in reached:
                reached.add(near)
                yield Way(cost, near, first)
                heappush(frontier, (cost + tolls[near], near, first))


# Tolls are counted in slides: the longest detour worth taking to avoid a certain miss.
_MISS = 30
_FATAL_MISS = 100  # in sudden death
_UNPLACED = 1000  # dearer than any way to a treasure whose place is remembered


class Mind:
    """A computer player. It watches events, remembers imperfectly, and chooses moves."""

    def __init__(self, level: str, chance: Random) -> None:
        if level not in LEVELS:
            raise BadDeal(f"a computer player is one of {', '.join(LEVELS)}, not {level!r:.40}")
        self._rng = chance
        self._beliefs = Beliefs(LEVELS[level], chance)
        self._just_uncovered: Cell | None = None  # a verdict that follows is about this cell
        self._searched: set[Cell] = set()  # seen blank in the search under way
        # Small random biases break ties between equal paths and between equal answers.
        self._cell_bias = [chance.random() / 100 for _ in CELLS]
        self._answer_bias = chance.random()

    def observe(self, event: Event) -> None:
        """Takes every event of the game, whoever is playing."""
        match event:
            case events.Slid(hole=cell):
                self._see(cell, None)
                self._just_uncovered = cell
            case events.Found(treasure=treasure) | events.Missed(treasure=treasure):
                if self._just_uncovered is not None:
                    self._see(self._just_uncovered, treasure)
                self._reset_search()
            case events.Hinted(treasure=treasure, cell=cell) | events.ChipCorrected(treasure, cell):
                self._see(cell, treasure)
                self._reset_search()
            case events.CardDrawn():
                self._beliefs.fade()
                self._answer_bias = self._rng.random()
                self._reset_search()
            case events.Turned(degrees):
                for _ in range(degrees // 90):
                    self._beliefs.muddle()
            case Undone():
                # Like the others, it keeps what it saw in the search that was taken back.
                self._reset_search()

    def next_move(self, sight: Sight) -> Move:
        """Its move for whatever the game waits on."""
        match sight.step:
            case Search():
                return Slide(self.next_slide(sight))
            case Question():
                return Answer(self.answer(sight))
            case OwedTurn():
                return Turn()
            case Over():
                raise IllegalMove("the game is over")

    def next_slide(self, sight: Sight) -> Cell:
        """The cell beside the hole whose pyramid is to be slid."""
        if not isinstance(sight.step, Search):
            raise IllegalMove("nobody is searching")
        self._see(sight.hole, sight.visible)
        odds = self._beliefs.odds()
        goals = self._goals(sight.step.sought, odds)
        ways = ways_from(sight.hole, self._tolls(sight, odds))
        return next(way.first for way in ways if way.end in goals)

    def answer(self, sight: Sight) -> str:
        """One of the open question's choices."""
        question = sight.step
        if not isinstance(question, Question):
            raise IllegalMove("no question is open")
        self._see(sight.hole, sight.visible)
        start = int(self._answer_bias * len(question.choices))
        choices = question.choices[start:] + question.choices[:start]
        points = {name: sum(card.points for card in hand) for name, hand in sight.hands.items()}
        match question.topic:
            case Topic.RISK_FIRST:
                return min(choices, key=lambda first: self._cost_of_risk(sight, first, choices))
            case Topic.RISK_SECOND:
                first = self._beliefs.places.get(question.earlier or "", sight.hole)
                return min(choices, key=self._costs(sight, first, choices).__getitem__)
            case Topic.RISK_RECIPIENT:
                return min(choices, key=points.__getitem__)
            case Topic.POKER_OPPONENT:
                return max(choices, key=points.__getitem__)
            case Topic.POKER_TREASURE:
                return max(choices, key=self._costs(sight, sight.hole, choices).__getitem__)

    def _see(self, cell: Cell, treasure: Treasure | None) -> None:
        self._beliefs.see(cell, treasure)
        if treasure is None:
            self._searched.add(cell)
        else:
            self._searched.discard(cell)

    def _reset_search(self) -> None:
        self._just_uncovered = None
        self._searched.clear()

    def _goals(self, sought: Treasure | None, odds: list[float]) -> Collection[Cell]:
        """The cells to head for: the remembered place, or else the likeliest untried cells."""
        places = self._beliefs.places
        if sought is None and places:
            return places.values()
        if sought in places:
            return (places[sought],)
        taken = set(places.values())
        unknown = [cell for cell in CELLS if odds[cell] and cell not in taken]
        return (
            [cell for cell in unknown if odds[cell] > STRAY_CHIP]
            or unknown  # two chips share a block, or one is misremembered
            or self._beliefs.blanks - self._searched  # memory is wrong somewhere
            or taken
        )

    def _tolls(self, sight: Sight, odds: list[float]) -> list[float]:
        miss = _FATAL_MISS if sight.sudden_death else _MISS
        return [1 + bias + miss * chip for bias, chip in zip(self._cell_bias, odds, strict=True)]

    def _costs(
        self, sight: Sight, start: Cell, treasures: Collection[Treasure]
    ) -> dict[Treasure, float]:
        """How hard each treasure seems to reach."""
        places = self._beliefs.places
        tolls = self._tolls(sight, self._beliefs.odds())
        cost = {way.end: way.cost for way in ways_from(start, tolls)}
        return {t: cost[places[t]] if t in places else _UNPLACED for t in treasures}

    def _cost_of_risk(self, sight: Sight, first: Treasure, choices: Collection[Treasure]) -> float:
        place = self._beliefs.places.get(first)
        if place is None:
            return 3 * _UNPLACED
        onward = self._costs(sight, place, [other for other in choices if other != first])
        return self._costs(sight, sight.hole, [first])[first] + min(onward.values())
