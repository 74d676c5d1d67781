"""Pages to leaf through: scores and hands, and the tables of wins and personal bests."""

from collections import Counter
from collections.abc import Callable

from pharao_core.i18n.names import score
from pharao_core.i18n.text import Text, sentences, tr, trn
from pharao_core.narration.events import standing
from pharao_core.narration.scores import ranking_view, tie_break
from pharao_core.screens.menu import CarouselPage
from pharao_core.session.match import Match
from pharao_core.session.memory import LatestGame
from pharao_core.session.players import NAMES
from pharao_core.session.session import Session
from pharao_core.ui.views import HAND_PAGE, Hand, Notice, PlayerBadge, Standing, Standings

WINS = tr("Table of wins")
BESTS = tr("Best solo runs")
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


def ranking_pages(game: LatestGame) -> list[CarouselPage]:
    """The ranking is not spoken, as the scores are at the end of the game."""
    if game.race:
        return [(game.race, None)]
    pages: list[CarouselPage] = [(ranking_view(game.ranking), None)] if game.ranking else []
    if reason := tie_break(game.ranking):
        pages.append((Notice("trophy", tr("A close one!"), reason), reason))
    return pages


def win_pages(session: Session) -> list[CarouselPage]:
    def say(name: str, wins: int) -> Text:
        return trn("{player}: {n} win", "{player}: {n} wins", wins, player=name)

    return _table(session, WINS, session.records.wins, say)


def best_pages(session: Session) -> list[CarouselPage]:
    return _table(session, BESTS, session.records.bests, score)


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
        pages.append((Standings(title, shown, counts_wins=title == WINS), sentences(title, *said)))
    return pages
