"""What goes into the one queue that the game's thread reads, and the `Update` that comes out."""

from collections.abc import Callable, Sequence
from queue import SimpleQueue
from threading import RLock

from pharao_core.i18n.translator import Translator
from pharao_core.inspection.troubles import Trouble
from pharao_core.records import Record
from pharao_core.referee.table import Entry
from pharao_core.rules.board import Mask
from pharao_core.session.commands import Press
from pharao_core.session.snapshot import Snapshot
from pharao_core.ui.views import View
from pharao_core.ui.voice import Announcement


class Reading(Record):
    """A scan, stamped where it was taken. Unchanged ones come too: they are the clock."""

    t: int
    occupied: Mask  # in wire order: the game's thread applies the calibration


class ReadingsStopped(Record):
    """The board's link is down."""


class Count(Record):
    """The encoder's raw count has changed."""

    raw: int


class IndexPassed(Record):
    """The disc's index has passed, at this raw count."""

    raw: int


class EncoderChanged(Record):
    working: bool


class Stored(Record):
    """The store has dealt with all updates up to this one."""

    serial: int


class Call(Record):
    """A function for the game's thread, the only one that may touch table and companion."""

    function: Callable[[], object]


class Stop(Record):
    """Ends `App.run`."""


Sensed = Reading | ReadingsStopped | Count | IndexPassed | EncoderChanged | Press
Input = Sensed | Trouble | Stored | Call | Stop  # A part posts its trouble as that begins.
Post = Callable[[Input], None]


class Update(Record):
    """What has happened since the last update, and how things stand now.

    Only the snapshot may be passed on to a page. The entries hold the deal, for the recorder.
    """

    snapshot: Snapshot
    view: View  # for the display: the snapshot's, or a pairing code
    entries: Sequence[Entry]
    announcements: Sequence[Announcement]
    translator: Translator
    shut_down: bool  # the players have asked for it


class Inbox(SimpleQueue[Input]):
    """The queue. While the game rests, a reading that only brings the time wakes nobody."""

    def __init__(self) -> None:
        self._lock = RLock()  # A signal handler may put, too.
        self._is_resting = False
        self._occupied: Mask | None = None
        self._kept: Reading | None = None  # goes in ahead of whatever comes next

    def put(self, item: Input, block: bool = True, timeout: float | None = None) -> None:
        with self._lock:
            if isinstance(item, Reading) and item.occupied == self._occupied and self._is_resting:
                self._kept = item
                return
            self.rest(False)
            self._occupied = item.occupied if isinstance(item, Reading) else None
            super().put(item)

    def rest(self, is_resting: bool) -> None:
        with self._lock:
            self._is_resting = is_resting
            if not is_resting and (kept := self._kept):
                self._kept = None
                super().put(kept)
