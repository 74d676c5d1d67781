"""The last steps before a game: the board filled and checked, the hole centred, a few spins."""

from collections.abc import Sequence
from functools import partial

from pharao_core.i18n.text import sentences, tr, trc, trn
from pharao_core.narration import tunes
from pharao_core.rules import board
from pharao_core.rules.board import CELLS, NEIGHBOURS, Cell, Mask, cells_in, mask_of, route
from pharao_core.screens import board_pages
from pharao_core.screens.board_pages import FEW, WHERE_IS_THE_HOLE, CellChoice, arrow, dial
from pharao_core.screens.setup.deal_chips import in_laying_order
from pharao_core.screens.setup.step import IGNORE_CHIPS, BoardStep, SetupStep
from pharao_core.session.commands import Square, StartGame
from pharao_core.session.memory import QUARTERS, GamePlan, Stage
from pharao_core.session.session import Session
from pharao_core.ui.page import BACK, DONE, NEXT, Action, Hold, Page, Ui
from pharao_core.ui.views import BoardView, Notice, Progress


def _after_filling(plan: GamePlan) -> Stage:
    """Nobody has seen the places of a game with no chips, so it needs no spin."""
    return Stage.CENTRE if plan.has_chips else Stage.SQUARE


class Filling(BoardStep):
    """Waits for a pyramid on every cell but one."""

    @property
    def go_back(self) -> Action:
        """To the last chip, unless other pyramids would have to come off for that."""
        plan = self.plan
        was_taught = plan.has_chips and not (plan.keeps_chips or plan.dealt)
        if not was_taught or self.pyramids & ~mask_of(plan.placed):
            return super().go_back
        return Action(lambda: self.go_to(Stage.COVER, placed=plan.placed[:-1]), BACK)

    def judge(self) -> None:
        if self.gaps.bit_count() == 1 and not self.waits:
            self.go_to(_after_filling(self.plan), hole=next(cells_in(self.gaps)))

    def prompt(self) -> Page:
        left, goal = self.gaps.bit_count() - 1, self.plan.starting_cells(self.bad)[0]
        if left < 0:
            return Page(
                self.board_view(tr("No hole? Take this pyramid off"), (goal,)),
                tr("Take the marked pyramid off. If there is a hole already, press OK."),
                ok=Action(self._ask_for_the_hole, trc("button", "Hole is there")),
            )
        if left == 0:
            full = tr("All pyramids are on")
            go_on = Action(self.stop_waiting, NEXT)
            return Page(self.board_view(full), full if self.waits else None, ok=go_on)
        more = trn("{n} more pyramid", "{n} more pyramids", left)
        view = self.board_view(sentences(more, tr("The marked cell stays free.")), (goal,))
        if left > FEW:
            say = tr("Put on the other pyramids. Leave the marked cell free.")
            return Page(view, say)
        return Page(
            view,
            tr("Nearly there. If all the pyramids are on already, press OK."),
            ok=Action(self._ask_for_the_hole, trc("button", "All on")),
        )

    def _ask_for_the_hole(self) -> None:
        def chosen(hole: Cell) -> None:
            self.go_to(Stage.CHECK, hole=hole, stuck=self.plan.stuck | self.pyramids & 1 << hole)

        # Over a failed sensor the hole does not show.
        cells = list(cells_in(self.gaps | self.bad)) if self.gaps else list(CELLS)
        choice = CellChoice(self.ui, self.board, WHERE_IS_THE_HOLE, cells, chosen)
        for likely in (self.plan.starting_cells(self.bad)[0], *cells_in(self.bad)):
            choice.point_at(likely)
            if self.gaps >> likely & 1:
                break
        self.ui.push(choice)


