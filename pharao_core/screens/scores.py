"""Pages to leaf through: scores and hands, the tables of wins and bests, and the albums."""

from collections import Counter
from collections.abc import Callable, Iterator

from pharao_core.i18n.names import score
from pharao_core.i18n.text import Joined, Text, TreasureName, Verbatim, sentences, tr, trn
from pharao_core.narration.events import standing
from pharao_core.narration.scores import FINAL_RANKING, ranking_view, tie_break
from pharao_core.narration.story import highlights
from pharao_core.rules.cards import TREASURES
from pharao_core.screens.menu import Carousel, CarouselPage, Choice, Item
from pharao_core.session.albums import FEATS, Album
from pharao_core.session.match import Match
from pharao_core.session.memory import MAX_NAMES, LatestGame
from pharao_core.session.players import NAMES, name_key
from pharao_core.session.session import Session
from pharao_core.ui.page import Ui
from pharao_core.ui.views import HAND_PAGE, Hand, Notice, PlayerBadge, Progress, Standing, Standings

_WINS = tr("Table of wins")
_BESTS = tr("Best solo runs")
_ROWS = 4


def score_pages(match: Match) -> list[CarouselPage]:
    standings = match.scores.standings()
    rows = standings.rows if isinstance(standings, Standings) else ()
    scores = sentences(*(score(row.player.name, row.points) for row in rows))
    tally = match.position.tally
    pages: list[CarouselPage] = [(standings, standing(tally) if tally else scores)]
    for name, player in match.position.players.items():
        cards = tuple((card.treasure, card.points) for card in player.hand)
        say = trn("{player} has {n} card.", "{player} has {n} cards.", len(cards), player=name)
        for first in range(0, len(cards) or 1, HAND_PAGE):
            pages.append((Hand(match.players[name], cards, first), None if first else say))
    return pages


def score_items(ui: Ui, session: Session) -> Iterator[Item]:
    """The first menu's items, each once it has something to show."""
    for label, picture, pages in (
        (FINAL_RANKING, "found", _ranking_pages(session.memory.game)),
        (_WINS, "trophy", _win_pages(session)),
        (_BESTS, "heart", _best_pages(session)),
    ):
        if pages:
            yield Item(label, picture, ui.opener(Carousel, pages))
    if albums := [_album_item(ui, album) for album in latest_albums(session)]:
        yield Item(tr("Albums"), "sphinx", ui.opener(Choice, tr("Whose album?"), albums))


def pages_after(session: Session, match: Match) -> list[CarouselPage]:
    """What a game that is over shows."""
    table = _best_pages(session) if len(match.players) == 1 else _win_pages(session)
    added = _additions(session, match.people if match.game.has_result else [])
    return [*_ranking_pages(session.memory.game), *_highlights(match), *added, *table]


def _highlights(match: Match) -> Iterator[CarouselPage]:
    for player, headline, detail in highlights(match.game.story()):
        notice = Notice(match.players[player].character, headline, Joined((player, detail), "\n"))
        yield notice, sentences(headline, player, detail)


def _ranking_pages(game: LatestGame) -> list[CarouselPage]:
    """The ranking is not spoken, as the scores are at the end of the game."""
    if game.race:
        return [(game.race, None)]
    pages: list[CarouselPage] = [(ranking_view(game.ranking), None)] if game.ranking else []
    if reason := tie_break(game.ranking):
        pages.append((Notice("trophy", tr("A close one!"), reason), reason))
    return pages


def _win_pages(session: Session) -> list[CarouselPage]:
    def say(name: str, wins: int) -> Text:
        return trn("{player}: {n} win", "{player}: {n} wins", wins, player=name)

    return _table(session, _WINS, session.records.wins, say)


def _best_pages(session: Session) -> list[CarouselPage]:
    return _table(session, _BESTS, session.records.bests, score)


def _table(
    session: Session, title: Text, counts: Counter[str], say: Callable[[str, int], Text]
) -> list[CarouselPage]:
    characters = {name: character for character, name in NAMES.items()}
    seats = session.memory.preferences.seats
    characters |= {seat.name: seat.character for seat in seats if seat.character in NAMES}
    known = session.match.players if session.match else {}
    ranked = counts.most_common()
    rows = [
        Standing(
            known.get(name) or PlayerBadge(name, characters.get(name, "winner")),
            count,
            1 + sum(other > count for _, other in ranked),
        )
        for name, count in ranked[: 2 * _ROWS]
    ]
    pages: list[CarouselPage] = []
    for first in range(0, len(rows), _ROWS):
        shown = tuple(rows[first : first + _ROWS])
        said = (say(row.player.name, row.points) for row in shown)
        pages.append((Standings(title, shown, counts_wins=title == _WINS), sentences(title, *said)))
    return pages


def latest_albums(session: Session) -> tuple[Album, ...]:
    """Of those who have played last, the latest first."""
    return tuple(reversed(session.albums.values()))[:MAX_NAMES]


def _album_item(ui: Ui, album: Album) -> Item:
    def open_it() -> None:
        ui.push(Carousel(ui, list(_album_pages(album))))

    return Item(Verbatim(album.name), album.character, open_it, _album_count(album))


def _additions(session: Session, people: list[str]) -> Iterator[CarouselPage]:
    """What the game just over has added to these people's albums."""
    albums = session.albums
    for album in (albums[name_key(name)] for name in people):
        player = album.name
        if treasure := album.new_treasure:
            say = tr(
                "{player}, you get {treasure:the} for your album!",
                player=player,
                treasure=TreasureName(treasure),
            )
            view = Progress(Verbatim(player), _album_share(album), treasure, tr("New in the album"))
            yield view, say
        for picture, name, _ in (FEATS[feat] for feat in album.new_feats):
            earned = tr("A badge for you, {player}!", player=player)
            yield Notice(picture, name, Verbatim(player)), sentences(earned, name)


def _album_share(album: Album) -> float:
    return len(album.treasures) / len(TREASURES)


def _album_count(album: Album) -> Text:
    return tr("{count} of 12 treasures", count=len(album.treasures))


def _album_pages(album: Album) -> Iterator[CarouselPage]:
    cover = Progress(
        Verbatim(album.name), _album_share(album), album.character, _album_count(album)
    )
    yield cover, sentences(album.name, _album_count(album))
    for treasure in album.treasures:
        yield Notice(treasure, TreasureName(treasure)), TreasureName(treasure)
    for feat in album.feats:
        picture, name, _ = FEATS[feat]
        yield Notice(picture, name, tr("You have this badge")), name
    for how in (how for feat, (_, _, how) in FEATS.items() if feat not in album.feats):
        to_earn = Notice("pyramid", tr("Still to earn"), how)
        yield to_earn, to_earn.spoken
