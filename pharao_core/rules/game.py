"""A game is its deal plus the accepted moves; going back means playing fewer of them again."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Literal

from pharao_core.records import Record
from pharao_core.rules.cards import Treasure
from pharao_core.rules.deal import Deal
from pharao_core.rules.errors import IllegalMove
from pharao_core.rules.events import GameEvent
from pharao_core.rules.moves import (
    AcceptHole,
    Answer,
    CallMiss,
    CorrectChip,
    EndNow,
    Move,
    Return,
    SitOut,
    Slide,
)
from pharao_core.rules.position import Position
from pharao_core.rules.steps import Over, OwedTurn, Question, Search


class UndoPoint(Record):
    """The beginning of a search, an answer or an early end. It is stored to tell of an undo."""

    moves: int  # how many came before it
    what: Literal["search", "answer", "end"] | None = None  # None in some stored ones
    player: str | None = None
    sought: Treasure | None = None


class Game:
    """A deal, the `moves` played so far, and the `position` that they lead to."""

    latest_search: UndoPoint | None
    undo_point: UndoPoint | None  # the latest thing that a person did

    def __init__(self, deal: Deal, moves: Iterable[Move] = ()) -> None:
        self.deal = deal
        self._rebuild(moves)

    def __str__(self) -> str:
        return str(self.position)

    @property
    def is_over(self) -> bool:
        return isinstance(self.position.step, Over)

    @property
    def has_result(self) -> bool:
        """Whether it is over and counts, as one that was ended before any slide does not."""
        return self.is_over and any(isinstance(move, Slide) for move in self.moves)

    @property
    def winners(self) -> tuple[str, ...]:
        """Those who are credited with a win: nobody, if the game was ended before any slide."""
        return self.position.result.winners if self.has_result else ()

    @property
    def player(self) -> str | None:
        """Who is to move; None once the game is over."""
        step = self.position.step
        return None if isinstance(step, Over) else step.player

    @property
    def legal_moves(self) -> tuple[Move, ...]:
        return self.position.legal_moves

    def play(self, move: Move) -> list[GameEvent]:
        """Returns what happens. Raises IllegalMove and changes nothing if it is not allowed."""
        step, is_first = self.position.step, not self.position.search_begun
        happened = self.position.play(move)
        if not isinstance(step, Over):
            self._note_undo_point(step, move, is_first)
        self.moves.append(move)
        return happened

    def _note_undo_point(
        self, step: Search | Question | OwedTurn, move: Move, is_first: bool
    ) -> None:
        count, by_person = len(self.moves), self.deal.seat(step.player).computer is None
        match move, step:
            case EndNow(), _:
                self.undo_point = UndoPoint(count, "end")
            case Answer(), _ if by_person:
                self.undo_point = UndoPoint(count, "answer", step.player)
            case Slide() | CallMiss(), Search(player, sought):
                point = UndoPoint(count, "search", player, sought)
                if is_first:
                    self.latest_search = point
                # A computer would only make its moves again, but it is people who call its miss.
                if is_first if by_person else isinstance(move, CallMiss):
                    self.undo_point = point

    def pop(self) -> Move:
        """Takes back the last move, and returns it."""
        if not self.moves:
            raise IllegalMove("there is no move to take back")
        *earlier, last = self.moves
        self._rebuild(earlier)
        return last

    def undo(self) -> list[GameEvent]:
        """Goes back to the start of the latest search that has a slide."""
        return self.take_back(self.latest_search)

    def take_back(self, point: UndoPoint | None) -> list[GameEvent]:
        """Returns what happens from there: nothing, unless someone has since left or returned."""
        if point is None:
            raise IllegalMove("there is nothing to take back")
        return self._rewind(point.moves)

    def correct_chip(self, correction: CorrectChip) -> tuple[bool, list[GameEvent]]:
        """Corrects the layout. Returns whether the latest slide was judged again, and the events.

        That slide is judged again if the correction changes what it uncovered.
        """
        if not isinstance(correction, CorrectChip):
            raise IllegalMove(f"{correction!r:.60} is not a CorrectChip")
        position = self.position
        last = max(
            (n for n, move in enumerate(self.moves) if isinstance(move, Slide | AcceptHole)),
            default=None,
        )
        in_hole = (correction.cell == position.hole) != (correction.treasure == position.visible)
        if last is None or not isinstance(self.moves[last], Slide) or not in_hole:
            return False, self.play(correction)
        # Tried on a copy first, so that a refusal changes nothing.
        earlier = [move for move in self.moves[last:] if isinstance(move, CorrectChip)]
        Game(self.deal, self.moves[:last] + earlier).play(correction)
        return True, self._rewind(last, correction)

    def story(self) -> Iterator[GameEvent]:
        """All that has happened and was not taken back."""
        position = Position(self.deal)
        yield from position.opening
        for move in self.moves:
            yield from position.play(move)

    def _rewind(self, length: int, correction: CorrectChip | None = None) -> list[GameEvent]:
        """Keeps the first `length` moves, then reapplies later chip corrections and absences.

        With a `correction`, the first move taken back is played again after it.
        """
        later = self.moves[length:]
        away = self._sitting_out()
        self._rebuild(self.moves[:length])
        search = self.position.step
        happened = self._try(move for move in (*later, correction) if isinstance(move, CorrectChip))
        # The correction may show that the search was over before that slide.
        if correction and self.position.step is search:
            happened += self.play(later[0])
        # Replay only the net change, or a player who left and returned would lose the search.
        was_away = self._sitting_out()
        happened += self._try(Return(name) for name in was_away if name not in away)
        return happened + self._try(SitOut(name) for name in away if name not in was_away)

    def _sitting_out(self) -> list[str]:
        return [name for name, player in self.position.players.items() if player.sitting_out]

    def _try(self, moves: Iterable[Move]) -> list[GameEvent]:
        happened = []
        for move in moves:
            with suppress(IllegalMove):
                happened += self.play(move)
        return happened

    def _rebuild(self, moves: Iterable[Move]) -> None:
        self.position = Position(self.deal)
        self.moves: list[Move] = []
        self.latest_search = self.undo_point = None
        for move in moves:
            self.play(move)
