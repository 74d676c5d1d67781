"""Reads the text art in fonts/ and art/: pictures of 32x32, and icons as high as a small line.

A line `= name name ...` begins a block of drawings that stand side by side, parted by spaces.
`#` is a lit pixel and `.` a dark one. Lines that begin with `;` are remarks.
"""

from functools import cache
from pathlib import Path
from typing import TypeAlias

from PIL import Image

Rows: TypeAlias = tuple[str, ...]


def read_text_art(path: str) -> dict[str, Rows]:
    art = (Path(__file__).parent / path).read_text(encoding="utf-8")
    drawings: dict[str, Rows] = {}
    names: list[str] = []
    for number, line in enumerate(art.splitlines(), 1):
        columns = line.split()
        if not columns or line.startswith(";"):
            continue
        if columns[0] == "=":
            names = columns[1:]
            drawings |= dict.fromkeys(names, ())
            continue
        if len(columns) != len(names):
            raise ValueError(f"{path}:{number}: {len(columns)} drawings for {len(names)} names")
        for name, row in zip(names, columns, strict=True):
            width = len((*drawings[name], row)[0])
            if len(row) != width or row.strip("#."):
                raise ValueError(f"{path}:{number}: {name} needs {width} pixels, each # or .")
            drawings[name] += (row,)
    return drawings


def to_image(rows: Rows) -> Image.Image:
    pixels = bytes(pixel == "#" for row in rows for pixel in row)
    return Image.frombytes("1", (len(rows[0]), len(rows)), pixels, "raw", "1;8")


PICTURE = 32


@cache
def _images(*files: str) -> dict[str, Image.Image]:
    return {
        name: to_image(rows)
        for file in files
        for name, rows in read_text_art(f"art/{file}.txt").items()
    }


def picture(name: str) -> Image.Image:
    return _images("treasures", "events", "characters", "signs")[name]


def icon(name: str) -> Image.Image:
    return _images("icons")[name]
