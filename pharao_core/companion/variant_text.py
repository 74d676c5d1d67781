"""Plain sentences for what differs between the variants."""

from pharao_core.i18n.text import Listed, Text, TreasureName, sentences, spoken_points, tr, trn
from pharao_core.referee.events import Event
from pharao_core.rules import events
from pharao_core.rules.position import Position
from pharao_core.rules.steps import Search
from pharao_core.rules.tally import SoloTally, Tally, TeamTally
from pharao_core.rules.variants import MissCost

DISCOVERY = tr("A discovery!")
DISCOVERIES_ARE_FREE = tr("A treasure is free the first time it shows.")
IN_A_ROW = tr("Three in a row!")


def variant_sentence(event: Event) -> Text | None:
    match event:
        case events.Missed(_, str(treasure), discovery=True):
            return sentences(
                DISCOVERY, tr("That was {treasure:the}.", treasure=TreasureName(treasure))
            )
        case events.PharaohGained(points):
            return tr("The Pharaoh gets {points}.", points=spoken_points(points))
        case events.PharaohLost(points):
            return sentences(
                IN_A_ROW, tr("The Pharaoh loses {points}.", points=spoken_points(points))
            )
        case events.LifeGained(player):
            return sentences(IN_A_ROW, tr("{player} gets a life back.", player=player))
        case events.GameOver(_, winners, tally) if tally:
            return sentences(outcome(tally, winners), standing(tally))
    return None


def outcome(tally: Tally | None, winners: tuple[str, ...]) -> Text:
    """How any game has ended, in a few words."""
    match tally:
        case TeamTally(is_won=True):
            return tr("The team wins!")
        case TeamTally(is_lost=True):
            return tr("The Pharaoh wins!")
        case SoloTally(is_won=True):
            return tr("All found!")
        case SoloTally():
            return tr("The run is over")
    if not winners:
        return tr("Nobody wins")
    return trn("{players} wins!", "{players} win!", len(winners), players=Listed(winners))


def miss_warning(position: Position) -> Text | None:
    """What a miss would cost now, if anything."""
    cost = _cost_of_a_miss(position)
    may_discover = position.tally and len(position.uncovered) < len(position.chips)
    return sentences(cost, DISCOVERIES_ARE_FREE) if cost and may_discover else cost


def _cost_of_a_miss(position: Position) -> Text | None:
    match position.miss_cost, position.step:
        case MissCost.POINTS, Search(stake=stake) if stake:
            return tr("A miss gives the Pharaoh {points}.", points=spoken_points(stake.points))
        case MissCost.LIFE, Search(player) if position.players[player].lives > 1:
            return tr("A miss costs a life!")
        case MissCost.LIFE, _:
            return tr("One miss and you are out!")
    return None


def standing(tally: Tally) -> Text:
    if isinstance(tally, SoloTally):
        return tr("{points} of {goal} points", points=tally.points, goal=tally.goal)
    return sentences(
        tr("The team has {points} of {goal}.", points=tally.points, goal=tally.goal),
        tr("The Pharaoh has {points} of {goal}.", points=tally.pharaoh, goal=tally.pharaoh_goal),
    )
