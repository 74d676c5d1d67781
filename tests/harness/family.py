"""A family at a bare table: hands that move pyramids, the disc and buttons, and eyes and ears.

Whatever comes on the display in any test is checked to fit, in every language.
"""

import json
from copy import deepcopy
from functools import cache
from random import Random
from uuid import uuid4

from pharao_core.app import CALIBRATION_LOST
from pharao_core.frontends.describe import describe
from pharao_core.frontends.oled.layouts import shortened
from pharao_core.frontends.oled.part import DisplayPart
from pharao_core.frontends.web.part import WebPart
from pharao_core.i18n.translator import Translator, languages
from pharao_core.records import replace
from pharao_core.referee.events import Report
from pharao_core.referee.lines import Timers
from pharao_core.referee.table import SavedGame, Table
from pharao_core.rules.board import ALL_CELLS, CELLS, mask_of, parse_cell, route
from pharao_core.rules.cards import TREASURES, parse_deck
from pharao_core.rules.deal import Deal, Options, Seat
from pharao_core.rules.steps import Over, OwedTurn, Question
from pharao_core.screens.companion import Companion
from pharao_core.service.parts.inputs import FLAT_BANK, WEAK_SUPPLY, ButtonsPart, EncoderPart
from pharao_core.service.parts.sound import BuzzerPart
from pharao_core.service.parts.store import GAMES_DAMAGED, Writer
from pharao_core.session.commands import DOUBLE_TAP_MS, Press
from pharao_core.session.installation import Features
from pharao_core.session.memory import Memory
from pharao_core.session.players import Records
from pharao_core.ui import views
from pharao_core.ui.buttons import BUTTONS, HOLD_MS

EN, DE = Translator("en"), Translator("de")
TRANSLATORS = [Translator(language) for language in languages()]
#   6  . . . . . . . .
#   5  d . s . p . t .     dentures sphinx pram trumpet
#   4  . . . . . . . .
#   3  d . g O h . m .     duck glasses (the hole) hippo mummy
#   2  . . . . . . . .
#   1  p . c . c . d .     parrot candlestick computer dog
LAYOUT = dict(zip(TREASURES, (parse_cell(c + r) for r in "135" for c in "aceg"), strict=True))
HOLE = parse_cell("d3")
FULL = ALL_CELLS & ~(1 << HOLE)
MIA, TOM, IDA = Seat("Mia", "cat"), Seat("Tom", "frog"), Seat("Ida", "lion")
COUNTS_PER_DEGREE = 144 / 360
UNTIL_ASKED = Timers().halfway_ms + 100  # about a pyramid that has left beside the hole


ALERTS = (
    DisplayPart.alert,
    BuzzerPart.alert,
    EncoderPart.alert,
    ButtonsPart.alert,
    WebPart.alert,
    Writer.alert,
    GAMES_DAMAGED,
    CALIBRATION_LOST,
    WEAK_SUPPLY,
    FLAT_BANK,
)


def remembering(**values):
    """A memory with these values, each in the record that has it."""
    memory = Memory()
    for key, value in values.items():
        records = (memory.preferences, memory.board, memory.game, memory)
        setattr(next(record for record in records if hasattr(record, key)), key, value)
    return memory


def without_detail(view):
    """Leaves out what takes no room from the text, so that fewer views need drawing."""
    if isinstance(view, views.BoardView):
        return views.BoardView(
            view.caption,
            view.angle % 180,
            picture=view.picture,
            detail=view.detail,
            strip=view.strip,
            hints=view.hints,
        )
    if isinstance(view, views.Dial):
        return replace(view, left=0, total=90, clockwise=None)
    return replace(view, fraction=0) if isinstance(view, views.Progress) else view


@cache
def check_fit(view):
    assert [text for translator in TRANSLATORS for text in shortened(view, translator)] == [], view


def cell_of(cell):
    return parse_cell(cell) if isinstance(cell, str) else cell


def playing(*piles, seats=(MIA, TOM), layout=LAYOUT, turning=False, options=None, **more):
    """A family whose game has just begun. A pile is written as "duck:1 gift"."""
    family = Family(**more)
    deck = parse_deck(pile.split() for pile in (*piles, "", "")[:3])
    options = options or Options(int(turning))
    family.table.deal(Deal(tuple(seats), layout, HOLE, deck, (0, 1), options))
    family.wait(20)
    return family


