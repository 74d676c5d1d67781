"""Reads the files that people edit, however their editor saved them."""

import codecs
import io
import re
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from pharao_core.errors import BadFile, BadInput
from pharao_core.referee.lines import Header, Line
from pharao_core.referee.trace import MAX_LINE_BYTES, BadTrace, read_trace
from pharao_core.settings.toml_advice import explain

MAX_SETTINGS_BYTES = 256 * 1024
_MAX_DOTS_IN_A_LINE, _MAX_DOTS = 100, 2000
_UNDECODED = re.compile("[\udc80-\udcff]")


def text_lines(path: Path, allow_ansi: bool = False) -> Iterator[str]:
    """UTF-8 or UTF-16, with or without a BOM, with any line ends. No line is longer than 64 KiB.

    With `allow_ansi`, a line that is not UTF-8 is read as Windows-1252, Notepad's "ANSI".
    """
    number = 0
    try:
        with path.open("rb") as raw:
            text = io.TextIOWrapper(raw, _encoding(raw.peek(2)[:2]), errors="surrogateescape")
            while line := text.readline(MAX_LINE_BYTES + 1):
                number += 1
                plain = line.isascii()
                if not plain and _UNDECODED.search(line):
                    if not allow_ansi:
                        raise BadFile(path, "this is not UTF-8; save it as UTF-8", number)
                    line = line.encode(errors="surrogateescape").decode("cp1252", "replace")
                size = len(line if plain else line.encode()) - line.endswith("\n")
                if size > MAX_LINE_BYTES:
                    raise BadFile(path, "longer than 64 KiB; shorten or split it", number)
                yield line
    except UnicodeError:
        raise BadFile(path, "broken UTF-16; save it as UTF-8", number + 1) from None
    except OSError as error:
        raise BadFile(path, f"{error.strerror}; name a file that can be read") from None


def _encoding(start: bytes) -> str:
    if start in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE):
        return "utf-16"
    if start.count(0) == 1:
        return "utf-16-be" if start[0] == 0 else "utf-16-le"
    return "utf-8-sig"


def read_settings_text(path: Path) -> str:
    text = io.StringIO()
    for line in text_lines(path, allow_ansi=True):
        text.write(line)
        if text.tell() > MAX_SETTINGS_BYTES:
            limit = MAX_SETTINGS_BYTES // 1024
            raise BadFile(path, f"larger than {limit} KiB; is it the right file?")
    return text.getvalue()


def read_toml_text(path: Path) -> str:
    """Refuses keys of very many parts, whose square tomllib would need in memory."""
    text, total = read_settings_text(path), 0
    for number, line in enumerate(text.split("\n"), 1):
        dots = 0 if line.lstrip().startswith("#") else len(re.findall(r"\.+", line))
        total += dots
        if dots > _MAX_DOTS_IN_A_LINE or total > _MAX_DOTS:
            raise BadFile(path, "too many dots for any setting; is it the right file?", number)
    return text


def read_toml(path: Path, kinds: Mapping[str, type]) -> dict[str, Any]:
    """`kinds` has the type that each dotted key takes, for the advice on a slip."""
    text = read_toml_text(path)
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        line, advice = explain(text, error, kinds)
        raise BadFile(path, advice, line) from None
    except (ValueError, RecursionError):
        raise BadFile(path, "a number is too long, or a list too deep; correct it") from None


@contextmanager
def open_trace(path: Path) -> Iterator[tuple[Header, Iterator[Line]]]:
    try:
        yield read_trace(text_lines(path))
    except BadTrace as error:
        raise BadInput(f"{path}: {error}") from None
