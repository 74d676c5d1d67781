"""Walks through every screen, and keeps one view of each kind to be looked at."""

from msgspec.structs import astuple

from pharao_core.frontends.web.part import WebPart
from pharao_core.i18n.text import Message, Sentences, TreasureName
from pharao_core.records import replace
from pharao_core.referee.lines import Order
from pharao_core.rules.board import CELLS, parse_cell
from pharao_core.rules.deal import PRESETS, Options, Seat
from pharao_core.service.parts.sound import SpeakerPart
from pharao_core.service.parts.store import Writer
from pharao_core.session.commands import GiveOrder, SetWebAddress, ShowPairingCode
from pharao_core.settings.calibration import Calibration
from pharao_core.ui import views
from tests.harness.builder import SWAPPED, Builder
from tests.harness.family import (
    ALERTS,
    FULL,
    HOLE,
    LAYOUT,
    MIA,
    TOM,
    UNTIL_ASKED,
    Family,
    playing,
    remembering,
)
from tests.harness.situations import (
    WALLED_IN,
    no_chips,
    same_chips,
    teaching,
    visit,
    with_a_weak_magnet,
)

LONG = Seat("Ännchen-Sophie", "crocodile", hints=3, lives=2)


def leaf_through(family, then=None):
    family.press(*["next"] * family.view.count)
    if then:
        family.pick(then)


def starting():
    preferences = remembering(names=("Jürgen",), seats=(MIA, TOM), layout=LAYOUT)
    family = Family(memory=preferences, wins={"Mia": 3, "Oma": 1}, house_deck=PRESETS["classic"])
    family.send(SetWebAddress("pharao.local:8080"))
    for item in ("Table of wins", "Volume", "Phone", "Switch off"):
        family.pick(item)
        family.press("back")
    for item in ("New game", "2 players", "Sobek", "My own name"):
        leaf_through(family, item)
    family.spell("A")
    family.pick("Bastet", "My own name")
    family.spell("A")
    family.press("back", "back", "back")
    for item in ("Clever computer", "Classic", "Draw lots", "A", "A", "A", "A", "Let's go!", None):
        leaf_through(family, item)
    family.send(ShowPairingCode("123 456"))
    family.wait(100)
    family.press("ok")
    for fault in ALERTS:
        family.companion.report(fault)
    family.read_notices()
    yield family


def setting_up():
    family = Family()
    family.seat_two()
    family.pick("Deal the chips")
    family.lift(*CELLS[2:])
    family.lift(*CELLS)
    family.press("ok")
    family.put(family.lay_dealt_chips()["candlestick"] ^ 1)
    yield family
    family = Family(memory=remembering(seats=(MIA, TOM), layout=LAYOUT), encoder=False)
    family.pick("Pace", "Quick start", "5 players", "Swap a few chips")
    family.press("ok")
    family.swap_chips({}, 1)
    family.press("back", "ok")
    family.swap_chips({}, 3)
    family.press("ok")
    yield family
    family = teaching()
    family.press("ok")
    family.hold("ok")
    family.press("back", "back")
    family.put("h6", "h5")
    family.lift("h6", "h5")
    for cell in WALLED_IN.values():
        family.put(cell)
        while "one block" in family.shows:
            family.press("ok")
    family.lift("c1")
    family.put("c1")
    family.press("ok")
    family.put(*CELLS)
    family.lift("b4")
    family.follow_arrows()
    family.turn(840)
    family.wait(1000)
    family.press("back", "back", "back", "back")
    yield family
    family = same_chips(FULL & ~(1 << parse_cell("h6")))
    family.press("ok")
    family.point_at(HOLE)
    family.lift("h1")
    family.put("h6")
    yield family


def with_no_chips():
    family = no_chips((TOM, replace(MIA, helped=True)))
    for _ in range(3):
        position = family.position
        family.uncover(next(t for t in LAYOUT if t not in (position.visible, position.step.sought)))
        family.read_notices()
    yield family


def practising():
    family = Family(0)
    family.pick("Practice")
    family.fill()
    family.practise({})
    yield family


def a_game():
    deck = ("candlestick:1 hippo:2", "sandstorm gift risk mirage poker", "duck:4 end")
    family = playing(*deck, seats=(LONG, TOM, MIA), turning=True)
    family.slide("e3")
    family.play_a_step()
    family.play_a_step()
    family.wait(2000)
    family.play_a_step()
    while family.position.pile < 3:
        family.play_a_step()
    for treasure in ("dog", "glasses", "dog", "duck"):
        family.read_notices()
        family.uncover(treasure)
    family.play_to_the_end()
    family.leave_the_ranking()
    family.pick("Albums", "Tom")
    family.press(*["next"] * 9)
    yield family
    family = playing("", "mirage risk duck:3", seats=(Seat("Kiki", "scarab", "easy"), MIA))
    family.read_notices()
    family.wait(3000)
    family.turn(15)
    # What a computer wants is no matter for a picture.
    strip = views.Strip(views.PlayerBadge("Kiki", "scarab", computer=True), TreasureName("dog"))
    family.seen = [
        (
            at,
            replace(view, slide=view.slide and (HOLE + 1, HOLE), strip=strip)
            if hasattr(view, "slide")
            else view,
        )
        for at, view in family.seen
    ]
    yield family
    family = playing("hippo:1", "risk")
    family.table.command(Order.PAUSE)
    family.read_notices()
    yield family
    family = playing("hippo:1 glasses:1 dog:1", "risk", seats=(MIA, TOM, LONG))
    for _ in range(5):
        family.play_a_step()
    family.uncover("hippo")
    family.read_notices()
    yield family


