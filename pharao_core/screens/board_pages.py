"""Pages about the board that the set-up, the practice round and play all use."""

from collections.abc import Callable, Sequence

from pharao_core.i18n.text import Text, sentences, tr
from pharao_core.inspection.troubles import NO_SIGNAL
from pharao_core.narration import tunes
from pharao_core.rules.board import CELLS, NEIGHBOURS, Cell
from pharao_core.screens.menu import Leafing
from pharao_core.session.session import Board
from pharao_core.ui import views
from pharao_core.ui.page import CHOOSE, DONE, Action, Page, Ui
from pharao_core.ui.views import BoardView, Notice

WHERE_IS_THE_HOLE = tr("Where is the hole?")
BAD_MAGNET = tr("This pyramid's magnet is weak.")
TURN_IS_DONE = tr("Is the board turned?")
_DEGREE_STEP = 5
FEW = 6  # at most this many cells can be marked as failed at once
_MOST_MARKED = 12  # the cells to choose from are marked if there are no more than this
_CORNER_TO = {
    0: tr("Marked corner to the front left"),
    90: tr("Marked corner to the back left"),
    180: tr("Marked corner to the back right"),
    270: tr("Marked corner to the front right"),
}


def turn_to(degrees: int, confirm: Callable[[], object]) -> Page:
    """Asks for a quarter mark by a picture, since no dial can follow the board."""
    where = _CORNER_TO[degrees]
    say = sentences(tr("Turn the board as the picture shows."), where, tr("Then press OK."))
    return Page(BoardView(where, degrees), say, tunes.TURN, ok=Action(confirm, DONE))


def square_up(confirm: Callable[[], object]) -> Page:
    say = tr(
        "Turn the board until its marked corner points at the display: front left. Then press OK."
    )
    view = BoardView(tr("Marked corner to the display"), 0)
    return Page(view, say, tunes.TURN, ok=Action(confirm, DONE))


def arrow(source: Cell | None, hole: Cell) -> tuple[Cell, Cell] | None:
    return (source, hole) if source is not None and source in NEIGHBOURS[hole] else None


def dial(headline: Text, to_go: float, total: float, detail: Text | None = None) -> views.Dial:
    """`to_go` is positive clockwise."""
    left = round(abs(to_go) / _DEGREE_STEP) * _DEGREE_STEP
    return views.Dial(headline, left, max(total, left), to_go > 0, detail)


def link_down() -> Page:
    return Page.aloud(Notice("unplugged", NO_SIGNAL.headline, NO_SIGNAL.advice), tunes.WRONG)


def all_cells_from(likely: Sequence[Cell]) -> tuple[Cell, ...]:
    """The likely cells first. The hole may be on any other, if sensors have failed."""
    return tuple(dict.fromkeys((*likely, *CELLS)))


class CellChoice(Leafing):
    """A picture of the board, on which prev and next move a cursor over some cells."""

    def __init__(
        self,
        ui: Ui,
        board: Board,
        caption: Text,
        cells: Sequence[Cell],
        chosen: Callable[[Cell], object],
        holes: frozenset[Cell] = frozenset(),
    ) -> None:
        super().__init__(ui)
        self.board = board
        self._caption = caption
        self._cells = cells
        self._chosen = chosen
        self._holes = holes

    def point_at(self, cell: Cell) -> None:
        if cell in self._cells:
            self._index = self._cells.index(cell)

    def page(self) -> Page:
        cell = self._cells[self._index % len(self._cells)]
        marked = frozenset(self._cells if len(self._cells) <= _MOST_MARKED else ())
        return Page(
            BoardView(self._caption, self.board.angle, self._holes, marked=marked, cursor=cell),
            sentences(self._caption, tr("Choose with the buttons.")),
            move=self._move,
            ok=Action(lambda: self._choose(cell), CHOOSE),
            back=self.go_back,
        )

    def _choose(self, cell: Cell) -> None:
        if self.ui.top is self:
            self.ui.pop()
        self._chosen(cell)
