"""All that can change a game. A game is its deal plus a list of these."""

from dataclasses import dataclass, fields
from numbers import Integral

from pharao_core.rules.board import Cell
from pharao_core.rules.cards import Treasure
from pharao_core.rules.errors import IllegalMove


@dataclass(frozen=True, slots=True)
class Slide:
    """The pyramid on `cell` goes into the hole, so that the hole is on `cell`."""

    cell: Cell


@dataclass(frozen=True, slots=True)
class Turn:
    """The owed turn of the board is done."""


@dataclass(frozen=True, slots=True)
class Answer:
    """A treasure or a player's name, for the open question."""

    choice: str


@dataclass(frozen=True, slots=True)
class AcceptHole:
    """The players take the board as it is: the hole is on `cell`, and nobody is charged."""

    cell: Cell


@dataclass(frozen=True, slots=True)
class CallMiss:
    """The players count a peek as a miss of the search under way."""


@dataclass(frozen=True, slots=True)
class SitOut:
    player: str


@dataclass(frozen=True, slots=True)
class Return:
    player: str


@dataclass(frozen=True, slots=True)
class EndNow:
    """The players end the game and count."""


@dataclass(frozen=True, slots=True)
class Hint:
    """The searching player spends a hint."""


@dataclass(frozen=True, slots=True)
class CorrectChip:
    """`treasure` really lies on `cell`. A treasure thought to be there takes its old place."""

    treasure: Treasure
    cell: Cell


Move = Slide | Turn | Answer | AcceptHole | CallMiss | SitOut | Return | EndNow | Hint | CorrectChip

# These names are stored, so add to them and never change them.
MOVES_BY_NAME: dict[str, type[Move]] = {
    "turn": Turn,
    "answer": Answer,
    "accept": AcceptHole,
    "miss": CallMiss,
    "sit_out": SitOut,
    "return": Return,
    "end": EndNow,
    "hint": Hint,
    "correct": CorrectChip,
}


def check_move(move: object) -> None:
    """Raises IllegalMove unless this is a move whose fields have the right types."""
    if isinstance(move, Slide) and type(move.cell) is int:  # nearly every move of a game
        return
    if not isinstance(move, Move):
        raise IllegalMove(
            f'{move!r:.60} is not a move; write Slide(parse_cell("e3")), Turn() or Answer("dog")'
        )
    for field in fields(move):
        value = getattr(move, field.name)
        if field.type is Cell and (isinstance(value, bool) or not isinstance(value, Integral)):
            raise IllegalMove(
                f'a cell is a whole number, not {value!r:.40}; write parse_cell("e3")'
            )
        if field.type is str and not isinstance(value, str):
            raise IllegalMove(f"a {field.name} is given as text, not as {value!r:.40}")
