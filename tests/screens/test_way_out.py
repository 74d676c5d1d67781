"""Random presses and moves, after which the players must still be able to start a game."""

from random import Random

import pytest

from pharao_core.referee.lines import Order
from pharao_core.rules.board import CELLS, NEIGHBOURS
from pharao_core.rules.deal import Seat
from pharao_core.session.commands import Press
from pharao_core.ui import views
from pharao_core.ui.buttons import BUTTONS
from tests.harness.builder import Builder
from tests.harness.family import ALERTS, EN, FULL, LAYOUT, MIA, TOM, Family, playing, remembering

SEATS = (Seat("Mia", "cat", hints=3, lives=2), Seat("Kiki", "scarab", "easy"), TOM)


def mid_teaching():
    family = Family(0)
    family.start_teaching()
    return family


def mid_practice():
    family = Family()
    family.press("ok", "ok")
    family.follow_arrows()
    return family


def mid_calibration():
    builder = Builder(0)
    builder.begin_walk()
    builder.walk(46)
    return builder


STARTS = {
    "practice": mid_practice,
    "calibrating": mid_calibration,
    "first menu": lambda: Family(memory=remembering(seats=(MIA, TOM), layout=LAYOUT)),
    "teaching": mid_teaching,
    "play": lambda: playing(
        "hippo:1", "risk poker mirage gift sandstorm", "duck:4 end", seats=SEATS, turning=True
    ),
    "last cards": lambda: playing("", "", "hippo:4 duck:4 end"),
    "stored game": lambda: playing("", "poker risk", seats=SEATS).after_a_power_cut(),
}


def fidget(family, rng):
    def slide():
        empty = [cell for cell in CELLS if not family.pyramids >> cell & 1]
        if empty:
            hole = rng.choice(empty)
            family.lift(rng.choice(NEIGHBOURS[hole]), ms=80)
            family.put(hole, ms=rng.choice([50, 700]))

    def elsewhere():
        family.table.command(rng.choice([Order.UNDO, Order.PAUSE, Order.TURNED, Order.HINT]))

    weights = {
        lambda: family.press(rng.choice(("prev", "next", "ok", "ok", "back"))): 40,
        lambda: family.hold(rng.choice(("ok", "ok", "back"))): 6,
        lambda: family.companion.handle(Press(rng.choice(BUTTONS), rng.random() < 0.5)): 2,
        slide: 20,
        lambda: family.lift(rng.choice(CELLS)): 1,
        lambda: family.put(rng.choice(CELLS)): 6,
        lambda: family.put(*CELLS) or family.lift(rng.choice(CELLS)): 1,
        lambda: family.turn(rng.choice([-90, 45, 180])): 4,
        lambda: family.wait(rng.choice([2000, 9000])): 6,
        family.table.lose_link: 1,
        lambda: family.table.set_encoder(rng.random() < 0.5): 1,
        lambda: family.companion.report(rng.choice(ALERTS)): 1,
        elsewhere: 1,
    }
    rng.choices(list(weights), list(weights.values()))[0]()
    family.settle()


def title(view):
    return EN(view.title) if isinstance(view, views.Menu | views.Standings) and view.title else None


def find_the_first_menu(family):
    """With buttons alone: back, except where the display plainly offers the way."""
    for _ in range(80):
        if title(family.view) == "Pharao":
            return
        if title(family.view) == "Pause":
            family.pick("Give up the game")
        elif title(family.view) == "Final ranking":
            while title(family.view) != "Pharao":
                family.press("ok")
        else:
            family.press("back")
    pytest.fail(f"no way out of: {family.shows}")


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("start", STARTS)
def test_no_screen_is_without_a_way_out(start, seed):
    family, rng = STARTS[start](), Random(seed)
    for _ in range(rng.randrange(30, 150)):
        fidget(family, rng)
    for button in BUTTONS:
        family.companion.handle(Press(button, False))
    family.wait(25_000)
    find_the_first_menu(family)
    family.pyramids = FULL
    family.scan()
    family.seat_two()
    assert family.shows.startswith("The treasure chips")
