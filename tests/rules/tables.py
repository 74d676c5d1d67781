"""Small games on one board, to be read at a glance. The hole starts on d3.

6  parrot   .        pram     .        mummy    .        .        trumpet
5  .        .        .        .        .        .        .        .
4  .        .        .        .        duck     .        .        sphinx
3  hippo    .        dog      (hole)   .        .        .        .
2  .        .        .        .        .        .        .        .
1  glasses  .        .        computer .        dentures .        candlestick
   a        b        c        d        e        f        g        h
"""

from copy import deepcopy

import pytest

from pharao_core.rules.board import mask_of, parse_cell, route
from pharao_core.rules.cards import parse_card, parse_deck
from pharao_core.rules.deal import Deal, Options, Seat
from pharao_core.rules.game import Game
from pharao_core.rules.moves import Answer, Slide, Turn

CHIPS = (
    "parrot:a6 pram:c6 mummy:e6 trumpet:h6 hippo:a3 dog:c3 duck:e4 sphinx:h4"
    " glasses:a1 computer:d1 dentures:f1 candlestick:h1"
)
LAYOUT = {chip[:-3]: parse_cell(chip[-2:]) for chip in CHIPS.split()}
HOLE = parse_cell("d3")


def deal_of(deck, players="Ann Ben Cem", *, layout=LAYOUT, draws=(0,), seat=None, **options):
    """Piles are separated by `|`. The board is not turned unless the test asks for it."""
    piles = parse_deck(pile.split() for pile in [*deck.split("|"), "", ""][:3])
    seats = tuple(Seat(name, **seat or {}) for name in players.split())
    return Deal(seats, layout, HOLE, piles, draws, Options(**{"turn_from_pile": 0, **options}))


def game_of(deck, players="Ann Ben Cem", **settings):
    return Game(deal_of(deck, players, **settings))


def event_game(event, players="Ann Ben Cem", *, holding=None, **settings):
    """Everyone holds the given cards, Ann has drawn the event, and `trumpet:1` comes next."""
    game = game_of(f"sandstorm {event} trumpet:1", players, **settings)
    for name, cards in (holding or {}).items():
        game.position.players[name].hand += sorted(map(parse_card, cards.split()))
    game.play(Turn())
    return game


def slide(game, cells):
    return [event for cell in cells.split() for event in game.play(Slide(parse_cell(cell)))]


def uncover(game, treasure):
    """Slides to a treasure past all others. Returns what happened after the last slide."""
    position = game.position
    chips = mask_of(position.chips)
    goal = next(cell for cell, chip in position.chips.items() if chip == treasure)
    for cell in route(position.hole, goal, chips):
        happened = game.play(Slide(cell))
    return happened[1:]


def answer(game, *choices):
    return [event for choice in choices for event in game.play(Answer(choice))]


def hands(game):
    players = game.position.players.items()
    return {name: " ".join(map(str, player.hand)) for name, player in players if player.hand}


def state(game):
    """All that there is to a game, but for the events of the latest move."""
    position = vars(game.position) | {"_events": [], "_scoring": vars(game.position._scoring)}
    return deepcopy(position), list(game.moves), game.latest_search


def assert_refused(game, move, error, match=None):
    before = state(game)
    with pytest.raises(error, match=match):
        game.play(move)
    assert state(game) == before
