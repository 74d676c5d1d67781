"""The 8 by 6 cells. A cell is a small integer (a1 = 0, h1 = 7, h6 = 47), a set of them a mask."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator

from pharao_core.rules.errors import BadDeal

Cell = int
Mask = int

COLUMNS = 8
ROWS = 6
CELLS = range(COLUMNS * ROWS)
ALL_CELLS: Mask = (1 << len(CELLS)) - 1

_NAMES = tuple(f"{column}{row}" for row in range(1, ROWS + 1) for column in "abcdefgh")
_BY_NAME = {name: cell for cell, name in enumerate(_NAMES)}


def cell_name(cell: Cell) -> str:
    return _NAMES[cell]


def parse_cell(name: object) -> Cell:
    if isinstance(name, str) and (cell := _BY_NAME.get(name.strip().lower())) is not None:
        return cell
    raise BadDeal(f"{name!r:.40} is not a cell; cells run from a1 to h6")


def mask_of(cells: Iterable[Cell]) -> Mask:
    mask = 0
    for cell in cells:
        mask |= 1 << cell
    return mask


def cells_in(mask: Mask) -> Iterator[Cell]:
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest


def cell_names(mask: Mask) -> list[str]:
    return [cell_name(cell) for cell in cells_in(mask)]


def parse_cells(names: object) -> Mask:
    if not isinstance(names, list | tuple):
        raise BadDeal(f'must be a list of cells, as in ["e3", "f4"], not {names!r:.40}')
    return mask_of(map(parse_cell, names))


def distance(one: Cell, other: Cell) -> int:
    """The fewest slides that take the hole from one cell to the other."""
    return abs(one % COLUMNS - other % COLUMNS) + abs(one // COLUMNS - other // COLUMNS)


def block_of(cell: Cell) -> int:
    """Which of the twelve 2x2 blocks the cell lies in."""
    return cell // COLUMNS // 2 * (COLUMNS // 2) + cell % COLUMNS // 2


NEIGHBOURS = tuple(tuple(near for near in CELLS if distance(cell, near) == 1) for cell in CELLS)
CENTRAL_CELLS = tuple(map(parse_cell, ("d3", "e3", "d4", "e4")))


def line(start: Cell, end: Cell) -> tuple[Cell, ...]:
    """The cells after `start` up to `end`; none unless they share a row or column."""
    if start // COLUMNS == end // COLUMNS:
        step = 1
    elif start % COLUMNS == end % COLUMNS:
        step = COLUMNS
    else:
        return ()
    if end < start:
        step = -step
    return tuple(range(start + step, end + step, step))


def route(start: Cell, goal: Cell, avoid: Mask = 0) -> list[Cell] | None:
    """A shortest way for the hole, without `start`, that enters no avoided cell but the goal."""
    towards_goal = {goal: goal}
    frontier = deque([goal])
    while frontier and start not in towards_goal:
        cell = frontier.popleft()
        for near in NEIGHBOURS[cell]:
            if near not in towards_goal and (near == start or not avoid >> near & 1):
                towards_goal[near] = cell
                frontier.append(near)
    if start not in towards_goal:
        return None
    cells = []
    while start != goal:
        start = towards_goal[start]
        cells.append(start)
    return cells


def board_lines(symbol: Callable[[Cell], str], gap: str = " ") -> list[str]:
    """The board as text, with a1 at the bottom left. `gap` follows each row's number."""
    rows = [
        f"  {row + 1}{gap}" + " ".join(symbol(row * COLUMNS + n) for n in range(COLUMNS))
        for row in reversed(range(ROWS))
    ]
    return [*rows, f"   {gap}a b c d e f g h"]
