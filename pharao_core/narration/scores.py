"""How a game stands and how it has ended: a ranking, or in our own games a race between two."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Literal

from pharao_core.i18n.text import Text, Verbatim, tr, trc
from pharao_core.narration.events import outcome
from pharao_core.narration.tasks import DISCOVERIES_ARE_FREE
from pharao_core.records import Record
from pharao_core.rules.game import Game
from pharao_core.rules.players import Player, SoloTally, Tally, TeamTally
from pharao_core.ui.views import Lane, Notice, PlayerBadge, Race, Standing, Standings

FINAL_RANKING = tr("Final ranking")


class RankingRow(Record):
    """One player's result."""

    name: str
    character: str
    computer: bool
    points: int
    cards: int  # how many; they decide between equal points
    place: int
    won: bool
    eliminated: bool


def tie_break(ranking: Sequence[RankingRow]) -> Text | None:
    """Why equal points have different places, if any do."""
    if any(a.points == b.points and a.place != b.place for a, b in pairwise(ranking)):
        return tr("With equal points, more cards come first.")
    return None


def ranking_view(ranking: Sequence[RankingRow]) -> Standings:
    rows = (
        Standing(
            PlayerBadge(row.name, row.character, row.computer),
            row.points,
            row.place,
            "winner" if row.won else "eliminated" if row.eliminated else None,
        )
        for row in ranking
    )
    return Standings(FINAL_RANKING, tuple(rows))


NEW_BEST = tr("A new best!")


class Scoreboard(Record):
    """A tally, and what a solo player has to beat."""

    tally: Tally
    best_before: int | None = None
    is_computers: bool = False  # a computer's run sets no best

    @property
    def is_new_best(self) -> bool:
        is_solo = isinstance(self.tally, SoloTally) and not self.is_computers
        return is_solo and self.tally.points > (self.best_before or 0)

    def race(self, first: PlayerBadge | RankingRow, is_over: bool) -> Race:
        """`first` is the first player, whom a solo run shows."""
        tally, result = self.tally, NEW_BEST if self.is_new_best else outcome(self.tally, ())
        title = result if is_over else None
        streak = None if is_over else tally.streak
        if isinstance(tally, TeamTally):
            team = Lane("team", tr("Team"), tally.points, tally.goal)
            pharaoh = Lane("pharaoh", trc("race", "Pharaoh"), tally.pharaoh, tally.pharaoh_goal)
            return Race(title, (team, pharaoh), streak)
        lanes = [Lane(first.character, Verbatim(first.name), tally.points, tally.goal)]
        if self.best_before:
            lanes.append(Lane("winner", tr("Best so far"), self.best_before, tally.goal))
        return Race(title, tuple(lanes), streak, None if is_over else tally.lives)


def opening_notices(tally: Tally) -> tuple[Notice, ...]:
    free = Notice("hint", tr("Discoveries"), DISCOVERIES_ARE_FREE)
    if isinstance(tally, TeamTally):
        aim = tr("Find all cards before he has {goal} points", goal=tally.pharaoh_goal)
        return Notice("pharaoh", tr("All together!"), aim), free
    return Notice(
        "heart", tr("{lives} lives", lives=tally.lives), tr("How far will you get?")
    ), free


class Scores:
    """One game's standings. `best_before` is what a solo player has to beat."""

    def __init__(
        self, game: Game, players: Mapping[str, PlayerBadge], best_before: int | None
    ) -> None:
        self._game, self.players, self.best_before = game, players, best_before
        self._first = next(iter(players.values()))

    @property
    def scoreboard(self) -> Scoreboard | None:
        tally = self._game.position.tally
        is_computers = isinstance(tally, SoloTally) and self._first.computer
        return Scoreboard(tally, self.best_before, is_computers) if tally else None

    @property
    def is_new_best(self) -> bool:
        """Whether this is a solo run that has more points than any earlier one by that name."""
        return self.scoreboard is not None and self.scoreboard.is_new_best

    @property
    def race(self) -> Race | None:
        return self.scoreboard.race(self._first, self._game.is_over) if self.scoreboard else None

    def ranking(self) -> tuple[RankingRow, ...]:
        """The best first; empty until the game is over. A team shares one place."""
        if not self._game.is_over:
            return ()
        players, is_contest = self._game.position.players, self._game.position.tally is None
        return tuple(
            RankingRow(
                name,
                self.players[name].character,
                self.players[name].computer,
                players[name].points,
                len(players[name].hand),
                place if is_contest else 1,
                name in self._game.winners,
                is_contest and players[name].eliminated,
            )
            for name, place in sorted(players.places().items(), key=lambda pair: pair[1])
        )

    def standings(self) -> Standings | Race:
        if self.race or self._game.is_over:
            return self.race or ranking_view(self.ranking())
        players = self._game.position.players
        rows = (
            Standing(self.players[name], players[name].points, place, _mark(players[name]))
            for name, place in sorted(players.places().items(), key=lambda pair: pair[1])
        )
        return Standings(tr("Scores"), tuple(rows))


def _mark(player: Player) -> Literal["eliminated", "sitting_out"] | None:
    return "eliminated" if player.eliminated else "sitting_out" if player.sitting_out else None
