"""The players: ready-made characters, which names a new game takes, and their records."""

import unicodedata
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass

from pharao_core.i18n.text import phrase
from pharao_core.rules import Game, Seat
from pharao_core.ui.views import CHARACTERS, PlayerBadge

Counts = Iterable[tuple[str, int]]  # by name

# The same in every language, as wins go by name.
NAMES = {
    "cat": "Bastet",
    "camel": "Sami",
    "crocodile": "Sobek",
    "falcon": "Horus",
    "scarab": "Kiki",
    "snake": "Kleo",
    "lion": "Leo",
    "frog": "Nilo",
}


def cast(seats: Sequence[Seat]) -> dict[str, PlayerBadge]:
    """The players by name. A seat without a known character gets one that is free."""
    taken = {seat.character for seat in seats}
    free = (character for character in CHARACTERS if character not in taken)
    return {
        seat.name: PlayerBadge(
            seat.name,
            seat.character if seat.character in NAMES else next(free),
            seat.computer is not None,
        )
        for seat in seats
    }


# Letters and symbols by category, but drawn as nothing.
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0\U0001d159"


def visible_part(name: str) -> str:
    """The name as it looks, without what takes no ink. Empty for an invisible one."""
    inked = (
        char
        for char in unicodedata.normalize("NFC", name)
        if unicodedata.category(char) != "Cf" and char not in _BLANKS
    )
    text = " ".join("".join(inked).split())
    return text if any(unicodedata.category(char)[0] not in "MZ" for char in text) else ""


def name_key(name: str) -> str:
    """What the spellings of one person's name share: "mia" is Mia."""
    return visible_part(name).casefold()


def _by_person(counts: Counts, join: Callable[[list[int]], int]) -> dict[str, int]:
    """Joins the counts of each person, under the latest spelling."""
    names: dict[str, str] = {}
    found: dict[str, list[int]] = {}
    for name, count in counts:
        names[name_key(name)] = name
        found.setdefault(name_key(name), []).append(count)
    return {names[key]: join(each) for key, each in found.items()}


def name_problem(seats: Collection[Seat]) -> str | None:
    """Why a new game does not take these players' names, if it does not. Stored games may."""
    names = {name_key(seat.name) for seat in seats}
    if "" in names:
        return phrase("A name needs a letter that can be seen.")
    if len(names) < len(seats):
        return phrase("Two names look the same. Change one.")
    return None


@dataclass
class Records:
    """The wins, and the most points of a finished solo run, by name."""

    wins: Counter[str]
    bests: Counter[str]

    def __init__(self, wins: Counts = (), bests: Counts = ()) -> None:
        self.wins = Counter(_by_person(wins, sum))
        self.bests = +Counter(_by_person(bests, max))  # without the runs that scored nothing

    def including(self, game: Game, is_new_best: bool) -> "Records":
        wins = (*self.wins.items(), *((name, 1) for name in game.winners))
        scores = game.position.players.scores() if game.is_over and is_new_best else {}
        return Records(wins, (*self.bests.items(), *scores.items()))
