"""A view in words, for pages, screen readers and terminals; and where its cells lie."""

import math
from collections.abc import Iterator
from typing import assert_never

from pharao_core.i18n import text
from pharao_core.i18n.names import points
from pharao_core.i18n.text import Argument, Joined, Listed, Text, sentences, tr, trc, trn
from pharao_core.i18n.translator import Translator
from pharao_core.narration.events import standing
from pharao_core.rules.board import COLUMNS, ROWS
from pharao_core.ui import views

_SIDES = {(1, 0): "right", (-1, 0): "left", (0, 1): "down", (0, -1): "up"}


def quarters(angle: float) -> int:
    return math.floor(angle / 90 + 0.5) % 4


def place(cell: int, angle: float) -> tuple[int, int]:
    """A cell's column from the left and row from the top, on the turned board."""
    row, x = divmod(cell, COLUMNS)
    y, width, height = ROWS - 1 - row, COLUMNS, ROWS
    for _ in range(quarters(angle)):
        x, y, width, height = height - 1 - y, x, height, width
    return x, y


def direction(slide: tuple[int, int], angle: float) -> str:
    (x, y), (to_x, to_y) = (place(cell, angle) for cell in slide)
    return _SIDES[to_x - x, to_y - y]


_MARKS = {
    "eliminated": trc("standings", "out"),
    "sitting_out": trc("standings", "sitting out"),
    "winner": trc("standings", "winner"),
}
_DIRECTIONS = {
    "left": trc("slide", "to the left"),
    "right": trc("slide", "to the right"),
    "up": trc("slide", "upwards"),
    "down": trc("slide", "downwards"),
}
_CORNERS = (
    tr("The marked corner is at the bottom left"),
    tr("The marked corner is at the top left"),
    tr("The marked corner is at the top right"),
    tr("The marked corner is at the bottom right"),
)


def describe(view: views.View, translator: Translator) -> str:
    """All that the view shows, with nothing shortened."""
    parts = list(_body(view))
    if view.strip and not isinstance(view, views.SearchView):
        parts.append(_turn(view.strip.player, view.strip.sought, view.strip.points))
        parts.append(tr("Don't slide yet") if view.strip.waits else view.strip.task)
    if view.hints:
        parts.extend(_hints(view.hints))
    return translator(sentences(*parts))


def _body(view: views.View) -> Iterator[Argument | None]:
    match view:
        case views.SearchView():
            yield _turn(view.player, view.sought, view.points)
            yield view.note
            if view.pile is not None:
                yield tr("Pile {pile}", pile=view.pile)
            if view.tally:
                yield standing(view.tally)
            if not view.ready:
                yield tr("Don't slide yet")
        case views.Notice():
            yield from (view.headline, view.detail)
        case views.Menu():
            position = tr("{index} of {count}", index=view.index + 1, count=view.count)
            yield from (view.title, _commas(view.item, position), view.explanation)
        case views.Standings():
            yield view.title
            for row in view.rows:
                rank = None if row.rank is None else tr("Place {rank}", rank=row.rank)
                mark = _MARKS[row.mark] if row.mark else None
                wins = trn("{n} win", "{n} wins", row.points)
                count = wins if view.counts_wins else points(row.points)
                yield _commas(rank, _name(row.player), count, mark)
        case views.Race():
            yield from _race(view)
        case views.Hand():
            yield _commas(_name(view.player), points(sum(worth for _, worth in view.cards)))
            cards = (Joined((text.TreasureName(name), f"({worth})")) for name, worth in view.cards)
            yield tr("Cards: {cards}", cards=Listed(tuple(cards))) if view.cards else None
        case views.BoardView():
            yield from _board(view)
        case views.Dial():
            yield from (view.headline, view.detail)
            yield tr("{degrees}° to go", degrees=round(view.left))
            if view.clockwise is not None:
                yield tr("Clockwise") if view.clockwise else tr("Anticlockwise")
        case views.NameEntry():
            yield from (view.title, view.name)
            yield from (" ".join(group.replace(" ", "␣")) for group in view.groups)
        case views.Progress():
            yield from (view.headline, view.detail, f"{min(1, max(0, view.fraction)):.0%}")
        case _:
            assert_never(view)


