"""How the table stands, for whoever shows it. Nothing here depends on a covered chip."""

from dataclasses import dataclass

from pharao_core.referee.anomalies import Anomalies
from pharao_core.rules.board import Cell, Mask, distance, route

_MAX_DETOUR = 4


@dataclass(frozen=True)
class Status:
    """The board, the hole and the disc at one moment."""

    link_up: bool
    paused: bool
    counting: bool  # a slide begun now would count
    hole: Cell  # where it really is
    restore_next: Cell | None  # while restoring: the pyramid to slide into the hole next
    expected: Cell | None  # the pyramid that the computer player wants slid next
    anomalies: Anomalies
    hole_choices: tuple[
        Cell, ...
    ]  # the cells that `choose` would take as the hole's place, best first
    degrees: float | None  # clockwise from square; None while unknown
    turn_left: float | None  # while a turn is owed: degrees to go, positive clockwise
    turn_back: float | None  # while the board is turned out of turn: the way back
    mark: int | None = None  # the angle at which the game has the board, if that is known


def next_slide_back(hole: Cell, goal: Cell, exposed: Mask) -> Cell | None:
    """Keeps to cells that have been open before, where that is not much longer, so that restoring
    shows as few new chips as it can."""
    way = route(hole, goal, avoid=~exposed)
    if way is None or len(way) > distance(hole, goal) + _MAX_DETOUR:
        way = route(hole, goal)
    return way[0] if way else None
