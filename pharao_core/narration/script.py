"""The Pharaoh's lines, and all else that can be said in play, for a voice to have ready."""

import tomllib
from collections.abc import Iterator, Sequence
from importlib import resources
from itertools import product

from pharao_core.i18n.names import award, spoken_points
from pharao_core.i18n.text import Argument, Message, Text, TreasureName, tr
from pharao_core.narration.events import outcome, tell, uncovered
from pharao_core.narration.tasks import FOLLOW_THE_ARROW, USE_THE_BUTTONS, full_turn, task
from pharao_core.records import replace
from pharao_core.rules.cards import TREASURES, EventCard
from pharao_core.rules.deal import PRESETS
from pharao_core.rules.events import CardDrawn
from pharao_core.rules.steps import Question, Search, Topic

_FILE = resources.files("pharao_core.narration") / "pharaoh.toml"
SAYINGS: dict[str, list[str]] = tomllib.loads(_FILE.read_text("utf-8"))


def saying(key: str, **fields: Argument) -> tuple[Message, ...]:
    return tuple(Message(line, tuple(fields.items()), "Pharaoh") for line in SAYINGS[key])


_USUAL_POINTS = (1, 2, 3, 4)
_USUAL_LIVES = (3, 4)
_FREQUENT = ("quarter_turn", "found", "missed")
_WITH_RARE_NUMBERS = ("team_rule", "best_so_far", "recall_games", "recall_finds")


def every_line(players: Sequence[str]) -> Iterator[Text]:
    """The lines for those players, the most frequent first; for none, the lines without names.

    Left out are scores, rare cases such as a skipped card, and menus, corrections and recovery.
    """
    treasures = [TreasureName(treasure) for treasure in TREASURES]
    values: dict[str, Sequence[Argument]] = {
        **dict.fromkeys(("player", "giver", "taker"), players),
        "treasure": treasures,
        "points": [spoken_points(points) for points in _USUAL_POINTS],
        "lives": _USUAL_LIVES,
    }
    for player in players:
        yield from (task(Search(player, sought), False) for sought in (*TREASURES, None))
    yield from map(uncovered, (*TREASURES, None))
    yield from map(award, _USUAL_POINTS)
    for key in dict.fromkeys((*_FREQUENT, *SAYINGS)):
        for line in () if key in _WITH_RARE_NUMBERS else saying(key):
            fields = [name for name in values if f"{{{name}" in line.id]
            for chosen in product(*(values[name] for name in fields)):
                if len(set(chosen)) == len(chosen):  # Nobody gives to themselves.
                    yield replace(line, args=tuple(zip(fields, chosen, strict=True)))
    for goal in filter(None, (preset.options.pharaoh_goal for preset in PRESETS.values())):
        yield from saying("team_rule", points=spoken_points(goal))
    for degrees, turner in product((90, 180), (None, *players)):
        yield full_turn(degrees, has_encoder=False, player=turner)
    yield from (FOLLOW_THE_ARROW, USE_THE_BUTTONS)
    yield from treasures
    yield from (tr("Pile {pile}", pile=pile) for pile in (2, 3))
    yield from (tr("Now come the event cards!"), tr("One miss and you are out!"))
    yield tr("The game is over.")
    for player in players:
        yield from filter(None, (tell(CardDrawn(player, 2, card)).text for card in EventCard))
        yield outcome(None, (player,))
        for topic, other in product(Topic, players):
            yield task(Question(player, topic, (), other), by_computer=False)
