"""The simulated table's routes, all private to its page."""

from math import inf
from pathlib import Path
from typing import Annotated, Any

from msgspec import Meta
from starlette.requests import Request
from starlette.responses import JSONResponse, RedirectResponse, Response
from starlette.routing import BaseRoute, Route

from pharao_core.frontends.web.bridge import Fields, HttpError, field, one_of
from pharao_core.frontends.web.commands import prepare_command, prompt_id_in, send
from pharao_core.frontends.web.guard import PAIR_FIRST, read_fields
from pharao_core.frontends.web.routes import SharedRoutes, framed, static_routes
from pharao_core.i18n.text import phrase
from pharao_core.i18n.translator import browser_language
from pharao_core.rules.board import ALL_CELLS, Cell, parse_cell
from pharao_core.rules.deal import open_layout
from pharao_core.session.commands import GAME_UNDER_WAY, Practise, SetLanguage, Square, StartGame
from pharao_core.simulator.browser.chores import KINDS
from pharao_core.simulator.browser.gestures import DIRECTIONS
from pharao_core.simulator.browser.table import SETTLE_MS, BrowserTable, blank_cell, chips_of
from pharao_core.ui.buttons import BUTTONS
from pharao_core.ui.views import BoardView

_STATIC = Path(__file__).with_name("static")
_NOISE_RATE = 0.03

_Share = Annotated[float, Meta(ge=0, le=1)]
_Degrees = Annotated[float, Meta(ge=-1440, le=1440)]
_Quarters = Annotated[int, Meta(ge=-8, le=8)]


def routes(table: BrowserTable, shared: SharedRoutes) -> list[BaseRoute]:
    async def page(request: Request) -> Response:
        if not shared.is_trusted(request):
            return RedirectResponse("/companion")
        if table.takes_browser_language:
            table.takes_browser_language = False
            language = browser_language(request.headers.get("accept-language", ""))
            await send(table.bridge, SetLanguage(language))
        return framed(_STATIC / "table.html")

    async def stream(request: Request) -> Response:
        if not shared.is_trusted(request):  # The display's pixels would show the pairing code.
            raise HttpError(403, PAIR_FIRST)
        return await shared.stream(
            request,
            scene=table.scene,
            display=lambda: table.pixels,
            buzzer=lambda: table.tones,
            speech=lambda: table.speech.line,
        )

    async def gesture(request: Request) -> Response:
        fields = await read_fields(request)
        if fields.get("do") == "play":
            await _play(table, fields)
        elif fields.get("do") == "practise":
            await send(table.bridge, Practise())
        elif fields.get("do") == "language":
            await send(table.bridge, SetLanguage(field(fields, "language", str)))
        else:
            with table.rig.lock:
                _make(table, fields)
        table.pacer.wake.set()
        table.bridge.announce()
        return JSONResponse({})

    async def spoken(request: Request) -> Response:
        fields = await read_fields(request)
        table.speech.report(field(fields, "number", int), field(fields, "speaks", bool))
        return JSONResponse({})

    return [
        Route("/", page),
        Route("/sim/stream", stream),
        Route("/sim/gesture", gesture, methods=["POST"]),
        Route("/sim/spoken", spoken, methods=["POST"]),
        *static_routes("/sim/static", _STATIC),
    ]


def _make(table: BrowserTable, fields: Fields) -> None:
    gestures, rig = table.gestures, table.rig
    match name := field(fields, "do", str):
        case "touch":
            _touch(table, _cell(fields))
        case "push":
            gestures.push(one_of(fields, "direction", DIRECTIONS))
        case "drag":
            gestures.drag(_cell(fields), field(fields, "share", _Share))
        case "drop":
            gestures.drop()
        case "swing":
            gestures.swing(field(fields, "degrees", _Degrees))
        case "turn":
            gestures.turn(field(fields, "quarters", _Quarters))
        case "press":
            gestures.press(one_of(fields, "button", BUTTONS), field(fields, "down", bool))
        case "clear" | "fill" | "shuffle":
            _set_up(table, name)
        case "lift":
            gestures.lift(_cell(fields))
        case "sensor":
            state: Any = one_of(fields, "state", ("good", "dead", "stuck"))
            cell = _cell(fields)
            rig.board.set_sensor(cell, state, table.now())
            table.sensors[cell] = state
            if state == "good":
                del table.sensors[cell]
        case "disturb":
            table.disturber.start(one_of(fields, "kind", KINDS))
        case "noise":
            rig.noise.rate = _NOISE_RATE * field(fields, "on", bool)
        case "cable":
            rig.set_chain_fault(None if field(fields, "on", bool) else "stuck_high", table.now())
        case "power":
            table.switch(field(fields, "on", bool))
        case _:
            raise HttpError(400, f"{name!r:.40} is no known value of do")


def _cell(fields: Fields) -> Cell:
    return parse_cell(fields.get("cell"))


def _touch(table: BrowserTable, cell: Cell) -> None:
    if cell in table.gestures.lifted:
        table.gestures.lift(cell)
    elif table.is_placing:
        table.gestures.place(cell)
    else:
        table.gestures.slide(cell)


def _set_up(table: BrowserTable, chore: str) -> None:
    gestures, snapshot = table.gestures, table.bridge.latest
    if table.game_is_on:
        raise HttpError(409, phrase("Not in the middle of a game."))
    if chore == "clear":
        gestures.arrange(0)
    elif chore == "fill":
        # The display marks the cell that is to stay free.
        view = snapshot and snapshot.view
        marked = view.marked if isinstance(view, BoardView) else ()
        blank = (cell for cell in marked if cell not in gestures.chips)
        hole = next(blank, blank_cell(gestures.chips))
        gestures.arrange(ALL_CELLS & ~(1 << hole))
    elif table.rig.board.planned():
        raise HttpError(409, phrase("Take all the pyramids off first."))
    else:
        gestures.chips = chips_of(open_layout(table.rng)[0])


async def _play(table: BrowserTable, fields: Fields) -> None:
    """Sets the board up with fresh chips, and starts a game without teaching them."""
    if table.now() < table.deals_at:
        raise HttpError(409, GAME_UNDER_WAY)
    prepare, gestures = prepare_command(fields), table.gestures
    table.deals_at = inf  # a second request may come in while this one waits
    try:
        prompt_id = await send(table.bridge, prepare, prompt_id_in(fields))
    finally:
        table.deals_at = -inf
    layout, hole = open_layout(table.rng)

    def lay_chips_and_begin() -> None:
        gestures.chips = chips_of(layout)
        table.bridge.send(Square(), prompt_id)
        table.bridge.send(StartGame(prepare.seats, prepare.preset, layout, hole), prompt_id)

    with table.rig.lock:
        gestures.square()
        done_at = gestures.arrange(ALL_CELLS & ~(1 << hole))
        table.deals_at = done_at + SETTLE_MS
        table.rig.timeline.add(table.deals_at, lay_chips_and_begin)
