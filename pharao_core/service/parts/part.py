"""What all parts share: their libraries and pins, being stepped, and failing alone."""

import logging
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from math import inf
from pathlib import Path
from threading import Event, Lock, Thread
from typing import Any, Generic, Protocol, TypeVar

from hardware.errors import HardwareError
from pharao_core.errors import log
from pharao_core.i18n.text import tr
from pharao_core.inspection.troubles import Trouble
from pharao_core.service.messages import Post, Update


@contextmanager
def importing(part: str, packages: str) -> Iterator[None]:
    """Put only imports inside. A half-written or mismatched library can raise anything."""
    try:
        yield
    except Exception as error:
        raise HardwareError(
            f"{part}: a library can't be loaded ({type(error).__name__}: {error}). Run the "
            f"installer again, or `pip install --force-reinstall {packages}` in the venv."
        ) from error


class SharedPins:
    """One gpiozero pin factory, lent to one thread at a time."""

    def __init__(self, open_factory: Callable[[], Any]) -> None:
        self._open_factory = open_factory
        self._factory: Any = None
        self._lock = Lock()

    @contextmanager
    def borrow(self) -> Iterator[Any]:
        """Holds a lock, since gpiozero's set-up of a device is not safe across threads."""
        with self._lock:
            if self._factory is None:
                self._factory = self._open_factory()
            yield self._factory

    def close(self) -> None:
        if self._factory is not None:
            with suppress(Exception):
                self._factory.close()


def open_pi_factory(library: str, sysfs: Path = Path("/sys")) -> Any:
    with importing("GPIO", "gpiozero"):
        from hardware.pins import open_pin_factory
    return open_pin_factory(library, sysfs)


RETRY_MS = 2000
PLAY_ON = tr("You can play on.")
SEE_REPORT = tr("The fault report says why.")
# These are bugs even where a driver has wrapped them in an error of its own.
_BUGS = (ArithmeticError, AssertionError, AttributeError, LookupError, NameError, TypeError)


class _Closable(Protocol):
    def close(self) -> None: ...


Settings = TypeVar("Settings")
Driver = TypeVar("Driver", bound=_Closable)


class Part(ABC):
    """A device, file or server beside the game loop.

    `step` never raises: a failure is logged and posted once, and the part is opened again later.
    """

    name = ""  # as the doctor and the fault report call it
    alert: Trouble | None = None  # what the players are told when it fails
    remedy: Trouble | None = None  # what the self-test tells the builder then

    def __init__(self, post: Post) -> None:
        self.wake = Event()  # set from any thread, to be stepped soon
        self.after_step: list[Callable[[], None]] = []  # called on the part's thread
        self._post = post
        self._problem: str | None = None
        self._retry_at = -inf

    @property
    def problem(self) -> str | None:
        """Why the part does not work at present. Any thread may ask."""
        return self._problem

    def on_update(self, update: Update) -> None:  # noqa: B027 (an input has no use for it)
        """Called on the game's thread, so it only keeps what it needs and sets `wake`."""

    @abstractmethod
    def _work(self, now: float) -> float:
        """Opens the device if need be, does what is due, and says when more will be."""

    def _release(self) -> None:  # noqa: B027 (some hold nothing)
        """Lets go of the device."""

    def step(self, now: float) -> float:
        self.wake.clear()
        if now < self._retry_at:
            return self._retry_at
        try:
            due = self._work(now)
        except Exception as error:
            with suppress(Exception):  # it is broken, as the log is about to say
                self._release()
            self._retry_at = now + RETRY_MS
            self._failed(error)
            return self._retry_at
        if self._problem and self._is_proven():
            log.info("Working again after: %s", self._problem)
            self._problem = None
            self._report(failing=False)
        for callback in self.after_step:
            callback()
        return due

    def close(self) -> None:
        try:
            self._release()
        except Exception as error:
            self._log_error(error)

    def _is_proven(self) -> bool:
        """Whether a step without an error shows that the part works."""
        return True

    def _failed(self, error: Exception) -> None:
        if self._problem is None:
            self._report(failing=True)
        self._problem = self._log_error(error)

    def _report(self, failing: bool) -> None:
        if failing and self.alert:
            self._post(self.alert)

    def _log_error(self, error: Exception) -> str:
        """Logs a problem unless it is the standing one, and a bug with its traceback."""
        expected = isinstance(error, HardwareError | OSError)
        problem = str(error) if expected else f"{type(self).__name__}: {error!r}"
        if problem != self._problem:
            is_bug = not expected or isinstance(error.__cause__, _BUGS)
            traced = is_bug or log.isEnabledFor(logging.DEBUG)
            log.warning("%s", problem, exc_info=error if traced else None)
        return problem


class DevicePart(Part, Generic[Settings, Driver]):
    """A part with one driver, which is opened at the first step and again after a failure."""

    def __init__(self, post: Post, config: Settings, pins: SharedPins) -> None:
        super().__init__(post)
        self._config, self._pins = config, pins
        self._driver: Driver | None = None
        self._raised: HardwareError | None = None

    @abstractmethod
    def open(self) -> Driver:
        """Imports the driver only now, so that a broken library costs no other part."""

    def _drive(self, driver: Driver, now: float) -> float:
        """Does what is due, and says when more will be. A driver that calls back needs nothing."""
        return inf

    def _work(self, now: float) -> float:
        error, self._raised = self._raised, None
        if error:
            raise error
        self._driver = self._driver or self.open()
        return self._drive(self._driver, now)

    def _on_error(self, error: HardwareError) -> None:
        """For the driver's callbacks, on any thread."""
        self._raised = error
        self.wake.set()

    def _release(self) -> None:
        driver, self._driver = self._driver, None
        if driver:
            driver.close()


class Worker(Thread):
    """A thread that steps one part on the real clock, so that the part delays no other."""

    def __init__(self, part: Part, now: Callable[[], float]) -> None:
        super().__init__(name=type(part).__name__, daemon=True)
        self.part = part
        self._now = now
        self._wanted = True
        self.step_began: float | None = None  # None between steps

    def run(self) -> None:
        while self._wanted:
            self.step_began = now = self._now()
            wait_ms = self.part.step(now) - self._now()
            self.step_began = None
            if wait_ms > 0 and self._wanted:
                self.part.wake.wait(None if wait_ms == inf else wait_ms / 1000)
        self.part.close()

    def ask_to_end(self) -> None:
        self._wanted = False
        self.part.wake.set()