class Family:
    def __init__(
        self,
        pyramids=FULL,
        memory=None,
        wins=(),
        saved=None,
        encoder=True,
        bests=None,
        **features,
    ):
        self.table = Table()
        self.table.has_encoder = encoder
        self.companion = Companion(
            self.table,
            Features(("en", "de"), **features),
            deepcopy(memory) or Memory(),
            Records(dict(wins).items(), (bests or {}).items()),
            Random(1),
            uuid4().hex,
        )
        self.session, self.memory = self.companion.session, self.companion.session.memory
        self.pyramids = pyramids
        self.dead = self.stuck = 0  # sensors
        self.counts = self.presses = self.shutdowns = 0
        self.events, self.outputs = [], []
        self.seen = []  # (since when, view)
        if saved:
            self.table.resume(saved, self.memory.game.angle)
        self.scan()
        self.wait(20)

    # Eyes and ears

    @property
    def view(self):
        return self.companion.view

    @property
    def snapshot(self):
        return self.companion.snapshot

    @property
    def shows(self):
        return describe(self.view, EN)

    @property
    def speeches(self):
        return [o.speech for o in self.outputs if o.speech]

    @property
    def heard(self):
        return EN(self.speeches[-1])

    @property
    def tune(self):
        tunes = (o.tune + o.tune_after for o in self.outputs[::-1])
        return next(filter(None, tunes))

    def happened(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    @property
    def position(self):
        return self.table.referee.game.position

    @property
    def status(self):
        return self.table.referee.status()

    @property
    def hole(self):
        return next(cell for cell in CELLS if not self.pyramids >> cell & 1)

    def time_on_show(self, words):
        """The longest time for which the display showed these words without a break."""
        ends = [since for since, _ in self.seen[1:]] + [self.table.now]
        longest = run = 0
        for (since, view), end in zip(self.seen, ends, strict=True):
            run = run + end - since if words in describe(view, EN) else 0
            longest = max(longest, run)
        return longest

    def after_a_power_cut(self):
        referee, saved = self.table.referee, None
        if referee and not referee.game.is_over:
            saved = SavedGame(referee.header, tuple(referee.game.moves), self.table.trace_time)
        memory = Memory.from_json(json.loads(json.dumps(self.memory.to_json())))
        return Family(self.pyramids, memory, saved=saved, encoder=self.table.has_encoder)

    # The service's loop

    def settle(self):
        self.companion.update()
        self.events += [e.event for e in self.session.take_journal() if isinstance(e, Report)]
        self.outputs += filter(None, [self.companion.ui.voice.take()])
        self.shutdowns += self.session.host.shutting_down
        self.session.host.shutting_down = False
        if not self.seen or self.seen[-1][1] != self.view:
            self.seen.append((self.table.now, self.view))
            check_fit(without_detail(self.view))

    def wait(self, ms):
        self.settle()
        until = self.table.now + ms
        while self.table.now < until:
            due = min(self.table.wake_at, self.companion.wake_at, until)
            assert due > self.table.now, "a wake that is past would make the service spin"
            self.table.advance(due)
            self.settle()

    def read_notices(self):
        self.settle()
        until = self.table.now + 60_000
        while self.snapshot.shows_notices:
            assert self.table.now < until, self.shows
            self.wait(100)

    # Commands and buttons

    def send(self, command, prompt_id=None):
        self.companion.handle(command, prompt_id)
        self.settle()

    def press(self, *buttons, ms=60):
        self.presses += len(buttons)
        for button in buttons:
            self.companion.handle(Press(button, True))
            self.wait(ms)
            self.companion.handle(Press(button, False))
            self.wait(40)

    def hold(self, button):
        self.press(button, ms=HOLD_MS + 10)

    def leaf_to(self, item):
        for _ in range(self.view.count):
            if EN(self.view.item) == item:
                return
            self.press("next")
        raise AssertionError(f"no {item!r} in this menu: {self.shows}")

    def pick(self, *items):
        for item in items:
            self.leaf_to(item)
            (self.hold if self.view.hints.ok.hold else self.press)("ok")

    def menu(self, *items):
        self.press("back")
        self.pick(*items)

    def point_at(self, cell):
        for _ in CELLS:
            if self.view.cursor != cell_of(cell):
                self.press("next")
        assert self.view.cursor == cell_of(cell)
        self.press("ok")

    # Pyramids and the disc

    def scan(self):
        self.table.scan(self.pyramids & ~self.dead | self.stuck)

    def lift(self, *cells, ms=600):
        self.pyramids &= ~mask_of(map(cell_of, cells))
        self.scan()
        self.wait(ms)

    def put(self, *cells, ms=600):
        self.pyramids |= mask_of(map(cell_of, cells))
        self.scan()
        self.wait(ms)

    def slide(self, *cells):
        for cell in cells:
            hole = self.hole
            self.lift(cell, ms=100)
            self.put(hole, ms=100)

    def turn(self, degrees):
        for _ in range(abs(degrees) // 15):
            self.counts += round(15 * COUNTS_PER_DEGREE) * (1 if degrees > 0 else -1)
            self.table.count(self.counts)
            self.wait(50)
        self.wait(400)

    def follow_arrows(self):
        while isinstance(self.view, views.BoardView) and self.view.slide:
            self.slide(self.view.slide[0])

    # Playing, with a perfect memory

    def uncover(self, treasure):
        self.wait_for_go()
        chips = {name: cell for cell, name in self.position.chips.items()}
        self.slide(*route(self.hole, chips[treasure], mask_of(chips.values())))

    def wait_for_go(self):
        for _ in range(50):
            if not self.status.counting:
                self.wait(100)
        assert self.status.counting, self.shows

    def play_a_step(self):
        self.read_notices()
        step = self.position.step
        if isinstance(step, OwedTurn):
            self.turn(step.degrees)
        elif self.snapshot.game.is_computers_turn:
            self.wait(1500)
            self.follow_arrows()
        elif isinstance(step, Question):
            self.wait(DOUBLE_TAP_MS)
            self.press("ok")
        else:
            self.uncover(step.sought or next(t for t in TREASURES if t != self.position.visible))

    def play_to_the_end(self):
        while not isinstance(self.position.step, Over):
            self.play_a_step()
        self.read_notices()

    def leave_the_ranking(self):
        """Returns what its pages have said."""
        heard = []
        while not isinstance(self.view, views.Menu):
            assert len(heard) < 40, self.shows
            self.press("ok")
            heard.append(self.heard)
        return heard[:-1]

    # Setting up

    def seat_two(self):
        self.pick("New game", "2 players", "Bastet", "Bastet", "Sami", "Sami")
        self.pick("Classic", "Bastet", "Let's go!")

    def start_teaching(self):
        """From the first menu, on an empty board, to the first treasure."""
        self.seat_two()
        self.pick("Lay the chips")
        self.wait(600)
        self.press("ok")  # the chips are laid out
        self.press("ok")  # the marked corner points at the display

    def practise(self, chips, pace_ms=0):
        """Does as the practice round asks, and notes in `chips` those that it has had laid."""
        for _ in range(100):
            view = self.view
            if not self.snapshot.practising:
                return
            self.wait(pace_ms)
            if view != self.view:
                continue
            if isinstance(view, views.Dial):
                self.turn(90)
            elif isinstance(view, views.Notice) and view.hints.next:  # without arrows
                way = route(self.hole, chips[view.picture], mask_of(chips.values()))
                self.slide(*way)
            elif isinstance(view, views.Notice):
                self.wait(1000)
            elif view.slide:
                self.slide(view.slide[0])
            else:
                if view.picture:
                    chips[view.picture] = self.hole
                self.press("ok")
        raise AssertionError(f"the practice round does not end: {self.shows}")

    def fill(self, hole=HOLE):
        self.put(*(cell for cell in CELLS if cell != cell_of(hole)))

    def spin_and_square(self):
        self.turn(720)
        self.turn(-round(self.table.gauge.degrees) % 360)
        self.wait(1000)
        if not self.table.referee:  # the spin was not measured
            self.press("ok")

    def spell(self, name):
        for letter in name.upper():
            key = None
            while key != letter:
                groups = self.view.groups
                key = next(g for sought in (letter, "…") for g in groups if sought in g)
                self.press(BUTTONS[groups.index(key)])
        self.hold("ok")

    def lay_dealt_chips(self):
        """Returns where the display has had them laid."""
        layout = {}
        while self.view.picture:
            (layout[self.view.picture],) = self.view.marked
            self.press("ok")
        return layout

    def swap_chips(self, layout, count=4):
        """Lifts the marked pyramids, and moves so many chips of this layout as the display says."""
        if not self.view.picture:
            self.lift(*self.view.marked)
        for _ in range(count):
            (layout[self.view.picture],) = self.view.marked
            self.put(*self.view.marked)
