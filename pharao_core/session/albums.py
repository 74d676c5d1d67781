"""What the Pharaoh remembers of each person. All of it follows from the finished games."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, pairwise

from pharao_core.i18n.text import Message, Text, TreasureName, tr
from pharao_core.narration.script import saying
from pharao_core.narration.story import verdicts
from pharao_core.records import Record, replace
from pharao_core.rules import Game, TeamTally, events
from pharao_core.rules.cards import TREASURES, Treasure
from pharao_core.session.players import cast, name_key
from pharao_core.ui.views import CHARACTERS

_IN_A_ROW = 5
_LONG_ROUTE = 10

# Each feat's picture, its name, and how it is earned.
FEATS: dict[str, tuple[str, Text, Text]] = {
    "win": ("trophy", tr("A win"), tr("Win against the others")),
    "team": ("pharaoh", tr("Teamwork"), tr("Beat the Pharaoh together")),
    "row": ("found", tr("Five in a row"), tr("Five finds with no miss")),
    "route": ("camel", tr("A long way"), tr("Ten steps to a treasure")),
    "risk": ("risk", tr("Daredevil"), tr("Find both treasures of a Risk")),
    "full": ("gift", tr("A full album"), tr("Collect all twelve treasures")),
}


class Showing(Record):
    """How one person has done in a finished game."""

    name: str
    character: str
    won: bool
    finds: tuple[Treasure, ...]  # each once, in the order of their first finds
    feats: tuple[str, ...]

    def __post_init__(self) -> None:
        if self.character not in CHARACTERS or not set(self.finds) <= set(TREASURES):
            raise ValueError("an album has only the game's characters and treasures")


PastGame = tuple[Showing, ...]


class Album(Record):
    """Each game adds one treasure at most: the first that was found in it and is still missing."""

    name: str  # as it was last spelled
    character: str
    games: int = 0
    treasures: tuple[Treasure, ...] = ()
    feats: tuple[str, ...] = ()
    # Of the latest game:
    new_treasure: Treasure | None = None
    new_feats: tuple[str, ...] = ()
    won: bool = False
    finds: int = 0  # different treasures

    def after(self, showing: Showing) -> "Album":
        new = next((treasure for treasure in showing.finds if treasure not in self.treasures), None)
        treasures = (*self.treasures, new) if new else self.treasures
        earned = (*showing.feats, "full") if len(treasures) == len(TREASURES) else showing.feats
        new_feats = tuple(feat for feat in FEATS if feat in earned and feat not in self.feats)
        grown = Album(
            showing.name, showing.character, self.games + 1, treasures, self.feats + new_feats
        )
        return replace(
            grown, new_treasure=new, new_feats=new_feats, won=showing.won, finds=len(showing.finds)
        )


def past_game(game: Game) -> PastGame:
    story = list(game.story())
    feats = set(_feats_in(story))
    if isinstance(tally := game.position.tally, TeamTally):
        feats |= {(name, "team") for name in game.winners}
    elif tally is None:
        feats |= {(name, "win") for name in game.winners if game.position.players[name].points}

    def showing(name: str, character: str) -> Showing:
        finds = (e.treasure for e in story if isinstance(e, events.Found) and e.player == name)
        earned = tuple(feat for feat in FEATS if (name, feat) in feats)
        return Showing(name, character, name in game.winners, tuple(dict.fromkeys(finds)), earned)

    people = (player for player in cast(game.deal.seats).values() if not player.computer)
    return tuple(showing(player.name, player.character) for player in people)


def _feats_in(story: Sequence[events.GameEvent]) -> Iterator[tuple[str, str]]:
    """Who has earned which by searching."""
    in_a_row: Counter[str] = Counter()
    for verdict, cells in verdicts(story):
        if isinstance(verdict, events.Found):
            in_a_row[verdict.player] += 1
            if in_a_row[verdict.player] >= _IN_A_ROW:
                yield verdict.player, "row"
            if cells >= _LONG_ROUTE:
                yield verdict.player, "route"
        elif not verdict.discovery:
            in_a_row[verdict.player] = 0
    # Only Risk has two finds on one card.
    finds = (event for event in story if isinstance(event, events.Found | events.CardDrawn))
    for first, second in pairwise(finds):
        if isinstance(first, events.Found) and isinstance(second, events.Found):
            yield second.player, "risk"


def albums_after(games: Iterable[PastGame], before: Mapping[str, Album]) -> dict[str, Album]:
    """By `name_key`, with whoever played last at the end."""
    albums = dict(before)
    for showing in chain.from_iterable(games):
        key = name_key(showing.name)
        albums[key] = albums.pop(key, Album(showing.name, showing.character)).after(showing)
    return albums


def recollection(people: Sequence[str], albums: Mapping[str, Album], number: int) -> Text | None:
    """Something true of one of them. The game's `number` chooses whom and what."""
    known = [name for name in people if name_key(name) in albums]
    if not known:
        return None
    round_, seat = divmod(number, len(known))
    facts = list(_facts(known[seat], albums[name_key(known[seat])]))
    return facts[(round_ + seat) % len(facts)] if facts else None


def _facts(player: str, album: Album) -> Iterator[Message]:
    missing = [treasure for treasure in TREASURES if treasure not in album.treasures]
    if album.new_treasure:
        yield from saying(
            "recall_treasure", player=player, treasure=TreasureName(album.new_treasure)
        )
    if album.won:
        yield from saying("recall_win", player=player)
    if album.finds > 1:
        yield from saying("recall_finds", player=player, count=album.finds)
    if missing:
        lacking = TreasureName(missing[album.games % len(missing)])
        yield from saying("recall_missing", player=player, treasure=lacking)
    if album.games > 1:
        yield from saying("recall_games", player=player, count=album.games)


class History:
    """The finished games that have left the table, and the albums that they make."""

    def __init__(self) -> None:
        self.games: list[PastGame] = []
        self.albums: dict[str, Album] = {}

    def add(self, game: PastGame) -> None:
        self.games.append(game)
        self.albums = albums_after([game], self.albums)

    def add_earlier(self, games: Sequence[PastGame]) -> None:
        self.games[:0] = games
        self.albums = albums_after(self.games, {})
