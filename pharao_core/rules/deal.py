"""A game as dealt: who plays, by which options, and all that is random in it."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from random import Random

from pharao_core.errors import suggestion
from pharao_core.rules import cards
from pharao_core.rules.board import CELLS, CENTRAL_CELLS, Cell, block_of, cell_name, mask_of, route
from pharao_core.rules.cards import TREASURES, Deck, EventCard, Treasure
from pharao_core.rules.errors import BadDeal

Layout = Mapping[Treasure, Cell]

MIN_PLAYERS = 2
MAX_PLAYERS = 5
MAX_NAME = 40
COMPUTER_LEVELS = ("easy", "medium", "hard")


class Variant(StrEnum):
    """Who plays against whom. `variants.py` has what follows from that."""

    CONTEST = "contest"
    TEAM = "team"
    SOLO = "solo"

    @property
    def player_counts(self) -> range:
        return range(1, 2) if self is Variant.SOLO else range(MIN_PLAYERS, MAX_PLAYERS + 1)


@dataclass(frozen=True)
class Options:
    """The rules in which the presets differ."""

    turn_from_pile: int = 1
    risk_reward: bool = False
    variant: Variant = Variant.CONTEST
    pharaoh_goal: int = 0  # the points with which he beats a team

    def __post_init__(self) -> None:
        if self.turn_from_pile not in range(4):
            raise BadDeal("turn_from_pile must be 1, 2 or 3, or 0 for never")
        if self.variant not in tuple(Variant):
            advice = suggestion(str(self.variant), tuple(Variant))
            raise BadDeal(f"{self.variant!r:.40} is not a variant; {advice}")
        object.__setattr__(self, "variant", Variant(self.variant))  # it may be given as text
        if self.variant is Variant.TEAM and self.pharaoh_goal not in range(1, 1000):
            raise BadDeal("a team game needs a pharaoh_goal from 1 to 999")
        if self.variant is not Variant.TEAM and self.pharaoh_goal:
            raise BadDeal("only the variant team has a pharaoh_goal; remove it")


@dataclass(frozen=True)
class Preset:
    """A way to play: options and an unshuffled deck."""

    options: Options
    deck: Deck = cards.STANDARD_DECK

    def __post_init__(self) -> None:
        cards.check_deck(self.deck)
        if self.options.variant is not Variant.CONTEST:
            self._check_deck_without_opponents()

    def _check_deck_without_opponents(self) -> None:
        game = f"a {self.options.variant} game"
        others = [card for pile in self.deck for card in pile if card is not EventCard.SANDSTORM]
        if not others:
            raise BadDeal(f"{game} needs a treasure card")
        for card in others:
            if isinstance(card, EventCard):
                raise BadDeal(f"{game} has no event card but sandstorm; remove {card}")

    @property
    def player_counts(self) -> range:
        return self.options.variant.player_counts


def _team(pharaoh_goal: int) -> Preset:
    return Preset(Options(variant=Variant.TEAM, pharaoh_goal=pharaoh_goal), cards.TEAM_DECK)


PRESETS = {
    "classic": Preset(Options()),
    "boxed": Preset(Options(turn_from_pile=2, risk_reward=True)),
    "junior": Preset(Options(turn_from_pile=0), (cards.STANDARD_DECK[0], (), ())),
    # `benchmarks/bots.py --team` measures what these goals give.
    "team-junior": _team(60),
    "team-easy": _team(31),
    "team": _team(22),
    "team-hard": _team(15),
    "solo": Preset(Options(variant=Variant.SOLO), cards.SOLO_DECK),
}
_OTHER_NAMES = {"team-medium": "team"}


def preset_named(name: str, presets: Mapping[str, Preset] = PRESETS) -> Preset:
    if preset := presets.get(_OTHER_NAMES.get(name, name)):
        return preset
    raise BadDeal(f"{name!r:.40} is not a preset; {suggestion(str(name), presets)}")


def presets_with(house: Preset | None) -> dict[str, Preset]:
    """The presets on offer."""
    return PRESETS | ({"house": house} if house else {})


def preset_of(deal: "Deal") -> str:
    """The name of the preset that it was dealt from, or else "house"."""
    piles = [Counter(pile) for pile in deal.deck]
    same = (
        n
        for n, p in PRESETS.items()
        if p.options == deal.options and [*map(Counter, p.deck)] == piles
    )
    return next(same, "house")


@dataclass(frozen=True)
class Seat:
    """One player as the game begins, with any handicap."""

    name: str
    character: str | None = None
    computer: str | None = None  # one of COMPUTER_LEVELS
    hints: int = 0
    lives: int = 1  # misses in pile 3 until the player is out
    helped: bool = False  # by the Pharaoh, while the player is behind

    def __post_init__(self) -> None:
        if not self.name.strip() or len(self.name) > MAX_NAME:
            raise BadDeal(f"a name has 1 to {MAX_NAME} characters, unlike {self.name!r:.60}")
        if any(unicodedata.category(letter) in {"Cc", "Cs", "Zl", "Zp"} for letter in self.name):
            raise BadDeal(f"the name {self.name!r} has a control character; remove it")
        if self.computer not in (None, *COMPUTER_LEVELS):
            raise BadDeal(f"a computer player is one of {', '.join(COMPUTER_LEVELS)}")
        if self.hints not in range(10) or self.lives not in range(1, 10):
            raise BadDeal(f"{self.name} may have 0 to 9 hints and 1 to 9 lives")


def check_seats(seats: Sequence[Seat], variant: Variant | None = Variant.CONTEST) -> None:
    """Raises BadDeal unless these can play a game together: of this variant, or else of any."""
    if not any(len(seats) in each.player_counts for each in ([variant] if variant else Variant)):
        if variant is Variant.SOLO:
            raise BadDeal(f"a solo run has one player, not {len(seats)}")
        raise BadDeal(f"a game has {MIN_PLAYERS} to {MAX_PLAYERS} players, not {len(seats)}")
    names = [seat.name for seat in seats]
    for name in names:
        if names.count(name) > 1:
            raise BadDeal(f"two players are called {name}; rename one")


@dataclass(frozen=True)
class Deal:
    """Everything that is fixed before the first move. It holds the secret layout and deck."""

    seats: tuple[Seat, ...]  # clockwise; the first draws first
    layout: Layout
    hole: Cell
    deck: Deck  # each pile top first
    draws: tuple[int, ...]  # the numbers for blind draws
    options: Options = Options()
    has_chips: bool = True  # without, the layout is in the Pharaoh's head alone

    def __post_init__(self) -> None:
        check_seats(self.seats, self.options.variant)
        self._check_board()
        Preset(self.options, self.deck)  # which checks that they fit
        blind = {EventCard.MIRAGE, EventCard.POKER}
        if self.options.risk_reward:
            blind.add(EventCard.RISK)
        if not self.draws and any(blind.intersection(pile) for pile in self.deck):
            raise BadDeal("this deck has blind draws, so draws needs at least one number")

    @property
    def players(self) -> tuple[str, ...]:
        return tuple(seat.name for seat in self.seats)

    def seat(self, player: str) -> Seat:
        return self.seats[self.players.index(player)]

    def _check_board(self) -> None:
        # One chip to a block is not required: players may lay them otherwise on purpose.
        if wrong := set(TREASURES).symmetric_difference(self.layout):
            raise BadDeal(f"the layout needs the twelve treasures; see {', '.join(sorted(wrong))}")
        if not all(cell in CELLS for cell in (self.hole, *self.layout.values())):
            raise BadDeal("the hole and the chips must lie on the board")
        chips: dict[Cell, Treasure] = {}
        for treasure, cell in self.layout.items():
            if cell in chips:
                raise BadDeal(
                    f"{chips[cell]} and {treasure} are both on {cell_name(cell)}; move one"
                )
            chips[cell] = treasure
        if self.hole in chips:
            raise BadDeal(
                f"the hole starts on {cell_name(self.hole)}, where the {chips[self.hole]} lies;"
                " start it on a blank cell"
            )


def random_layout(chance: Random, hole: Cell | None = None) -> tuple[Layout, Cell]:
    """One chip in each block, and a blank cell for the hole: unless given, a central one."""
    if hole is None:
        hole = chance.choice(CENTRAL_CELLS)
    layout = {
        treasure: chance.choice([c for c in CELLS if block_of(c) == block and c != hole])
        for block, treasure in enumerate(chance.sample(TREASURES, len(TREASURES)))
    }
    return layout, hole


def shuffled_deal(
    seats: Iterable[Seat], layout: Layout, hole: Cell, preset: Preset, chance: Random
) -> Deal:
    deck = tuple(tuple(chance.sample(pile, len(pile))) for pile in preset.deck)
    draws = tuple(chance.randrange(100_000) for _ in range(16))
    return Deal(tuple(seats), dict(layout), hole, deck, draws, preset.options)


def random_deal(
    players: Iterable[str | Seat], rng: Random, preset: str | Preset = "classic"
) -> Deal:
    """Lays out the chips and shuffles a named preset or a house deck. The first player begins."""
    listed = list(players)
    if isinstance(players, str) or not all(isinstance(each, str | Seat) for each in listed):
        raise BadDeal('the players are a list of names or seats, as in ["Ada", Seat("Ben")]')
    if not isinstance(rng, Random):
        raise TypeError(f"rng must be a random.Random, such as Random(1), not {rng!r:.40}")
    chosen = preset if isinstance(preset, Preset) else preset_named(preset)
    seats = [Seat(each) if isinstance(each, str) else each for each in listed]
    return shuffled_deal(seats, *random_layout(rng), chosen, rng)


def walled_off(layout: Mapping[str, Cell]) -> Cell | None:
    """The chip with no clean route to the most others, if there is any such chip."""
    chips = mask_of(layout.values())

    def cut_off_from(cell: Cell) -> int:
        return sum(route(cell, other, chips) is None for other in layout.values())

    worst = max(layout.values(), key=cut_off_from)
    return worst if cut_off_from(worst) else None


def open_layout(chance: Random, hole: Cell | None = None) -> tuple[Layout, Cell]:
    """A random layout and its hole. It walls in no treasure, nor a hole that is given."""
    while True:
        layout, start = random_layout(chance, hole)
        if walled_off(layout if hole is None else {**layout, "hole": hole}) is None:
            return layout, start
