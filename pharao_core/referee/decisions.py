"""The referee's decisions about the hole, as `pharao replay --explain` prints them."""

from collections.abc import Callable
from enum import StrEnum
from typing import Any, NamedTuple

from pharao_core.referee.hypotheses import Hypothesis, Weighing
from pharao_core.rules.board import Cell, cell_name

_MAX_RIVALS = 4


class Outcome(StrEnum):
    FOLLOWS = "follows"
    WAITS = "waits"
    ASKS = "asks"
    DISMISSES = "dismisses"


class Decision(NamedTuple):
    """What the referee did about the hole at `t`, why, and the explanations it had, best first."""

    t: float
    hole: Cell
    outcome: Outcome
    cell: Cell | None  # where it follows the hole to, or may
    reason: str
    rivals: list[Hypothesis]


class Explainer:
    """Hands on each decision that differs from the one before, if anybody listens."""

    def __init__(self, listener: Callable[[Decision], object] | None) -> None:
        self._listener = listener
        self._last: tuple[Outcome, Cell | None, str] | None = None

    def note(self, weighing: Weighing, outcome: Outcome, about: Hypothesis, reason: str) -> None:
        if self._listener is None:
            return
        last, cell = self._last, about.way[0][0] if about.way else None
        is_decided = outcome in (Outcome.FOLLOWS, Outcome.DISMISSES)
        self._last = None if is_decided else (outcome, cell, reason)
        if (outcome, cell, reason) == last or (outcome is Outcome.DISMISSES and last is None):
            return
        rivals = weighing.hypotheses[:_MAX_RIVALS]
        t, hole = weighing.moment.now, weighing.origin.cell
        self._listener(Decision(t, hole, outcome, cell, reason, rivals))


def decision_json(decision: Decision) -> dict[str, Any]:
    return {
        "t": decision.t,
        "event": "decision",
        "hole": cell_name(decision.hole),
        "outcome": decision.outcome.value,
        "cell": None if decision.cell is None else cell_name(decision.cell),
        "reason": decision.reason,
        "rivals": [_rival_json(rival) for rival in decision.rivals],
    }


def _rival_json(rival: Hypothesis) -> dict[str, object]:
    steps = (cell_name(cell) + ("" if slid else " (no slide)") for cell, slid in rival.way)
    costs = [
        {"name": cost.words, "cell": cell_name(cell), "cost": cost.price}
        for cost, cell in rival.charges
        if cost.price
    ]
    return {"way": " ".join(steps) or "stays", "cost": rival.cost, "costs": costs}


def decision_text(decision: Decision) -> str:
    to = "" if decision.cell is None else f" to {cell_name(decision.cell)}"
    hole = f"the hole on {cell_name(decision.hole)}{to}"
    lines = [f"[{decision.t / 1000:.3f} s] {hole}: {decision.outcome} ({decision.reason})"]
    for rival in decision_json(decision)["rivals"]:
        paid = ", ".join("{cell} {name} {cost}".format(**each) for each in rival["costs"])
        lines.append(f"{rival['cost']:6}  {rival['way']}: {paid or 'nothing to explain'}")
    return "\n".join(lines)