class Checking(BoardStep):
    """Has unseen pyramids swapped with others, to tell a bad magnet from a dead sensor."""

    previous = Stage.FILL

    def __init__(self, ui: Ui, session: Session) -> None:
        super().__init__(ui, session)
        assert self.plan.hole is not None
        self._hole = self.plan.hole
        self._first_unseen = self._unseen
        self._weak: Mask = 0  # unseen for their magnets, and accepted so

    @property
    def _unseen(self) -> Mask:
        return self.gaps & ~(1 << self._hole)

    @property
    def _travelled(self) -> Mask:
        """Halfway through a swap more cells are empty, and nothing can be told."""
        settled = self._unseen.bit_count() <= self._first_unseen.bit_count()
        return self._unseen & ~self._first_unseen & ~self._weak if settled else 0

    def judge(self) -> None:
        if self.pyramids >> self._hole & 1:
            self.go_to(Stage.FILL)
        elif not self._unseen & ~self._weak:
            self.go_to(_after_filling(self.plan))

    def prompt(self) -> Page:
        if magnets := self._travelled:
            return Page(
                self.board_view(
                    tr("Weak magnet. If it fell out, tell an adult!"), cells_in(magnets)
                ),
                sentences(
                    board_pages.BAD_MAGNET,
                    tr(
                        "If it has fallen out, tell a grown-up."
                        " Use a spare pyramid, or press OK to go on."
                    ),
                ),
                tunes.WRONG,
                ok=Action(self._keep_pyramids, trc("button", "Keep")),
            )
        suspects = self._first_unseen & self._unseen
        return Page(
            self.board_view(tr("Swap this pyramid with another"), cells_in(suspects)),
            tr(
                "I can't see the marked pyramid. Swap it with another one."
                " If the mark stays, press OK."
            ),
            tunes.WRONG,
            ok=Action(partial(self.play_around, dead=suspects), trc("button", "Mark stays")),
        )

    def _keep_pyramids(self) -> None:
        self._weak |= self._travelled
        self.play_around()


NO_CARDS = tr("The printed cards stay in the box")
_SPIN_DEGREES = 720
_SQUARE_DEGREES = 12
_AT_REST_MS = 800
_NO_LANDING_MS = 1500


class Centring(BoardStep):
    """Guides the hole to the middle, where a brisk spin cannot throw a pyramid into it."""

    previous = Stage.FILL
    rest_ms = 0

    def __init__(self, ui: Ui, session: Session) -> None:
        super().__init__(ui, session)
        assert self.plan.hole is not None
        self._hole = self.plan.hole
        has_moved = self.pyramids >> self._hole & 1
        self._unseen = 0 if has_moved else self.gaps & ~(1 << self._hole)  # weak magnets

    def judge(self) -> None:
        self._unseen &= self.gaps
        self._follow_hole(set(cells_in(self.gaps & ~self._unseen)))
        if self._is_there and not self.waits and self.gaps & ~self._unseen == 1 << self._hole:
            self.go_to(Stage.SPIN, hole=self._hole)

    @property
    def _is_there(self) -> bool:
        return self._hole in self.plan.starting_cells(self.bad)

    def _follow_hole(self, empty: set[Cell]) -> None:
        hole = self._hole
        others = empty - {hole}
        is_under_way = len(others) == 1 and others <= set(NEIGHBOURS[hole])
        if len(empty) == 1:
            (self._hole,) = empty
        elif not empty and self.pyramids >> hole & 1:
            blind = [cell for cell in NEIGHBOURS[hole] if (self.bad | self._unseen) >> cell & 1]
            self._hole = next((cell for cell in (*self._way()[:1], *blind) if cell in blind), hole)
        elif is_under_way and self.clock.waited_until(self.board.changed_at + _NO_LANDING_MS):
            self.change(dead=self.plan.dead | 1 << hole)  # its sensor shows no landing
            (self._hole,) = others

    @property
    def _goal(self) -> Cell:
        return min(
            self.plan.starting_cells(self.bad), key=lambda cell: board.distance(self._hole, cell)
        )

    def _way(self) -> Sequence[Cell]:
        hole, goal, faulty = self._hole, self._goal, self.bad | self._unseen
        return (
            route(hole, goal, faulty | mask_of(self.plan.placed))
            or route(hole, goal, faulty)
            or route(hole, goal)
            or ()
        )

    def prompt(self) -> Page:
        hole, goal, angle = self._hole, self._goal, self.board.angle
        if self._is_there and self.waits:
            there = tr("The hole is in the middle")
            go_on = Action(self.stop_waiting, NEXT)
            return Page(self.board_view(there), there, ok=go_on)
        caption = tr("Slide the hole to the middle")
        slide = arrow(next(iter(self._way()), None), hole)
        return Page(
            BoardView(caption, angle, frozenset({hole}), slide, frozenset({goal})),
            sentences(caption, tr("Follow the arrow on the display.")),
            hold_ok=Hold(
                lambda: self.go_to(Stage.SPIN, hole=goal), tr("Is the hole there?"), "pyramid", DONE
            ),
        )


class _Turning(BoardStep):
    """The base of the steps in which the full board is turned."""

    def judge(self) -> None:
        if self.gaps.bit_count() > FEW + 1:
            self.go_to(Stage.FILL)


