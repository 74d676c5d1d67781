"""Which names a new game takes. Stored games may have others, so the rules do not check this."""

import unicodedata
from collections.abc import Callable, Collection, Iterable

from pharao_core.i18n.text import phrase
from pharao_core.rules.deal import Seat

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


def by_person(
    counts: Iterable[tuple[str, int]], join: Callable[[list[int]], int]
) -> dict[str, int]:
    """Joins the counts of each person, under the latest spelling."""
    names: dict[str, str] = {}
    found: dict[str, list[int]] = {}
    for name, count in counts:
        names[name_key(name)] = name
        found.setdefault(name_key(name), []).append(count)
    return {names[key]: join(each) for key, each in found.items()}


def name_problem(seats: Collection[Seat]) -> str | None:
    """Why a new game does not take these players' names, if it does not."""
    names = {name_key(seat.name) for seat in seats}
    if "" in names:
        return phrase("A name needs a letter that can be seen.")
    if len(names) < len(seats):
        return phrase("Two names look the same. Change one.")
    return None
