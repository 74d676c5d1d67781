"""All that the variants differ in during play: what a miss costs, what a find earns, who wins."""

from abc import ABC, abstractmethod
from enum import Enum, auto

from pharao_core.rules import events
from pharao_core.rules.cards import SearchCard
from pharao_core.rules.deal import Deal, Variant
from pharao_core.rules.players import STREAK, Player, Players, SoloTally, Tally, TeamTally

_LAST_PILE = 3
_SOLO_SPARE_LIVES = 2
_POINTS_A_LIFE = 3  # what a solo player's lost life counts as, for the Pharaoh's help


class MissCost(Enum):
    """What the searching player risks. A discovery is free all the same."""

    NOTHING = auto()
    LIFE = auto()
    POINTS = auto()  # the card's, for the Pharaoh


class Scoring(ABC):
    """One variant's part of a position. It is told of the searches for treasure cards."""

    has_discoveries = False  # a wrong treasure costs nothing when it shows for the first time

    def __init__(self, deal: Deal, players: Players) -> None:
        self._players = players

    @property
    def tally(self) -> Tally | None:
        return None

    @property
    def is_lost(self) -> bool:
        """Whether the game is over although players and cards are left."""
        return False

    def is_sudden_death(self, pile: int) -> bool:
        return False

    def find(self, player: Player, card: SearchCard) -> list[events.GameEvent]:
        """What follows once the player has the card."""
        return []

    @abstractmethod
    def miss_cost(self, player: Player, pile: int) -> MissCost: ...

    def miss(self, player: Player, card: SearchCard, pile: int) -> list[events.GameEvent]:
        """Charges a miss that is no discovery."""
        if self.miss_cost(player, pile) is not MissCost.LIFE:
            return []
        player.lives -= 1
        return [(events.Eliminated if player.eliminated else events.LifeLost)(player.name)]

    @abstractmethod
    def lag(self, player: Player) -> float:
        """How many points the player is behind. It is negative in the lead."""

    @abstractmethod
    def winners(self) -> tuple[str, ...]:
        """Who wins if the game ends now."""


class _Contest(Scoring):
    """The printed game: everyone for themselves."""

    def is_sudden_death(self, pile: int) -> bool:
        return pile == _LAST_PILE

    def miss_cost(self, player: Player, pile: int) -> MissCost:
        return MissCost.LIFE if self.is_sudden_death(pile) else MissCost.NOTHING

    def lag(self, player: Player) -> float:
        others = (other.points for other in self._players.values() if other is not player)
        return max(others) - player.points

    def winners(self) -> tuple[str, ...]:
        return tuple(name for name, place in self._players.places().items() if place == 1)


class _WholeDeck(Scoring):
    """A variant that is won by finding every card, and that rewards finds in a row."""

    has_discoveries = True

    def __init__(self, deal: Deal, players: Players) -> None:
        super().__init__(deal, players)
        self._goal = sum(c.points for pile in deal.deck for c in pile if isinstance(c, SearchCard))
        self._points = 0
        self._streak = 0

    def find(self, player: Player, card: SearchCard) -> list[events.GameEvent]:
        self._points += card.points
        self._streak = (self._streak + 1) % STREAK
        return [] if self._streak or self._points == self._goal else self._reward(player, card)

    def miss(self, player: Player, card: SearchCard, pile: int) -> list[events.GameEvent]:
        self._streak = 0
        return super().miss(player, card, pile)

    def winners(self) -> tuple[str, ...]:
        return tuple(self._players) if self._points == self._goal else ()

    @abstractmethod
    def _reward(self, player: Player, card: SearchCard) -> list[events.GameEvent]: ...


class _Team(_WholeDeck):
    """Everyone together. The Pharaoh gains the card's worth by a miss, and loses it by a streak."""

    def __init__(self, deal: Deal, players: Players) -> None:
        super().__init__(deal, players)
        self._pharaoh = 0
        self._pharaoh_goal = deal.options.pharaoh_goal

    @property
    def tally(self) -> TeamTally:
        return TeamTally(self._points, self._goal, self._pharaoh, self._pharaoh_goal, self._streak)

    @property
    def is_lost(self) -> bool:
        return self.tally.is_lost

    def lag(self, player: Player) -> float:
        return self._goal * self._pharaoh / self._pharaoh_goal - self._points

    def _reward(self, player: Player, card: SearchCard) -> list[events.GameEvent]:
        points = min(card.points, self._pharaoh)
        self._pharaoh -= points
        return [events.PharaohLost(points, self._pharaoh, self._pharaoh_goal)] if points else []

    def miss_cost(self, player: Player, pile: int) -> MissCost:
        return MissCost.LIFE if pile == _LAST_PILE and player.lives > 1 else MissCost.POINTS

    def miss(self, player: Player, card: SearchCard, pile: int) -> list[events.GameEvent]:
        if life_lost := super().miss(player, card, pile):
            return life_lost
        points = min(card.points, self._pharaoh_goal - self._pharaoh)
        self._pharaoh += points
        return [events.PharaohGained(points, self._pharaoh, self._pharaoh_goal)]


class _Solo(_WholeDeck):
    """One player, whom a miss costs a life, once for each card. A streak brings one back."""

    def __init__(self, deal: Deal, players: Players) -> None:
        super().__init__(deal, players)
        (self._player,) = players.values()
        self._player.lives += _SOLO_SPARE_LIVES
        self._max_lives = self._player.lives
        self._paid_at: int | None = None  # the points when a life was last lost: the same card

    @property
    def tally(self) -> SoloTally:
        lives = self._player.lives
        return SoloTally(self._points, self._goal, lives, self._max_lives, self._streak)

    def lag(self, player: Player) -> float:
        return _POINTS_A_LIFE * (self._max_lives - player.lives) - 1

    def _reward(self, player: Player, card: SearchCard) -> list[events.GameEvent]:
        if player.lives == self._max_lives:
            return []
        player.lives += 1
        return [events.LifeGained(player.name)]

    def miss_cost(self, player: Player, pile: int) -> MissCost:
        return MissCost.NOTHING if self._paid_at == self._points else MissCost.LIFE

    def miss(self, player: Player, card: SearchCard, pile: int) -> list[events.GameEvent]:
        happened = super().miss(player, card, pile)
        self._paid_at = self._points
        return happened


_SCORINGS: dict[Variant, type[Scoring]] = {
    Variant.CONTEST: _Contest,
    Variant.TEAM: _Team,
    Variant.SOLO: _Solo,
}


def scoring_for(deal: Deal, players: Players) -> Scoring:
    return _SCORINGS[deal.options.variant](deal, players)
