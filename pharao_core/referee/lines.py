"""What the referee is told: its timers, and a trace's header and lines. Times are in ms."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Annotated

from msgspec import Meta, field

from pharao_core.errors import log
from pharao_core.records import Record, replace
from pharao_core.rules.board import Cell, Mask
from pharao_core.rules.cards import Treasure
from pharao_core.rules.deal import Deal

Amount = Annotated[float, Meta(ge=0, le=1e12)] | Annotated[int, Meta(ge=0, le=10**12)]
Whole = Annotated[int, Meta(ge=-(2**53), le=2**53)]  # beyond it, JSON's numbers are not exact

_RETIRED = ("slide_ms", "blind_ms")


def without_retired(timers: Mapping[str, object]) -> dict[str, object]:
    """Stored settings and traces may name timers that the referee has no use for."""
    return {name: value for name, value in timers.items() if name not in _RETIRED}


def log_retired(timers: Mapping[str, object]) -> None:
    """For files that people edit. Nobody can change a stored game."""
    if names := " and ".join(name for name in _RETIRED if name in timers):
        log.info("passing over %s: a slide may take as long as it likes", names)


class Timers(Record):
    """Times in ms, and angles in degrees."""

    confirm_ms: Amount = 5  # a sensor's change is believed once it has held this long
    together_ms: Amount = 150  # changes this close may have one cause
    stall_ms: Amount = 1500  # what stays unclear is asked about, or pointed at, after this long
    halfway_ms: Amount = 6000  # a pyramid may rest on its way this long before that is asked about
    sure_ms: Amount = 2500  # a slide that was not seen whole counts once it has stood this long
    handover_ms: Amount = 1500  # the pause after a search; longer after a slow hand's
    elimination_ms: Amount = 4000  # the pause after an elimination
    gap_ms: Amount = 1000  # a shorter gap in the readings may hide one slide
    turning_ms: Amount = 300  # the disc is turning if within this time ...
    turning_degrees: Amount = 10  # ... it has moved by more than this
    goal_degrees: Amount = 20  # an owed turn may end this far from its goal
    astray_degrees: Amount = 45  # turned further out of turn, the board is asked back

    def relaxed(self) -> "Timers":
        """For small hands: questions come later, and a turn may end further off."""
        return replace(self, stall_ms=2 * self.stall_ms, goal_degrees=max(self.goal_degrees, 30))


class Header(Record):
    deal: Deal
    counts_per_turn: int = 144
    timers: Timers = Timers()
    bad_cells: Mask = 0  # never believed
    failed_cells: Mask = 0  # found dead or stuck, and believed again once their reading changes
    relaxed: bool = False  # an eager player may begin before the pause after a search is over


class _Timed(Record):
    """A line of a trace. A field's `name` is its key there."""

    t: Amount


class Tick(_Timed):
    """Time has run this far."""


class Scan(_Timed):
    occupied: Mask = field(name="cells")


class DiscCount(_Timed):
    count: Whole = field(name="disc")


class DiscIndex(_Timed):
    """The index has shown that counts were lost, and what the count really is. No movement."""

    count: Whole = field(name="index")


class DiscOrigin(_Timed):
    """The disc is now known to stand at this count; what was thought before is void."""

    count: Whole = field(name="origin")


class DiscMark(_Timed):
    """After a restart: the game had the disc at this count, wherever it turns out to stand."""

    count: Whole = field(name="mark")


class Link(_Timed):
    up: bool = field(name="link")


class Choose(_Timed):
    """A treasure, a player's name or a cell's name."""

    answer: str = field(name="choose")


class Order(StrEnum):
    ACCEPT = "accept"  # the board as it is; yes to the slide in question
    DENY = "deny"  # no to the slide in question
    HOLE = "hole"  # the hole is on that cell, whatever the sensors say
    TURNED = "turned"  # the owed turn is done
    UNDO = "undo"
    TAKE_BACK = "take_back"  # the latest search, answer or early end by a person
    PAUSE = "pause"
    PLAY = "play"  # the pause is over
    MISS = "miss"  # call a peek a miss
    END = "end"  # end now and count
    HINT = "hint"
    SIT_OUT = "sit_out"
    RETURN = "return"
    CORRECT = "correct"  # that treasure really lies on that cell
    EXPECT = "expect"  # the slide that the computer player wants next
    RESTART = "restart"  # the service began again, and knows only the stored game


# The fields of `Command` that an order needs.
ARGUMENTS = {
    Order.SIT_OUT: ("player",),
    Order.RETURN: ("player",),
    Order.CORRECT: ("treasure", "cell"),
    Order.EXPECT: ("cell",),
    Order.HOLE: ("cell",),
}


class Command(_Timed):
    order: Order = field(name="command")
    player: str | None = None
    treasure: Treasure | None = None
    cell: Cell | None = None
    bad_cells: Mask | None = None  # with RESTART: those that the settings name now


Line = Tick | Scan | DiscCount | DiscIndex | DiscOrigin | DiscMark | Link | Choose | Command
