"""Pages as text: wrapped lines, the board, and a page that is redrawn in place."""

import os
import re
import shutil
import sys
import textwrap
from collections.abc import Iterable

from pharao_core.frontends.describe import summary
from pharao_core.i18n.text import sentences, trc
from pharao_core.i18n.translator import Translator
from pharao_core.rules.board import ALL_CELLS, Cell, Mask, board_lines, cell_names, mask_of
from pharao_core.session.snapshot import Snapshot
from pharao_core.ui.views import BoardView

KEYS = {"Enter": "ok", "b": "prev", "n": "next", "q": "back"}  # a letter is followed by Enter
_ONE_BACK = trc("button name", "Previous")
_MAX_NAMED = 8


def occupancy(cells: Mask, cursor: Cell | None = None) -> list[str]:
    lines = board_lines(lambda at: "@" if at == cursor else ".#"[cells >> at & 1], gap="  ")
    lines[0] += "    # reads occupied" if cursor is None else "    @ is the cell"
    lines[1] += "    . reads empty" if cursor is None else ""
    return lines


def page_lines(snapshot: Snapshot, translator: Translator, with_board: bool) -> list[str]:
    """What the display shows and the voice says, and the key for each button."""
    view = snapshot.view
    _, headline, detail = summary(view, snapshot.instruction)
    detail = view.detail if isinstance(view, BoardView) else detail
    shown = translator(sentences(headline, detail))
    spoken = translator(sentences(snapshot.instruction))
    has_it_all = spoken.startswith(shown.rstrip("."))
    lines = ["" if has_it_all else shown, "" if spoken in shown and not has_it_all else spoken]
    lines.append(snapshot.facts)
    if with_board and isinstance(view, BoardView) and view.holes:
        lines += occupancy(ALL_CELLS & ~mask_of(view.holes), view.cursor)
    hints = ((key, getattr(view.hints, button, None)) for key, button in KEYS.items())
    keys = (f"[{key}] {translator(hint.label or _ONE_BACK)}" for key, hint in hints if hint)
    return [line for line in (*lines, "  ".join(keys)) if line]


def named(cells: Mask) -> str:
    names = cell_names(cells)
    return ", ".join(names) if len(names) <= _MAX_NAMED else f"{len(names)} cells"


def wrapped(line: str, indent: int = 0) -> list[str]:
    """Fitted to the terminal. A pipe gets the line whole."""
    if not sys.stdout.isatty():
        return [line]
    width = max(shutil.get_terminal_size().columns - 1, 2 * indent, 10)
    # A command is kept on one line, so that it can be copied.
    bound = re.sub("`[^`]*`", lambda command: command[0].replace(" ", "\0"), line)
    rows = textwrap.wrap(bound, width, subsequent_indent=" " * indent, break_on_hyphens=False)
    return [row.replace("\0", " ") for row in rows] or [""]


def say(line: str = "", indent: int = 0) -> None:
    print(*wrapped(line, indent), sep="\n", flush=True)


def is_terminal() -> bool:
    return sys.stdout.isatty() and os.environ.get("TERM") != "dumb"


class LiveConsole:
    """A full-screen page that `draw` updates in place. It does nothing unless on a terminal."""

    def __init__(self, indent: int = 0) -> None:
        self._indent = indent
        self.in_place = is_terminal()
        self._shown: list[str] | None = None

    def draw(self, lines: Iterable[str], afresh: bool = False) -> None:
        """`afresh` also wipes what has been typed."""
        if not self.in_place:
            return
        rows = [row for line in lines for row in wrapped(line, self._indent)]
        if rows == self._shown and not afresh:
            return
        start = "\x1b[?1049h" if self._shown is None else ""
        self._shown = rows
        fitting = rows[: shutil.get_terminal_size().lines - 1]
        page = "".join(f"{row}\x1b[K\n" for row in fitting)
        print(f"{start}\x1b[H{page}\x1b[J", end="", flush=True)

    def close(self, keep: bool = True) -> None:
        shown, self._shown = self._shown, None
        if shown is not None:
            print("\x1b[?1049l", end="", flush=True)
            if keep:
                print(*shown, sep="\n", flush=True)
