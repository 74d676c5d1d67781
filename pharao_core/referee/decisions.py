"""The referee's decisions about the hole, as `pharao replay --explain` prints them."""

from collections.abc import Callable
from enum import StrEnum
from typing import NamedTuple

from pharao_core.referee.costs import Charge
from pharao_core.referee.hypotheses import Weighing
from pharao_core.rules.board import Cell, cell_name

_MAX_RIVALS = 4


class Outcome(StrEnum):
    FOLLOWS = "follows"
    WAITS = "waits"
    ASKS = "asks"
    DISMISSES = "dismisses"


class Rival(NamedTuple):
    """One explanation: the hole's way, and all that it pays for."""

    way: tuple[tuple[Cell, bool], ...]  # each cell, and whether a slide led there
    charges: tuple[Charge, ...]

    @property
    def cost(self) -> int:
        return sum(cost.price for cost, _ in self.charges)

    @property
    def words(self) -> str:
        steps = (cell_name(cell) + ("" if slid else " (no slide)") for cell, slid in self.way)
        return " ".join(steps) or "stays"


class Decision(NamedTuple):
    """What the referee did about the hole at `t`, why, and the explanations it had, best first."""

    t: float
    hole: Cell
    outcome: Outcome
    cell: Cell | None  # where it follows the hole to, or may
    reason: str
    rivals: tuple[Rival, ...]


class Explainer:
    """Hands on each decision that differs from the one before."""

    def __init__(self, listener: Callable[[Decision], object]) -> None:
        self._listener = listener
        self._last: tuple[Outcome, Cell | None, str] | None = None

    def note(self, weighing: Weighing, outcome: Outcome, cell: Cell | None, reason: str) -> None:
        last = self._last
        is_decided = outcome in (Outcome.FOLLOWS, Outcome.DISMISSES)
        self._last = None if is_decided else (outcome, cell, reason)
        if (outcome, cell, reason) == last or (outcome is Outcome.DISMISSES and last is None):
            return
        rivals = tuple(
            Rival(each.way, tuple(c for c in weighing.charges(each) if c.cost.price))
            for each in weighing.hypotheses[:_MAX_RIVALS]
        )
        t, hole = weighing.moment.now, weighing.origin.cell
        self._listener(Decision(t, hole, outcome, cell, reason, rivals))


def decision_text(decision: Decision) -> str:
    to = "" if decision.cell is None else f" to {cell_name(decision.cell)}"
    hole = f"the hole on {cell_name(decision.hole)}{to}"
    lines = [f"[{decision.t / 1000:.3f} s] {hole}: {decision.outcome} ({decision.reason})"]
    for rival in decision.rivals:
        named = (f"{cell_name(cell)} {cost.words} {cost.price}" for cost, cell in rival.charges)
        lines.append(f"{rival.cost:6}  {rival.words}: {', '.join(named) or 'nothing to explain'}")
    return "\n".join(lines)


def decision_json(decision: Decision) -> dict[str, object]:
    return {
        "t": decision.t,
        "event": "decision",
        "hole": cell_name(decision.hole),
        "outcome": decision.outcome.value,
        "cell": None if decision.cell is None else cell_name(decision.cell),
        "reason": decision.reason,
        "rivals": [
            {
                "way": rival.words,
                "cost": rival.cost,
                "costs": [
                    {"name": cost.words, "cell": cell_name(cell), "cost": cost.price}
                    for cost, cell in rival.charges
                ],
            }
            for rival in decision.rivals
        ],
    }
