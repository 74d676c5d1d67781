"""A game's story so far, how its scores ran, and what was remarkable about it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence

from pharao_core.i18n.text import Text, tr, trn
from pharao_core.narration.events import credited, taken_back, tell, why_skipped
from pharao_core.records import Record, replace
from pharao_core.rules import Position, TeamTally, events
from pharao_core.rules.board import Cell
from pharao_core.rules.game import Game, UndoPoint
from pharao_core.ui.views import PlayerBadge

_MAX_UNDOS = 100


class StoryLine(Record):
    """One event, as a sentence with a picture."""

    kind: str  # the event's class, such as "Found"; or "Skipped"
    text: Text
    picture: str


class GameStory(Record):
    """What has happened. Of what was taken back, only a line that says so is left."""

    lines: tuple[StoryLine, ...] = ()
    scores: tuple[tuple[int, ...], ...] = ()  # in seat order, after each move that changed any
    race: tuple[tuple[int, int], ...] = ()  # likewise the team's and the Pharaoh's


class StoryWriter:
    """Writes the story by playing the game's moves again, so that it holds after an undo."""

    def __init__(
        self, game: Game, players: Mapping[str, PlayerBadge], undos: Sequence[UndoPoint]
    ) -> None:
        self._game = game
        self._players = players
        self.undos = tuple(undos)
        self.go_back(None)

    def catch_up(self) -> None:
        for move in self._game.moves[self._told :]:
            self._told += 1
            self._tell(self._position.play(move))

    def go_back(self, undo: UndoPoint | None) -> None:
        """Writes the story anew for the moves that are left. `undo` stays in it."""
        count = len(self._game.moves)
        undos = (*self.undos, undo) if undo else self.undos
        self.undos = tuple(replace(u, moves=min(u.moves, count)) for u in undos[-_MAX_UNDOS:])
        self._position = Position(self._game.deal)
        self._told = 0
        self.story = GameStory(scores=((0,) * len(self._players),))
        self._tell(self._position.opening)
        self.catch_up()

    def _tell(self, happened: Sequence[events.GameEvent]) -> None:
        lines = list(self._lines(happened))
        due = (undo for undo in self.undos if undo.moves == self._told)
        lines += [StoryLine("Undone", taken_back(u), "undo") for u in due]
        scores = self.story.scores
        if (now := tuple(self._position.players.scores().values())) != scores[-1]:
            scores += (now,)
        race, tally = self.story.race, self._position.tally
        if isinstance(tally, TeamTally) and race[-1:] != ((tally.points, tally.pharaoh),):
            race += ((tally.points, tally.pharaoh),)
        if lines:
            self.story = GameStory((*self.story.lines, *lines), scores, race)

    def _lines(self, happened: Sequence[events.GameEvent]) -> Iterator[StoryLine]:
        for event, after in zip(happened, [*happened[1:], None], strict=False):
            text, picture, _ = tell(credited(event, self._game), self._players)
            if text:
                yield StoryLine(type(event).__name__, text, picture)
            if reason := why_skipped(event, after):
                yield StoryLine("Skipped", reason, picture)


def highlights(story: Iterable[events.GameEvent]) -> Iterator[tuple[str, Text, Text]]:
    """Who was best at what, and how good.

    Neither a discovery nor a find without a slide is counted, and a route has each cell once.
    """
    finds: Counter[str] = Counter()
    searches: Counter[str] = Counter()
    routes = []
    for verdict, cells in verdicts(story):
        if isinstance(verdict, events.Found) and cells:
            finds[verdict.player] += 1
            searches[verdict.player] += 1
            routes.append((verdict.player, cells))
        elif isinstance(verdict, events.Missed) and not verdict.discovery:
            searches[verdict.player] += 1
    if finds:
        # Everybody is charged one more search, so that a single lucky find does not come first.
        best = max(finds, key=lambda player: finds[player] / (searches[player] + 1))
        share = tr("{finds} of {searches} found", finds=finds[best], searches=searches[best])
        yield best, tr("Best memory"), share
        player, cells = max(routes, key=lambda route: route[1])
        yield player, tr("Longest route"), trn("{n} step, no miss", "{n} steps, no miss", cells)


def verdicts(
    story: Iterable[events.GameEvent],
) -> Iterator[tuple[events.Found | events.Missed, int]]:
    """Each with the number of cells on the route that led to it."""
    route: set[Cell] = set()
    for event in story:
        if isinstance(event, events.Slid):
            route.add(event.hole)
        elif isinstance(event, events.Found | events.Missed):
            yield event, len(route)
            route = set()