def _commas(*parts: Argument | None) -> Text:
    return Joined(tuple(part for part in parts if part is not None), ", ")


def _name(player: views.PlayerBadge) -> Argument:
    return tr("{player} (computer)", player=player.name) if player.computer else player.name


def _turn(player: views.PlayerBadge, sought: Text | None, worth: int | None) -> Text:
    turn = tr("To play: {player}", player=_name(player))
    goal = None if sought is None else tr("looking for {sought:the}", sought=sought)
    return _commas(turn, goal, None if worth is None else points(worth))


def _race(view: views.Race) -> Iterator[Text | None]:
    yield view.title
    for lane in view.lanes:
        yield _commas(
            lane.label, tr("{points} of {goal} points", points=lane.points, goal=lane.goal)
        )
    if view.lives is not None:
        yield tr("Lives: {count}", count=view.lives)
    if view.streak is not None:
        yield tr("In a row: {count}", count=view.streak)


def _board(view: views.BoardView) -> Iterator[Text | None]:
    def where(cell: int) -> Text:
        x, y = place(cell, view.angle)
        return tr("row {row}, column {column}", row=y + 1, column=x + 1)

    def each(cells: frozenset[int]) -> Text:
        in_order = sorted(cells, key=lambda cell: place(cell, view.angle)[::-1])
        return Joined(tuple(map(where, in_order)), "; ")

    yield from (view.caption, view.detail)
    yield _CORNERS[quarters(view.angle)]
    if len(view.holes) > 4:
        yield tr("Empty cells: {count}", count=len(view.holes))
    elif view.holes:
        yield tr("Empty: {cells}", cells=each(view.holes))
    if view.marked:
        yield tr("Marked: {cells}", cells=each(view.marked))
    if view.cursor is not None:
        yield tr("Selected: {key}", key=where(view.cursor))
    if view.slide is not None:
        way = _DIRECTIONS[direction(view.slide, view.angle)]
        yield tr(
            "Slide the pyramid at {cell} {direction}", cell=where(view.slide[0]), direction=way
        )


def _hints(hints: views.ButtonLabels) -> Iterator[Text]:
    for button, hint in (
        (trc("button name", "Previous"), hints.prev),
        (trc("button name", "Next"), hints.next),
        (trc("button name", "OK"), hints.ok),
        (trc("button name", "Back"), hints.back),
    ):
        if hint and hint.label:
            press = tr("Hold {button}", button=button) if hint.hold else button
            yield Joined((press, hint.label), ": ")


def summary(
    view: views.View, instruction: Text | None
) -> tuple[str | None, Argument | None, Argument | None]:
    """A picture, a headline and a detail."""
    match view:
        case views.SearchView():
            return view.picture, view.sought, view.note
        case views.Notice() | views.Progress():
            return view.picture, view.headline, view.detail
        case views.Menu():
            return view.picture, view.item, view.explanation
        case views.Standings():
            rows = (Joined((row.player.name, row.points), ": ") for row in view.rows)
            return "trophy", view.title, Joined(tuple(rows), "\n")
        case views.Race():
            lanes = (
                Joined((lane.label, f"{lane.points}/{lane.goal}"), ": ") for lane in view.lanes
            )
            return "trophy", view.title or tr("Scores"), Joined(tuple(lanes), "\n")
        case views.Hand():
            return view.player.character, view.player.name, None
        case views.BoardView():
            return view.picture, view.caption, None
        case views.Dial():
            return "undo" if view.clockwise is False else "turn", view.headline, view.detail
        case views.NameEntry():
            return None, f"{view.name}_", instruction
        case _:
            assert_never(view)
