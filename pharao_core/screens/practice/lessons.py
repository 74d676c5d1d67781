"""The lessons. Each asks for one thing by picture, arrow and speech, and waits until it is done."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from pharao_core.i18n.text import Text, TreasureName, sentences, tr, trc
from pharao_core.narration import tunes
from pharao_core.narration.tasks import full_turn
from pharao_core.records import replace
from pharao_core.rules import board as grid
from pharao_core.rules.board import CELLS, Cell, Mask, cells_in, distance, mask_of, route
from pharao_core.rules.cards import TREASURES, Treasure
from pharao_core.rules.deal import Layout
from pharao_core.screens.board_pages import TURN_IS_DONE, arrow, dial, turn_to
from pharao_core.session.commands import DOUBLE_TAP_MS, Square
from pharao_core.session.session import Board
from pharao_core.ui.page import DONE, Action, Clock, Hold, Page
from pharao_core.ui.views import BoardView, Dial, Notice
from pharao_core.ui.voice import Voice


class PracticeBoard:
    """Takes the one cell that reads empty for the hole, as nothing is at stake."""

    def __init__(self, board: Board, known_bad: Mask, layout: Layout) -> None:
        self.real = board
        self._failed = board.bad_cells | known_bad
        self.chips: dict[Cell, Treasure] = {cell: name for name, cell in layout.items()}
        self.seen: list[Cell] = []  # the chips that were found
        self.hole: Cell = grid.CENTRAL_CELLS[0]
        self._unseen: Mask = 0  # cells that read empty, though the players say that they are not
        self._stuck: Mask = 0  # cells that read full while the players said that the hole was there
        self.told_hole: Cell | None = None  # by the players, for as long as no cell reads empty

    @property
    def _bad(self) -> Mask:
        return self._failed | self._unseen | self._stuck

    @property
    def empty(self) -> Mask:
        """The cells that read empty, without the sensors that are known to have failed."""
        return grid.ALL_CELLS & ~(self.real.occupied or 0) & ~self._failed

    @property
    def gaps(self) -> list[Cell]:
        read = list(cells_in(self.empty & ~self._unseen))
        return read or ([] if self.told_hole is None else [self.told_hole])

    @property
    def likely_holes(self) -> list[Cell]:
        """Where a hole may be that no sensor shows, the likeliest first."""
        near = grid.NEIGHBOURS[self.hole]
        return [*(cell for cell in (*near, *CELLS) if self._bad >> cell & 1), *near]

    def tell_hole(self, hole: Cell | None) -> None:
        """For a hole that no sensor shows. The lessons go round its cell from now on."""
        self.told_hole = hole
        if hole is not None:
            self._stuck |= 1 << hole

    def take_for_the_hole(self, hole: Cell) -> None:
        """The lessons go round the other cells that read empty now."""
        self._unseen = self.empty & ~(1 << hole)

    def follow(self) -> tuple[Cell, ...]:
        """The cells that the hole has entered since the last call."""
        self._unseen &= self.empty
        if self.empty & ~self._unseen:
            self.told_hole = None
        gaps, before = self.gaps, self.hole
        if len(gaps) != 1 or gaps == [before]:
            return ()
        (self.hole,) = gaps
        return grid.line(before, self.hole) or (self.hole,)

    def way_to(self, goal: Cell) -> list[Cell]:
        hole = self.hole
        return self._clean_way(goal) or route(hole, goal, self._bad) or route(hole, goal) or []

    def chip_about(self, slides: int) -> Cell:
        """A chip that is new to the lessons, about so many slides away."""
        return self._about(slides, sorted(set(self.chips) - {self.hole, *self.seen}) or self.chips)

    def blank_about(self, slides: int) -> Cell:
        """A blank cell about so many slides away, clear of chips and then near the middle."""

        def crowding(cell: Cell) -> tuple[int, int]:
            nearest = min((distance(cell, chip) for chip in self.chips), default=0)
            return -nearest, sum(distance(cell, central) for central in grid.CENTRAL_CELLS)

        blank = (cell for cell in CELLS if cell not in self.chips and cell != self.hole)
        return self._about(slides, sorted(blank, key=crowding))

    def _about(self, slides: int, cells: Iterable[Cell]) -> Cell:
        def misfit(cell: Cell) -> tuple[bool, int]:
            way = self._clean_way(cell)
            return not way or bool(self._bad >> cell & 1), abs(len(way or ()) - slides)

        return min(cells, key=misfit)

    def _clean_way(self, goal: Cell) -> list[Cell] | None:
        return route(self.hole, goal, self._bad | mask_of(self.chips))


_FOLLOW_THE_ARROW = tr("Follow the arrow.")
_TOO_SOON_TO_HAVE_LAID_MS = 2500
_ARROWS_AFTER_MS = 20_000
_TURNED_DEGREES = 70
_UNDER_WAY_DEGREES = 15
_AT_REST_MS = 400


@dataclass
class Lesson(ABC):
    """One thing to do. Once it `is_done`, its `verdict` shows for a while, if it has one."""

    clock: Clock
    voice: Voice
    board: PracticeBoard
    send: Callable[[Square], None]

    def __post_init__(self) -> None:
        self.is_done = False
        self.verdict: Page | None = None
        self._since = self.clock.now
        self._begin()

    @abstractmethod
    def _begin(self) -> None: ...

    @abstractmethod
    def advance(self, entered: Sequence[Cell]) -> None:
        """`entered` are the cells that the hole has just come to."""

    @abstractmethod
    def page(self) -> Page: ...

    def _finish(self, verdict: Page | None = None) -> None:
        self.is_done, self.verdict = True, verdict

    def _arrow_to(self, goal: Cell, caption: Text, picture: str | None = None) -> BoardView:
        hole = self.board.hole
        slide = arrow(next(iter(self.board.way_to(goal)), None), hole)
        return BoardView(caption, self.board.real.angle, frozenset({hole}), slide, picture=picture)


@dataclass
class Sliding(Lesson):
    """Leads the hole over blank cells."""

    slides: int
    say: Text

    def _begin(self) -> None:
        self._goal = self.board.blank_about(self.slides)

    def advance(self, entered: Sequence[Cell]) -> None:
        if self.board.hole == self._goal:
            self._finish()
        if entered:
            self.voice.say(None, tunes.GOOD)

    def page(self) -> Page:
        return Page(self._arrow_to(self._goal, tr("Slide!"), "pyramid"), self.say)


@dataclass
class Hiding(Lesson):
    """Has a chip laid in the hole. OK says that it lies there, and so does sliding on."""

    treasure: Treasure

    def _begin(self) -> None:
        self._cell = self.board.hole

    def advance(self, entered: Sequence[Cell]) -> None:
        if not entered:
            return
        if self.clock.now >= self._since + _TOO_SOON_TO_HAVE_LAID_MS:
            self._lay()
        elif self.board.hole not in self.board.chips:
            self._cell = self.board.hole

    def page(self) -> Page:
        name, holes = TreasureName(self.treasure), frozenset({self.board.hole})
        view = BoardView(name, self.board.real.angle, holes, marked=frozenset({self._cell}))
        return Page(
            replace(view, picture=self.treasure, detail=tr("Lay it here")),
            tr("Let's hide {treasure:the}. Lay its chip in the hole, and press OK.", treasure=name),
            tunes.CHIME,
            ok=Action(self._lay, DONE),
        )

    def _lay(self) -> None:
        self.board.chips[self._cell] = self.treasure
        self._finish()


class Finding(Lesson):
    """Leads the hole to a treasure, round the others."""

    def _begin(self) -> None:
        self._goal = self.board.chip_about(4)

    @property
    def _sought(self) -> Treasure:
        return self.board.chips[self._goal]

    def advance(self, entered: Sequence[Cell]) -> None:
        if self._goal in (*entered, self.board.hole):
            self.board.seen.append(self._goal)
            self._finish(self._found())
        elif wrong := [cell for cell in entered if cell in self.board.chips]:
            self._uncovered(self.board.chips[wrong[0]])
        elif entered:
            self.voice.say(None, tunes.TICK)

    def page(self) -> Page:
        name = TreasureName(self._sought)
        say = sentences(tr("Let's find {treasure:the}.", treasure=name), _FOLLOW_THE_ARROW)
        return Page(self._arrow_to(self._goal, name, self._sought), say, tunes.CHIME)

    def _found(self) -> Page:
        say = tr("Found! In a game, that wins you stars. Remember where it lies.")
        return Page(
            Notice(self._sought, tr("Found!"), tr("That wins stars. Remember the place")),
            say,
            tunes.FOUND,
        )

    def _uncovered(self, other: Treasure) -> None:
        self.voice.say(sentences(_that_is(other), _FOLLOW_THE_ARROW), tunes.MISSED)


class Turning(Lesson):
    """Asks for a quarter turn."""

    def _begin(self) -> None:
        self._from = self.board.real.degrees
        self._goal = (round(self.board.real.angle) + 90) % 360  # if the turn cannot be measured

    @property
    def _turned(self) -> float:
        return self.board.real.degrees - self._from

    def advance(self, entered: Sequence[Cell]) -> None:
        is_there = abs(self._turned) >= _TURNED_DEGREES
        if is_there and self.clock.waited_until(self.board.real.turned_at + _AT_REST_MS):
            self._praise()

    def page(self) -> Page:
        why, turned = tr("After a find, the board is turned."), self._turned
        if not self.board.real.has_encoder:
            page = turn_to(self._goal, self._confirm)
            if self.board.real.carries_display:
                view = Dial(tr("Turn the board"), 90, 90, None, tr("A quarter turn"))
                page = replace(page, view=view, say=full_turn(90, has_encoder=False))
            return replace(page, say=sentences(why, page.say))
        headline, detail = tr("Turn the board"), tr("As after each find")
        view = Dial(headline, 90, 90, None, detail)
        if abs(turned) > _UNDER_WAY_DEGREES:
            left = max(90 - abs(turned), 1)
            view = dial(headline, left if turned > 0 else -left, 90, detail)
        say = sentences(why, tr("Turn it until the dial is empty."))
        return Page(view, say, tunes.TURN, hold_ok=Hold(self._praise, TURN_IS_DONE, "turn", DONE))

    def _confirm(self) -> None:
        if self.clock.now >= self._since + DOUBLE_TAP_MS:
            self.send(Square(self._goal))
            self._praise()

    def _praise(self) -> None:
        notice = Notice("turn", tr("Well turned!"), tr("The treasures have turned with it."))
        self._finish(Page.aloud(notice, tunes.GOOD))


class Missing(Finding):
    """Leads the hole to the wrong treasure, on purpose."""

    def _begin(self) -> None:
        self._goal = self.board.chip_about(3)
        shown = {self.board.chips[cell] for cell in (self._goal, *self.board.seen)}
        self._named = next(treasure for treasure in TREASURES if treasure not in shown)

    def page(self) -> Page:
        name = TreasureName(self._named)
        say = tr("Now {treasure:the}. Let's see what happens if we go wrong.", treasure=name)
        view = self._arrow_to(self._goal, name, self._named)
        view = replace(view, detail=tr("Go wrong for once"))
        return Page(view, sentences(say, _FOLLOW_THE_ARROW), tunes.CHIME)

    def _found(self) -> Page:
        rule = tr("The wrong treasure! In a game, the next player would try now.")
        notice = Notice(self._sought, tr("Wrong treasure"), tr("Then the next player tries"))
        return Page(notice, sentences(_that_is(self._sought), rule), tunes.MISSED)


class FindingAlone(Finding):
    """Asks for the first treasure again. Arrows come back after a miss, a while, or a press."""

    def _begin(self) -> None:
        board = self.board
        self._goal = next(cell for cell in (*board.seen, *board.chips) if cell != board.hole)
        self._has_arrows = False

    def advance(self, entered: Sequence[Cell]) -> None:
        super().advance(entered)
        if self.clock.waited_until(self._since + _ARROWS_AFTER_MS):
            self._help()

    def page(self) -> Page:
        name = TreasureName(self._sought)
        if self._has_arrows:
            return replace(super().page(), say=tr("I'll show you the way."), tune=())
        return Page(
            Notice(self._sought, name, tr("Now without arrows")),
            tr("Your turn, without arrows! Find {treasure:the} again.", treasure=name),
            tunes.GO,
            next=Action(self._help, trc("button", "Help")),
        )

    def _found(self) -> Page:
        say = tr("Found! Now you know how to play.")
        return Page(Notice("trophy", tr("Well done!"), tr("Ready for a game")), say, tunes.WINNER)

    def _uncovered(self, other: Treasure) -> None:
        self.voice.say(_that_is(other), tunes.MISSED)
        self._help()

    def _help(self) -> None:
        self._has_arrows = True


def _that_is(treasure: Treasure) -> Text:
    return tr("Oh, {treasure:the}!", treasure=TreasureName(treasure))
