"""When the remembered layout is no longer to be trusted. Nothing else forgets it."""

from pharao_core.companion.context import Context
from pharao_core.companion.game_plan import Stage
from pharao_core.rules.board import ALL_CELLS, mask_of

_CHIPS_ARE_HANDLED = (Stage.LAY_OUT, Stage.COVER, Stage.DEAL, Stage.FOLLOW)
_AT_REST_MS = 500  # a sleeve or a bump is over by then
_ASKEW = 3  # so many cells may read empty on a board that nobody is clearing


def forget_if_uncovered(context: Context, was_watching: bool = True) -> None:
    """Chips that have lain open may have been moved, and "Same chips" would give false misses."""
    layout = context.preferences.layout
    if layout and not context.game_is_on and _may_have_moved(context, was_watching):
        context.remember(layout=None)


def _may_have_moved(context: Context, was_watching: bool) -> bool:
    preferences, occupied = context.preferences, context.table.occupied
    plan, chips = preferences.plan, mask_of((preferences.layout or {}).values())
    stage = plan.stage if plan else None
    if stage in _CHIPS_ARE_HANDLED:
        return True
    if plan and stage is Stage.SWAP:
        if occupied is None or not was_watching:
            return True
        return bool(mask_of(plan.to_lay) & (~occupied | plan.stuck & ~preferences.stuck_cells))
    if occupied is None or (plan and plan.placed):  # Those have just been laid, to be covered.
        return False
    gaps = ALL_CELLS & ~occupied & ~context.table.bad_cells & ~preferences.bad_cells
    is_open = gaps & chips and gaps.bit_count() > (1 if stage is Stage.CLEAR else _ASKEW)
    return bool(is_open) and context.is_past(context.board_changed_at + _AT_REST_MS)
