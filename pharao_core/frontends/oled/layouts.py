"""Where the parts of each view go on the display."""

import math
from typing import assert_never

from PIL import Image

from pharao_core.frontends.oled.art import PICTURE, icon
from pharao_core.frontends.oled.bars import draw_hints, draw_player, draw_strip, stars
from pharao_core.frontends.oled.canvas import DARK, HEIGHT, LINE, LIT, PLAIN, WIDTH, Box, Canvas
from pharao_core.frontends.oled.colours import painted
from pharao_core.frontends.oled.figures import board_height, draw_board, draw_race, draw_tally
from pharao_core.frontends.oled.font import LARGE, MEDIUM, SMALL, fit
from pharao_core.i18n.text import Text, tr
from pharao_core.i18n.translator import Translator
from pharao_core.ui import views

_KEY_BUTTONS = "◀▶✓"
_KEYS_IN_A_LINE = 4


def render(view: views.View, translator: Translator) -> Image.Image:
    """The view as 128x64 pixels of mode "1"."""
    return _draw(view, translator).image


def render_in_colour(
    view: views.View, translator: Translator, size: tuple[int, int]
) -> Image.Image:
    """The page is laid out in the panel's shape, so that it fills it without being stretched."""
    return painted(_draw(view, translator, WIDTH * size[1] // size[0]), size)


def shortened(view: views.View, translator: Translator, height: int = HEIGHT) -> list[str]:
    """The texts that lose their end in this view. A name beside its character is not counted."""
    return _draw(view, translator, height).shortened


def _draw(view: views.View, translator: Translator, height: int = HEIGHT) -> Canvas:
    canvas = Canvas(translator, height)
    if isinstance(view, views.Notice) and view.link:
        canvas.headed(view.headline, view.detail, draw_qr_code(canvas, view.link))
        return canvas
    box = Box(0, 0, WIDTH, height)
    if view.strip and not isinstance(view, views.SearchView):
        box = draw_strip(canvas, view.strip, box)
    if isinstance(view, views.BoardView) and board_height(view.angle) > box.height - LINE:
        # An upright board under a strip leaves the hints no room but beside it.
        box = draw_hints(canvas, view.hints, draw_board(canvas, view, box), lines=2)
        _caption(canvas, view, box)
        return canvas
    box = draw_hints(canvas, view.hints, box)
    match view:
        case views.SearchView():
            _search(canvas, view, box)
        case views.Notice():
            canvas.headed(view.headline, view.detail, canvas.picture(view.picture, box))
        case views.Menu():
            _menu(canvas, view, box)
        case views.Standings():
            _standings(canvas, view, box)
        case views.Race():
            draw_race(canvas, view, box)
        case views.Hand():
            _hand(canvas, view, box)
        case views.BoardView():
            _caption(canvas, view, draw_board(canvas, view, box))
        case views.Dial():
            _dial(canvas, view, box)
        case views.NameEntry():
            _name_entry(canvas, view, box)
        case views.Progress():
            _progress(canvas, view, box)
        case _:
            assert_never(view)
    return canvas


def _search(canvas: Canvas, view: views.SearchView, box: Box) -> None:
    head = box.top(LARGE.height)
    mark = "ready" if view.ready else "wait"
    beside = canvas.icon_at_right(mark, head)
    canvas.areas += [(head, mark), (beside, "player")]
    draw_player(canvas, view.player, beside)
    canvas.rule(box, head.bottom)
    box = canvas.picture(view.picture, box.inset(top=head.height + 1))
    if view.points is not None or view.pile is not None:
        foot = box.inset(top=box.height - LARGE.height)
        box = box.inset(bottom=foot.height)
        if view.tally:
            foot = draw_tally(canvas, view.tally, foot)
        elif view.pile is not None:
            pile = canvas.string(tr("Pile {pile}", pile=view.pile))
            foot = canvas.at_right(pile, foot)
        if view.points is not None:
            # Stars to count for a child who can't read numbers yet.
            row = "★" * view.points
            countable = row and LARGE.width(row) <= foot.width
            canvas.text(row if countable else stars(view.points), foot)
            canvas.areas.append((foot, "points"))
    canvas.headed(view.sought, view.note, box)


def _title(canvas: Canvas, title: Text, box: Box, position: str = "") -> Box:
    canvas.areas.append((box.top(LINE), "title"))
    line = canvas.at_right(position, box.top(LINE))
    canvas.text(title, line, [MEDIUM, *PLAIN], "left")
    return box.inset(top=LINE + 1)


def _menu(canvas: Canvas, view: views.Menu, box: Box) -> None:
    box = _title(canvas, view.title, box, f"{view.index + 1}/{view.count}")
    canvas.headed(view.item, view.explanation, canvas.picture(view.picture, box))


def _standings(canvas: Canvas, view: views.Standings, box: Box) -> None:
    count = len(view.rows)
    if view.title is not None and box.height > LINE * (count + 1):
        box = _title(canvas, view.title, box)
    pitch = min(LARGE.height + 1, max(LINE, box.height // max(1, count)))
    font = LARGE if pitch >= LARGE.height else MEDIUM
    digits = max((font.width(str(row.points)) for row in view.rows), default=0)
    top = box.centred(0, pitch * count).y
    for index, row in enumerate(view.rows):
        line = Box(box.x, top + index * pitch, box.width, pitch)
        canvas.at_right(str(row.points), line, font)
        line = line.inset(right=digits + 3)
        if row.mark:
            line = canvas.icon_at_right(row.mark, line)
        if row.rank is not None:
            canvas.text(row.rank, line.left(font.width("4")), [font])
            line = line.inset(left=font.width("4") + 3)
        draw_player(canvas, row.player, line)


def _hand(canvas: Canvas, view: views.Hand, box: Box) -> None:
    total = stars(sum(points for _, points in view.cards))
    draw_player(canvas, view.player, canvas.at_right(total, box.top(LINE), MEDIUM))
    box = box.inset(top=LINE + 1)
    if not view.cards:
        canvas.text(tr("No cards yet"), box)
        return
    page = view.cards[view.first : view.first + views.HAND_PAGE]
    pitch = PICTURE + 6
    row = box.centred(pitch * len(page), min(box.height, PICTURE + LINE + 1))
    for index, (treasure, points) in enumerate(page):
        card = row.inset(left=index * pitch).left(pitch)
        canvas.stamp_picture(treasure, card.top(PICTURE))
        label = card.inset(top=card.height - LINE)
        # Between a strip and hints, the points have to cover a corner of the picture.
        if label.y < card.y + PICTURE:
            label = label.inset(left=pitch - SMALL.width(stars(points)) - 4, right=2)
            canvas.pen.rectangle(label.corners, DARK)
        canvas.text(stars(points), label, [SMALL])
    if view.first > 0:
        canvas.text("◀", box.left(5), [SMALL])
    if view.first + views.HAND_PAGE < len(view.cards):
        canvas.at_right("▶", box)


def _caption(canvas: Canvas, view: views.BoardView, box: Box) -> None:
    caption = canvas.string(view.caption)
    if view.detail is not None:
        caption += "\n" + canvas.string(view.detail)
    if view.picture is not None:
        below = fit(caption, PLAIN, box.width, box.height - PICTURE)
        beside = fit(caption, PLAIN, box.width - PICTURE - 3, box.height)
        if below.cut and not beside.cut:
            box = canvas.picture(view.picture, box)
        else:
            canvas.stamp_picture(view.picture, box.top(PICTURE))
            box = box.inset(top=PICTURE)
    canvas.text(caption, box)


def _dial(canvas: Canvas, view: views.Dial, box: Box) -> None:
    """A disc whose lit wedge, from twelve o'clock on, is what remains to be turned."""
    size = 41
    ring = box.left(size).centred(size, size)
    canvas.areas.append((ring, "turn"))
    face = ring.inset(8, 8, 8, 8)
    canvas.pen.ellipse(face.corners, outline=LIT)
    sense = -1 if view.clockwise is False else 1
    goal = math.radians(sense * view.total)
    x, y = face.centred(1, 1)[:2]
    radius = face.width // 2
    end = (round(x + radius * math.sin(goal)), round(y - radius * math.cos(goal)))
    canvas.pen.line([(x, face.y), (x, y), end], LIT)
    if view.left >= 1:
        edges = sorted(sense * angle - 90 for angle in (view.total - view.left, view.total))
        canvas.pen.pieslice(face.corners, edges[0], edges[1], LIT)
    canvas.pen.arc(ring.inset(3, 3, 3, 3).corners, 190, 350, LIT)
    head = icon("down")
    if view.clockwise is not False:
        canvas.stamp(head, ring.right - head.width, y - 6)
    if view.clockwise is not True:
        canvas.stamp(head, ring.x, y - 6)
    canvas.headed(view.headline, view.detail, box.inset(left=size + 3))


def _name_entry(canvas: Canvas, view: views.NameEntry, box: Box) -> None:
    box = _title(canvas, view.title, box)
    keys = box.inset(top=box.height - 2 * LINE - 3)
    canvas.text(view.name.replace(" ", "\u00a0") + "_", box.inset(bottom=keys.height + 1))
    pitch = (keys.width + 1) // len(_KEY_BUTTONS)
    for place, (button, group) in enumerate(zip(_KEY_BUTTONS, view.groups, strict=False)):
        key = keys.inset(left=place * pitch).left(pitch - 1)
        canvas.pen.rounded_rectangle(key.corners, 2, outline=LIT)
        tab = key.left(9)
        canvas.pen.rounded_rectangle(tab.corners, 2, LIT)
        canvas.stamp_centred(SMALL.image(button), tab, DARK)
        letters, room = group.replace(" ", "␣"), key.inset(tab.width + 1, 1, 1, 1)
        if len(letters) > _KEYS_IN_A_LINE:
            half = (len(letters) + 1) // 2
            canvas.text(f"{letters[:half]}\n{letters[half:]}", room, PLAIN)
        else:
            canvas.text(letters, room)


def _progress(canvas: Canvas, view: views.Progress, box: Box) -> None:
    bar = box.inset(top=box.height - LINE, bottom=1)
    canvas.pen.rounded_rectangle(bar.corners, 2, outline=LIT)
    canvas.areas.append((bar, "bar"))
    inner = bar.inset(2, 2, 2, 2)
    if filled := round(inner.width * min(1, max(0, view.fraction))):
        canvas.pen.rectangle(inner.left(filled).corners, LIT)
    box = box.inset(bottom=LINE + 2)
    canvas.headed(view.headline, view.detail, canvas.picture(view.picture, box))


_MIN_MARGIN = 3


def draw_qr_code(canvas: Canvas, link: str) -> Box:
    """Fills the display's left half, dark on lit as cameras expect. Returns the room beside it."""
    import segno  # It takes 1 MiB, and most evenings pair no phone.

    modules = segno.make_qr(link).matrix
    side = len(modules)
    code = Image.frombytes("L", (side, side), bytes(255 * bit for row in modules for bit in row))
    size = side * max(1, (HEIGHT - 2 * _MIN_MARGIN) // side)
    square = Box(0, (canvas.image.height - HEIGHT) // 2, HEIGHT, HEIGHT)
    canvas.pen.rectangle(square.corners, LIT)
    canvas.stamp_centred(code.resize((size, size), Image.Resampling.NEAREST), square, DARK)
    return Box(0, 0, *canvas.image.size).inset(left=square.width + 2)
