"""Search cards, turns of the board, elimination and the final count."""

import pytest

from pharao_core.rules.board import parse_cell
from pharao_core.rules.cards import parse_card
from pharao_core.rules.errors import IllegalMove
from pharao_core.rules.events import (
    CardDrawn,
    Eliminated,
    Found,
    GameOver,
    LifeLost,
    Missed,
    Slid,
    Turned,
)
from pharao_core.rules.moves import Answer, EndNow, Slide, Turn
from pharao_core.rules.steps import Over, OwedTurn, Search
from tests.rules.tables import assert_refused, game_of, hands, slide, uncover


def test_a_find_wins_the_card_and_the_next_player_draws_after_the_turn():
    game = game_of("duck:2 dog:1", turn_from_pile=1)
    assert list(game.story()) == [CardDrawn("Ann", 1, parse_card("duck:2"))]
    assert slide(game, "d4 e4") == [
        Slid("Ann", parse_cell("d4")),
        Slid("Ann", parse_cell("e4")),
        Found("Ann", "duck", 2),
    ]
    assert hands(game) == {"Ann": "duck:2"}
    assert game.position.step == OwedTurn("Ann", 90)
    assert game.play(Turn()) == [Turned(90), CardDrawn("Ben", 1, parse_card("dog:1"))]


@pytest.mark.parametrize("deck", ["duck:1 hippo:1", "| duck:1 hippo:1"])
def test_a_miss_leaves_the_card_to_the_next_player(deck):
    game = game_of(deck)
    assert uncover(game, "dog") == [Missed("Ann", "dog")]
    assert game.position.step == Search("Ben", "duck", parse_card("duck:1"))
    assert uncover(game, "duck")[1].player == "Cem"
    assert hands(game) == {"Ben": "duck:1"}


def test_returning_to_the_treasure_that_was_visible_is_a_miss():
    game = game_of("dog:1 duck:1")
    uncover(game, "dog")
    assert slide(game, "d3 c3")[-1] == Missed("Ben", "dog")


def test_a_card_that_shows_the_visible_treasure_is_found_at_once_and_the_board_turned():
    game = game_of("dog:1 dog:2 duck:1", turn_from_pile=1)
    uncover(game, "dog")
    assert game.play(Turn())[-1] == Found("Ben", "dog", 2)
    assert game.position.step == OwedTurn("Ben", 90)


@pytest.mark.parametrize(("first", "turns"), [(0, []), (1, [1, 2, 3]), (2, [2, 3]), (3, [3])])
def test_quarter_turns_begin_with_the_chosen_pile_and_none_follows_the_last_card(first, turns):
    game = game_of("dog:1 | duck:3 | hippo:4 pram:4", turn_from_pile=first)
    turned = []
    for treasure in ("dog", "duck", "hippo", "pram"):
        uncover(game, treasure)
        if isinstance(game.position.step, OwedTurn):
            turned.append(game.position.pile)
            game.play(Turn())
    assert turned == turns
    assert game.position.step == Over(("Ann",))


def test_a_miss_in_pile_three_eliminates_and_the_last_one_in_plays_alone():
    game = game_of("|| duck:4 hippo:4 pram:4")
    assert uncover(game, "dog") == [Missed("Ann", "dog"), Eliminated("Ann")]
    uncover(game, "computer")
    assert uncover(game, "duck")[-1].player == "Cem"
    assert uncover(game, "hippo")[-1].player == "Cem"
    assert uncover(game, "dog")[1:] == [
        Eliminated("Cem"),
        GameOver({"Ann": 0, "Ben": 0, "Cem": 8}, ("Cem",)),
    ]


def test_a_spare_life_pays_for_one_miss_in_pile_three_only():
    game = game_of("duck:1 || hippo:4", "Ann Ben", seat={"lives": 2})
    assert uncover(game, "dog") == [Missed("Ann", "dog")]
    uncover(game, "duck")
    assert uncover(game, "dog")[1:] == [LifeLost("Ann")]
    assert uncover(game, "duck")[1:] == [LifeLost("Ben")]
    assert uncover(game, "dog")[1:] == [Eliminated("Ann")]


def test_the_end_card_ends_the_game_with_cards_left():
    game = game_of("|| dog:4 end duck:4", "Ann Ben")
    assert uncover(game, "dog")[-1] == GameOver({"Ann": 4, "Ben": 0}, ("Ann",))
    assert game.position.cards_left == 1


def test_an_empty_deck_is_a_shared_win():
    assert list(game_of("", "Ann Ben").story()) == [GameOver({"Ann": 0, "Ben": 0}, ("Ann", "Ben"))]


@pytest.mark.parametrize(
    ("deck", "places"),
    [
        ("dog:1 duck:3 hippo:1", {"Ann": 2, "Ben": 1}),
        ("dog:1 duck:2 hippo:1", {"Ann": 1, "Ben": 2}),
        ("dog:2 duck:2", {"Ann": 1, "Ben": 1}),
    ],
    ids=["points", "then cards", "then shared"],
)
def test_who_wins(deck, places):
    game = game_of(deck, "Ann Ben")
    for card in deck.split():
        uncover(game, parse_card(card).treasure)
    assert game.position.players.places() == places
    assert game.position.step == Over(tuple(name for name in places if places[name] == 1))


def test_the_players_may_end_the_game_in_mid_search_and_nothing_follows():
    game = game_of("dog:1 duck:2", "Ann Ben")
    slide(game, "c3 d3")
    assert game.play(EndNow()) == [GameOver({"Ann": 1, "Ben": 0}, ("Ann",))]
    assert_refused(game, Slide(parse_cell("d4")), IllegalMove, "over")


@pytest.mark.parametrize("cell", [*map(parse_cell, ["d3", "e4", "f3"]), -1, 48])
def test_only_a_pyramid_beside_the_hole_slides(cell):
    assert_refused(game_of("dog:1"), Slide(cell), IllegalMove, "beside the hole at d3")


def test_moves_out_of_their_time_are_refused():
    assert_refused(game_of("dog:1"), Turn(), IllegalMove, "no turn")
    assert_refused(game_of("dog:1"), Answer("dog"), IllegalMove, "no question")
    assert_refused(game_of("sandstorm"), Slide(parse_cell("d4")), IllegalMove, "nobody")
    assert_refused(game_of("risk"), Slide(parse_cell("d4")), IllegalMove, "nobody")
