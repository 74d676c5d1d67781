"""Turns a page's JSON into the companion's commands, and its refusals into HTTP errors."""

import asyncio
from typing import Any

from pharao_core.frontends.web.bridge import Fields, GameBridge, HttpError, field, one_of
from pharao_core.i18n.text import phrase
from pharao_core.referee.lines import Order
from pharao_core.rules.deal import Seat
from pharao_core.session import commands
from pharao_core.ui.views import CHARACTERS

# Those that a page may give, each as a value of "do".
_ORDERS = (Order.TURNED, Order.TAKE_BACK)
_PATIENCE_S = 10
_OFF = phrase("The game is switched off.")


async def send(
    bridge: GameBridge, command: commands.CompanionCommand, prompt_id: str | None = None
) -> str:
    """Waits until the command has been obeyed, and returns the next prompt id."""
    future = bridge.send(command, prompt_id)
    if future is None:
        raise HttpError(503, _OFF)
    try:
        return await asyncio.wait_for(asyncio.wrap_future(future), _PATIENCE_S)
    except TimeoutError:
        raise HttpError(503, _OFF) from None
    except commands.CommandRefused as refusal:
        status = 400 if isinstance(refusal, commands.BadCommand) else 409
        raise HttpError(status, str(refusal)) from None


async def obey(bridge: GameBridge, fields: Fields) -> str:
    command = command_in(fields)
    needs_its_prompt = isinstance(command, commands.GiveAnswer | commands.GiveOrder)
    prompt_id = field(fields, "prompt_id", str) if needs_its_prompt else prompt_id_in(fields)
    return await send(bridge, command, prompt_id)


def prompt_id_in(fields: Fields) -> str | None:
    return None if fields.get("prompt_id") is None else field(fields, "prompt_id", str)


def prepare_command(fields: Fields) -> commands.Prepare:
    for seat in (given := field(fields, "seats", list[dict[str, Any]])):
        seat["name"] = field(seat, "name", str).strip()
        one_of(seat, "character", CHARACTERS)
    seats = field({"seats": given}, "seats", tuple[Seat, ...])
    return commands.Prepare(
        seats, field(fields, "preset", str), field(fields, "abandon", bool, False)
    )


def command_in(fields: Fields) -> commands.CompanionCommand:
    match one_of(fields, "do", ("prepare", "answer", "press", *_ORDERS)):
        case "prepare":
            return prepare_command(fields)
        case "answer":
            tapped = field(fields, "tapped", bool, False)
            return commands.GiveAnswer(field(fields, "choice", str), tapped)
        case "press":
            return commands.Tap(field(fields, "button", str), field(fields, "hold", bool))
        case order:
            return commands.GiveOrder(Order(order))
