"""How a team game or a solo run is shown: as a race between two."""

from dataclasses import dataclass

from pharao_core.companion.variant_text import DISCOVERIES_ARE_FREE, outcome
from pharao_core.companion.views import Lane, Notice, PlayerBadge, Race
from pharao_core.i18n.text import Text, Verbatim, tr, trc
from pharao_core.rules.tally import SoloTally, Tally, TeamTally

NEW_BEST = tr("A new best!")


@dataclass(frozen=True)
class Scoreboard:
    """A tally, and what a solo player has to beat."""

    tally: Tally
    best_before: int | None = None
    is_computers: bool = False  # a computer's run sets no best

    @property
    def is_new_best(self) -> bool:
        is_solo = isinstance(self.tally, SoloTally) and not self.is_computers
        return is_solo and self.tally.points > (self.best_before or 0)

    @property
    def result(self) -> Text:
        """The headline for a game that is over."""
        return NEW_BEST if self.is_new_best else outcome(self.tally, ())

    def race(self, first: PlayerBadge, is_over: bool) -> Race:
        """`first` is the first player, whom a solo run shows."""
        tally, title = self.tally, self.result if is_over else None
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
