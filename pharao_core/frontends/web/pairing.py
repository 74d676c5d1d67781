"""A phone earns a token with a code from the display. Only the tokens' hashes are kept."""

import hashlib
import math
import secrets
import time
from collections import deque
from collections.abc import Callable
from pathlib import Path
from threading import Lock

from pharao_core.errors import log
from pharao_core.files import write_whole
from pharao_core.frontends.web.bridge import HttpError
from pharao_core.i18n.text import phrase

FILE_NAME = "phones.txt"
CODE_LASTS_S = 120
GUESSES = 5  # then the code is void, and there is a wait that doubles each time
FIRST_WAIT_S = 30
_MAX_WAIT_S = 3600
SHOWINGS, _SHOWINGS_WITHIN_S = 10, 600  # a code covers the display, so it can't be asked for ever
_MAX_PHONES = 32
_WRONG = phrase("That is not the code. Type the six digits on the display, or have it shown again.")
_VOID = phrase("Too many wrong codes. Wait a little, and then ask for a new one.")


class Pairing:
    """The pairing code and the paired phones, for any thread.

    Limits hold for all phones together, since an address is easily changed.
    """

    def __init__(
        self,
        data_dir: Path | None,
        show: Callable[[str | None], None],
        now: Callable[[], float] = time.monotonic,
    ) -> None:
        self.code: str | None = None
        self._show, self._now = show, now
        self._path = data_dir / FILE_NAME if data_dir else None
        self._hashes = deque(self._load(), _MAX_PHONES)
        self._expires_at = self._blocked_until = -math.inf
        self._shown_at = deque([-math.inf], SHOWINGS)
        self._wrong = 0
        self._is_for_all = False  # the menu has shown the code, for one phone after another
        self._lock = Lock()
        self._wait_s = FIRST_WAIT_S

    def knows(self, token: str | None) -> bool:
        return token is not None and _hash(token) in self._hashes

    def offer(self) -> None:
        """Puts a code on the display, for a phone that asks."""
        with self._lock:
            self._wait_until(self._blocked_until)
            if len(self._shown_at) == SHOWINGS:
                self._wait_until(self._shown_at[0] + _SHOWINGS_WITHIN_S)
            self._shown_at.append(self._now())
            self._is_for_all &= self._now() < self._expires_at
            self._show_code()

    def offer_at_the_board(self) -> None:
        """For the display's own menu, which may ask as often as it likes."""
        with self._lock:
            if self._now() >= self._blocked_until:
                self._is_for_all = True
                self._show_code()

    def _show_code(self) -> None:
        """The same code again, while it has time enough left to be typed."""
        if self.code is None or self._now() >= self._expires_at - CODE_LASTS_S / 2:
            self.code = f"{secrets.randbelow(1000):03} {secrets.randbelow(1000):03}"
            self._expires_at = self._now() + CODE_LASTS_S
        self._show(self.code)

    def guess(self, typed: str) -> str:
        """Returns the token."""
        with self._lock:
            self._wait_until(self._blocked_until)
            if self.code is None or self._now() >= self._expires_at:
                raise HttpError(403, phrase("That code has run out. Ask for a new one."))
            digits = "".join(letter for letter in typed if letter in "0123456789")
            if not secrets.compare_digest(digits, self.code.replace(" ", "")):
                self._count_wrong()
                raise HttpError(403, _WRONG if self.code else _VOID)
            if not self._is_for_all:
                self._withdraw()
            self._wrong, self._wait_s = 0, FIRST_WAIT_S
            self._shown_at.clear()
            token = secrets.token_urlsafe(32)
            self._hashes.append(_hash(token))
            self._save()
            return token

    def _count_wrong(self) -> None:
        self._wrong += 1
        if self._wrong % GUESSES == 0:
            self._withdraw()
            self._blocked_until = self._now() + self._wait_s
            self._wait_s = min(2 * self._wait_s, _MAX_WAIT_S)

    def _wait_until(self, moment: float) -> None:
        if (left := moment - self._now()) > 0:
            raise HttpError(429, phrase("Too many tries. Wait {seconds} seconds."), math.ceil(left))

    def _withdraw(self) -> None:
        self.code, self._is_for_all = None, False
        self._show(None)

    def _load(self) -> list[str]:
        try:
            return self._path.read_text("ascii", "replace").split() if self._path else []
        except OSError:
            return []

    def _save(self) -> None:
        if self._path is None:
            return
        try:
            write_whole(self._path, "".join(f"{each}\n" for each in self._hashes).encode())
        except OSError as error:
            log.warning("%s. Phones must pair again after a restart", error)


def _hash(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
