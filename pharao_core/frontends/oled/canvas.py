"""A frame being drawn: boxes, pictures and fitted text."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from PIL import Image, ImageDraw

from pharao_core.frontends.oled.art import PICTURE, icon, picture
from pharao_core.frontends.oled.font import LARGE, MEDIUM, NARROW, SMALL, Block, Font, fit
from pharao_core.i18n.text import SOFT_HYPHEN, Argument, TreasureName
from pharao_core.i18n.translator import Translator, capitalised

WIDTH, HEIGHT = 128, 64
LIT, DARK = 255, 0
LINE = SMALL.height
PLAIN = (SMALL, NARROW)
ANY_SIZE = (LARGE, MEDIUM, *PLAIN)


class Box(NamedTuple):
    """A rectangle in pixels. `right` and `bottom` lie just outside it."""

    x: int
    y: int
    width: int
    height: int

    @property
    def right(self) -> int:
        return self.x + self.width

    @property
    def bottom(self) -> int:
        return self.y + self.height

    @property
    def corners(self) -> tuple[int, int, int, int]:
        return self.x, self.y, self.right - 1, self.bottom - 1

    def inset(self, left: int = 0, top: int = 0, right: int = 0, bottom: int = 0) -> "Box":
        return Box(
            self.x + left, self.y + top, self.width - left - right, self.height - top - bottom
        )

    def top(self, height: int) -> "Box":
        return self._replace(height=height)

    def left(self, width: int) -> "Box":
        return self._replace(width=width)

    def centred(self, width: int, height: int) -> "Box":
        x, y = self.x + (self.width - width) // 2, self.y + (self.height - height) // 2
        return Box(x, y, width, height)


class Canvas:
    """One frame of the display. It notes in `shortened` each text that did not fit."""

    def __init__(self, translator: Translator, height: int = HEIGHT) -> None:
        self.image = Image.new("1", (WIDTH, height))
        self.areas: list[tuple[Box, str]] = []  # what each shows, for a display with colours
        self.pen = ImageDraw.Draw(self.image)
        self.shortened: list[str] = []
        self._translator = translator

    def string(self, text: Argument | None) -> str:
        if text is None:
            return ""
        string = self._translator.hyphenated(text)
        return capitalised(string) if isinstance(text, TreasureName) else string

    def stamp(self, image: Image.Image, x: int, y: int, ink: int = LIT) -> None:
        self.pen.bitmap((x, y), image, fill=ink)

    def stamp_centred(self, image: Image.Image, box: Box, ink: int = LIT) -> None:
        self.stamp(image, *box.centred(*image.size)[:2], ink)

    def rule(self, box: Box, y: int) -> None:
        self.pen.point([(x, y) for x in range(box.x, box.right, 2)], LIT)

    def picture(self, name: str | None, box: Box) -> Box:
        """Draws a picture, if any, at the left or the top of the box. Returns the room left."""
        if name is None:
            return box
        if box.height >= 3 * PICTURE:  # only on a square panel
            self.stamp_picture(name, box.top(2 * PICTURE + 2), scale=2)
            return box.inset(top=2 * PICTURE + 2)
        self.stamp_picture(name, box.left(PICTURE))
        return box.inset(left=PICTURE + 3)

    def stamp_picture(self, name: str, box: Box, scale: int = 1) -> None:
        size = scale * PICTURE, scale * PICTURE
        self.stamp_centred(picture(name).resize(size), box)
        self.areas.append((box.centred(*size), name))

    def block(self, block: Block, box: Box, align: Literal["left", "centre"] = "centre") -> None:
        y = box.centred(0, block.height).y
        for line in block.lines:
            image = block.font.image(line)
            self.stamp(image, box.x if align == "left" else box.centred(image.width, 0).x, y)
            y += block.font.height

    def text(
        self,
        text: Argument | None,
        box: Box,
        fonts: Sequence[Font] = ANY_SIZE,
        align: Literal["left", "centre"] = "centre",
    ) -> None:
        string = self.string(text)
        block = fit(string, fonts, box.width, box.height)
        self._note_loss(string, block)
        self.block(block, box, align)

    def at_right(self, string: str, box: Box, font: Font = SMALL) -> Box:
        """Writes a few characters at the right of the box. Returns the room beside them."""
        if not string:
            return box
        width = font.width(string)
        self.stamp(font.image(string), box.right - width, box.centred(0, font.height).y)
        return box.inset(right=width + 3)

    def icon_at_right(self, name: str, box: Box) -> Box:
        """Returns the room beside it."""
        image = icon(name)
        self.stamp_centred(image, box.inset(left=box.width - image.width))
        return box.inset(right=image.width + 2)

    def headed(self, headline: Argument, detail: Argument | None, box: Box) -> None:
        """A headline, as big as the detail below it leaves room for."""
        head, rest = self.string(headline), self.string(detail)
        reserved = fit(rest, PLAIN, box.width, box.height - LINE).height
        upper = fit(head, ANY_SIZE, box.width, box.height - reserved)
        if upper.cut:
            upper = fit(head, [NARROW], box.width, box.height)
        lower = fit(rest, PLAIN, box.width, box.height - upper.height)
        self._note_loss(head, upper)
        self._note_loss(rest, lower)
        gap = min(2, box.height - upper.height - lower.height) if lower.lines else 0
        both = box.centred(box.width, upper.height + gap + lower.height)
        self.block(upper, both.top(upper.height))
        self.block(lower, both.inset(top=upper.height + gap))

    def _note_loss(self, string: str, block: Block) -> None:
        if block.cut and string:
            self.shortened.append(string.replace(SOFT_HYPHEN, ""))