def pausing():
    family = playing("duck:1 hippo:1", seats=(MIA, LONG), turning=True)
    family.slide("e3")
    family.uncover("duck")
    family.press("back")
    leaf_through(family, "Scores and cards")
    family.press("next", "next", "back")
    family.pick("The board is turned")
    family.menu("You peeked!")
    family.read_notices()
    family.menu("Take a hint")
    family.read_notices()
    family.menu("See the hint")
    family.read_notices()
    for _ in range(2):
        family.menu("Sit out", "Mia")
        family.read_notices()
    family.menu("Wrong chip", "candlestick")
    family.point_at("c1")
    family.read_notices()
    family.menu("Line up the board")
    family.press("ok")
    family.menu("End now")
    family.read_notices()
    yield family
    family = playing("duck:1").after_a_power_cut()
    leaf_through(family, "Continue")
    yield family
    family = playing("hippo:1 glasses:2 duck:1", turning=True)
    family.play_a_step()
    family.play_a_step()
    family = family.after_a_power_cut()
    family.press("ok", "ok")
    family.turn(90)
    family.play_to_the_end()
    family.press("ok")
    yield family


def recovering():
    family = playing("duck:1")
    family.hold("back")
    family.read_notices()
    family.lift("h6")
    family.put("h6")
    family.read_notices()
    family.lift("d4", ms=UNTIL_ASKED)
    family.press("next", "next", "back", "ok", "back")
    family.leaf_to("Unseen slide")
    family.press("back")
    family.put("d4")
    family.turn(90)
    family.wait(15_000)
    family.slide("e3", "f3", "g3")
    for _ in range(2):
        family.read_notices()
        family.press("ok")
        family.hold("ok")
        family.slide("f3")
    family.read_notices()
    family.hold("back")
    family.read_notices()
    family.table.lose_link()
    family.wait(100)
    yield family
    family = playing("duck:1")
    family.stuck = 1 << parse_cell("d4")
    family.slide("d4")
    family.wait(1600)
    yield family
    yield with_a_weak_magnet()
    family = playing("duck:1")
    family.dead = 1 << parse_cell("d4")
    family.lift(ms=UNTIL_ASKED)
    family.press("next")
    for cell in ("d4", "d5"):
        family.slide(cell)
        family.wait(3000)
    family.press("ok")
    yield family
    family = playing("duck:1")
    family.slide("d4")
    family.pyramids ^= 1 << parse_cell("d4") | 1 << parse_cell("f4")
    family = family.after_a_power_cut()
    family.wait(9000)
    yield family
    family = playing("duck:1")
    family.lift(*CELLS, ms=2000)
    family.put(*(cell for cell in CELLS if cell != parse_cell("e4")), ms=2000)
    family.press("ok")
    yield family
    family = playing("duck:1")
    family.lift("d4", "c4", "d2")
    family.lift("e3", "e4", ms=2000)
    family.put("d3", "e3", "d4", "c4", "d2")
    yield family


def variants():
    for last in ("parrot", "glasses"):  # won, and lost
        team = Options(0, variant="team", pharaoh_goal=4)
        family = playing("glasses:1 hippo:3 duck:1 mummy:2 parrot:4", options=team)
        visit(family, f"hippo glasses glasses hippo duck mummy {last}")
        family.leave_the_ranking()
        yield family
    solo = Options(0, variant="solo")
    family = playing(
        "glasses:4 hippo:1", seats=[LONG], options=solo, bests={LONG.name: 3, "Oma": 31}
    )
    visit(family, "glasses glasses")
    family.send(GiveOrder(Order.END))
    family.read_notices()
    family.leave_the_ranking()
    family.pick("Best solo runs")
    yield family


def checking():
    builder = Builder(FULL & ~(1 << parse_cell("f5")), counts_per_turn=-144)
    builder.fail(SpeakerPart, WebPart, Writer)
    builder.host_faults += ["Power", "UART"]
    builder.pick("Hardware")
    leaf_through(builder, "Self-test")
    builder.wait(1100)
    builder.press("prev", "ok", "next", "next")
    builder.turn(90)
    builder.press("ok")
    builder.results()
    builder.press("back")
    builder.pick("Sensors")
    builder.lift("c2")
    builder.press("back")
    builder.pick("Version")
    yield builder


def calibrating():
    builder = Builder(wiring=SWAPPED, calibration=Calibration(origin="lost"))
    builder.pick("Hardware", "Calibrate")
    builder.press("ok")
    builder.wait(1100)
    builder.press("ok")
    builder.dead = 1 << parse_cell("f5")
    builder.clear()
    builder.walk(12)
    builder.move_to("a1")
    builder.put("h6")
    builder.press("ok", "ok")
    builder.walk()
    builder.press("ok", "ok", "ok")
    builder.turn_the_disc()
    builder.press("ok")
    yield builder


TOURS = {
    tour.__name__: tour
    for tour in (
        starting,
        setting_up,
        with_no_chips,
        a_game,
        pausing,
        recovering,
        checking,
        calibrating,
        practising,
        variants,
    )
}


def kind_of(view):
    """Views that differ only in names, treasures and numbers are of one kind."""
    if isinstance(view, views.Progress) and view.detail is None and view.hints is None:
        return "a long press"
    texts = [value for value in astuple(view) if isinstance(value, Message)]
    wording = tuple(text.id for text in texts if text.context != "character")
    return (
        type(view),
        wording,
        view.strip is None,
        isinstance(view, views.BoardView)
        and isinstance(view.caption, Sentences)
        and view.caption.parts[-1],
        type(getattr(view, "tally", None)),
        isinstance(view, views.Race) and view.lives is None,
        isinstance(view, views.Hand) and bool(view.cards),
    )


def views_of(tour):
    kinds = {}
    for family in TOURS[tour]():
        for _, view in family.seen:
            kinds.setdefault(kind_of(view), view)
    return kinds
