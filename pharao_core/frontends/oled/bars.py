"""What surrounds a view: the strip at the top, and the buttons' hints at the bottom."""

from pharao_core.frontends.oled.art import icon
from pharao_core.frontends.oled.canvas import ANY_SIZE, LINE, PLAIN, Box, Canvas
from pharao_core.frontends.oled.font import NARROW, SMALL, Font, fit
from pharao_core.i18n.text import trc
from pharao_core.ui.views import ButtonLabel, ButtonLabels, PlayerBadge, Strip

_GAP = 5
_SHORTEST_NAME = 24


def draw_badge(canvas: Canvas, player: PlayerBadge, box: Box) -> Box:
    """A player's character, and the mark of a computer. Returns the room for the name."""
    for name in [player.character, *["robot"] * player.computer]:
        image = icon(name)
        canvas.stamp_centred(image, box.left(image.width))
        box = box.inset(left=image.width + 2)
    return box


def draw_player(canvas: Canvas, player: PlayerBadge, box: Box) -> None:
    """Draws the top line. A long name may be cut, since its character identifies the player."""
    box = draw_badge(canvas, player, box)
    canvas.block(fit(player.name, ANY_SIZE, box.width, box.height), box, "left")


def stars(points: int | None) -> str:
    return "" if points is None else f"{points}★"


def draw_strip(canvas: Canvas, strip: Strip, box: Box) -> Box:
    line = box.top(LINE)
    canvas.areas.append((box.top(LINE + 1), "player"))
    if strip.waits:
        line = canvas.icon_at_right("wait_small", line)
    else:
        line = canvas.at_right(stars(strip.points), line)
    if what := trc("strip", "Wait") if strip.waits else strip.sought or strip.task:
        badge = icon(strip.player.character).width + 2
        room = line.width - badge * (1 + strip.player.computer) - _SHORTEST_NAME
        width = min(room, fit(canvas.string(what), [SMALL], line.width, LINE).width)
        canvas.text(what, line.inset(left=line.width - width), PLAIN)
        line = line.inset(right=width + _GAP)
    draw_player(canvas, strip.player, line)
    canvas.rule(box, box.y + LINE)
    return box.inset(top=LINE + 2)


def draw_hints(canvas: Canvas, hints: ButtonLabels | None, box: Box, lines: int = 1) -> Box:
    """Draws hints in up to so many lines at the foot of the box. Returns the room above them."""
    labels = _labels(canvas, hints) if hints else []
    if not labels:
        return box
    rows: list[list[str]] = [[]]
    for label in labels:
        if rows[-1] and len(rows) < lines and _width([*rows[-1], label]) > box.width:
            rows.append([])
        rows[-1].append(label)
    for row in reversed(rows):
        _draw_row(canvas, row, box.inset(top=box.height - LINE))
        box = box.inset(bottom=LINE)
    return box


def _labels(canvas: Canvas, hints: ButtonLabels) -> list[str]:
    def label(symbol: str, hint: ButtonLabel | None) -> str:
        if hint is None:
            return ""
        # Dots after the symbol: keep pressing.
        return f"{symbol}{'…' * hint.hold} {canvas.string(hint.label)}".strip()

    if hints.prev and hints.prev == hints.next:
        arrows = [label("◀ ▶", hints.prev)]
    else:
        arrows = [label("◀", hints.prev), label("▶", hints.next)]
    return [each for each in (*arrows, label("✓", hints.ok), label("↩", hints.back)) if each]


def _natural(label: str, font: Font) -> int:
    return fit(label, [font], 1000, LINE).width


def _width(labels: list[str], font: Font = SMALL) -> int:
    return sum(_natural(label, font) for label in labels) + _GAP * (len(labels) - 1)


def _draw_row(canvas: Canvas, labels: list[str], box: Box) -> None:
    canvas.areas.append((box, "hints"))
    font = SMALL if _width(labels) <= box.width else NARROW
    widths = [_natural(label, font) for label in labels]
    for _ in range(_width(labels, font) - box.width):
        widths[widths.index(max(widths))] -= 1
    gap = min(3 * _GAP, (box.width - sum(widths)) // max(1, len(labels) - 1))
    x = box.centred(sum(widths) + gap * (len(labels) - 1), 0).x
    for label, width in zip(labels, widths, strict=True):
        canvas.text(label, Box(x, box.y, width, LINE), [font])
        x += width + gap