class Spinning(_Turning):
    """Asks for two full turns of the board."""

    previous = Stage.CENTRE

    def __init__(self, ui: Ui, session: Session) -> None:
        super().__init__(ui, session)
        self._spun = 0.0
        self._degrees = self.board.degrees

    def advance(self) -> None:
        # In steps, so that a jiggle adds up to nothing.
        moved = abs(self.board.degrees - self._degrees)
        if moved >= _SQUARE_DEGREES:
            self._spun += moved
            self._degrees = self.board.degrees
        if self._spun > _SPIN_DEGREES - _SQUARE_DEGREES:
            self._finish()
        else:
            super().advance()

    def _finish(self) -> None:
        self.go_to(Stage.SQUARE, drawn_angle=self.session.rng.choice(QUARTERS))

    def prompt(self) -> Page:
        counted = self.board.has_encoder
        headline = tr("Spin the board!")
        return Page(
            Progress(headline, self._spun / _SPIN_DEGREES, "turn", tr("A few times round")),
            sentences(
                tr("Spin the board a few times round."), None if counted else tr("Then press OK.")
            ),
            tunes.TURN,
            ok=Action(self._finish, trc("button", "Skip") if counted else DONE),
        )


class Straightening(_Turning):
    """Starts the game once the board rests at the quarter nearest to where its spin has ended.

    If that cannot be measured, the players turn it to a quarter that was drawn by lot.
    """

    def __init__(self, ui: Ui, session: Session) -> None:
        super().__init__(ui, session)
        self.previous = Stage.SPIN if self.plan.has_chips else Stage.FILL
        self._since = self.clock.now
        self._has_rested = False

    @property
    def _to_go(self) -> float | None:
        if not (self.board.has_encoder and self.board.has_angle):
            return None
        return (45 - self.board.degrees) % 90 - 45

    @property
    def _is_known_unmeasured(self) -> bool:
        """Whether the board needs no straightening, and no encoder to tell how it stands."""
        was_just_told = self.board.has_angle and not (self.plan.has_chips or self.board.has_encoder)
        return self.board.carries_display or was_just_told

    def advance(self) -> None:
        to_go = self._to_go
        at_rest = self.clock.waited_until(max(self._since, self.board.turned_at) + _AT_REST_MS)
        self._has_rested |= at_rest
        if at_rest and self._is_known_unmeasured:
            self._confirm(round(self.board.angle))
        elif at_rest and to_go is not None and abs(to_go) <= _SQUARE_DEGREES:
            self._deal()
        else:
            super().advance()

    def prompt(self) -> Page:
        to_go, drawn = self._to_go, self.plan.drawn_angle
        if to_go is None and not self._is_known_unmeasured:
            return board_pages.turn_to(drawn, lambda: self._confirm(drawn))
        if to_go is None or not self._has_rested:
            stop = tr("Let it come to rest")
            return Page(Progress(stop, 1, "turn"), stop, tunes.GOOD)
        return Page(
            dial(tr("Set the board straight"), to_go, 45),
            tr("Turn it a little, until it stands straight."),
            ok=Action(lambda: self._confirm(round(self.board.angle)), DONE),
        )

    def _confirm(self, degrees: int) -> None:
        self.session.send(Square(degrees))
        self._deal()

    def _deal(self) -> None:
        """If the spin has moved the hole, the referee guides it back."""
        plan = self.plan
        assert plan.hole is not None
        opening = Notice("pyramid", tr("Let's go!"), NO_CARDS)
        self.voice.say(sentences(NO_CARDS, tr("I draw them for you.")), tunes.NEW_PILE)
        if plan.has_chips:
            self.remember_chips()
        else:
            self.voice.say(IGNORE_CHIPS)
        layout = plan.layout if plan.has_chips else None
        self.session.send(
            StartGame(plan.seats, plan.preset, layout, plan.hole, plan.failed, opening)
        )


class LearningAngle(SetupStep):
    """Stands in for a step while the board's angle is unknown."""

    @property
    def go_back(self) -> Action:
        if self.plan.stage is Stage.COVER:
            return Action(lambda: self.go_to(Stage.LAY_OUT, came_back=True), BACK)
        if self.plan.stage is Stage.FOLLOW:
            # With a chip left to lay, the menu offers to finish the deal.
            last = in_laying_order(self.plan.dealt)[-1:]
            return Action(lambda: self.go_to(Stage.CHOOSE, to_lay=last), BACK)
        return super().go_back

    def page(self) -> Page:
        return board_pages.square_up(self.session.sender(Square()))
