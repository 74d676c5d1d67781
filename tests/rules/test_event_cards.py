"""In each game Ann draws the event. Ben sits on her left, and Cem on her right."""

import pytest

from pharao_core.rules.cards import TREASURES, parse_card
from pharao_core.rules.errors import IllegalMove
from pharao_core.rules.events import Answered, CardDrawn, Found, Missed, Transferred, Turned
from pharao_core.rules.moves import Answer, Turn
from pharao_core.rules.steps import OwedTurn, Question, Search, Topic
from tests.rules.tables import answer, assert_refused, event_game, game_of, hands, slide, uncover

ANN_DRAWS = CardDrawn("Ann", 1, parse_card("trumpet:1"))
BEN_DRAWS = CardDrawn("Ben", 1, parse_card("trumpet:1"))


def passes(card, giver, taker):
    return Transferred(giver, taker, parse_card(card))


def test_sandstorm_turns_by_half_even_without_quarter_turns_and_the_drawer_draws_again():
    game = game_of("sandstorm trumpet:1", turn_from_pile=0)
    assert game.position.step == OwedTurn("Ann", 180)
    assert game.play(Turn()) == [Turned(180), ANN_DRAWS]


def test_gift_takes_the_cheapest_matching_card_of_each_opponent_and_turns_nothing():
    holding = {"Ben": "duck:1 dog:2 dog:4", "Cem": "dog:1"}
    game = event_game("gift", holding=holding, turn_from_pile=1)
    assert uncover(game, "dog") == [
        Found("Ann", "dog"),
        passes("dog:2", "Ben", "Ann"),
        passes("dog:1", "Cem", "Ann"),
        BEN_DRAWS,
    ]
    assert hands(game) == {"Ann": "dog:1 dog:2", "Ben": "duck:1 dog:4"}


def test_gift_brings_nothing_from_other_cards_or_an_empty_hand():
    game = event_game("gift", holding={"Ben": "duck:1"})
    assert uncover(game, "dog") == [Found("Ann", "dog"), BEN_DRAWS]


def test_gift_needs_a_slide_but_may_return_to_the_visible_treasure():
    game = game_of("dog:1 gift trumpet:1")
    uncover(game, "dog")
    assert game.position.step == Search("Ben", None)
    slide(game, "d3 c3")
    assert hands(game) == {"Ben": "dog:1"}


def test_risk_names_two_different_treasures_that_are_not_visible():
    game = game_of("dog:1 risk")
    uncover(game, "dog")
    assert set(game.position.step.choices) == set(TREASURES) - {"dog"}
    answer(game, "duck")
    for choice in ("dog", "duck", "Ann", ""):
        assert_refused(game, Answer(choice), IllegalMove, "is not one of parrot")


def test_risk_won_costs_nothing_and_wins_nothing():
    game = event_game("risk", holding={"Ann": "pram:1", "Ben": "hippo:2"}, turn_from_pile=1)
    answer(game, "dog", "duck")
    assert uncover(game, "dog") == [Found("Ann", "dog")]
    assert uncover(game, "duck") == [Found("Ann", "duck"), BEN_DRAWS]


@pytest.mark.parametrize(
    ("held", "reward"), [("dog:1 pram:2", [passes("pram:2", "Ben", "Ann")]), ("", [])]
)
def test_a_rewarded_risk_draws_blind_from_the_left_hand_neighbour(held, reward):
    holding = {"Ben": held, "Cem": "mummy:1"}
    game = event_game("risk", holding=holding, draws=(3,), risk_reward=True)
    answer(game, "dog", "duck")
    uncover(game, "dog")
    assert uncover(game, "duck") == [Found("Ann", "duck"), *reward, BEN_DRAWS]


@pytest.mark.parametrize("way", ["c3 d3 c3", "d4 e4", "d2 d1"], ids=["back", "early", "other"])
def test_risk_lost_gives_the_cheapest_card_to_a_chosen_opponent(way):
    game = event_game("risk", holding={"Ann": "dog:2 sphinx:1 pram:1"})
    answer(game, "dog", "duck")
    slide(game, way)
    assert game.position.step == Question("Ann", Topic.RISK_RECIPIENT, ("Ben", "Cem"))
    answered = Answered("Ann", Topic.RISK_RECIPIENT, "Cem", None)
    assert answer(game, "Cem") == [answered, passes("pram:1", "Ann", "Cem"), BEN_DRAWS]


def test_risk_lost_asks_nothing_with_one_opponent():
    game = event_game("risk", "Ann Ben", holding={"Ann": "pram:1"})
    answer(game, "duck", "hippo")
    assert uncover(game, "dog")[1:] == [passes("pram:1", "Ann", "Ben"), BEN_DRAWS]


def test_risk_lost_asks_nothing_of_an_empty_hand():
    game = event_game("risk")
    answer(game, "duck", "hippo")
    assert uncover(game, "dog") == [Missed("Ann", "dog"), BEN_DRAWS]


def test_mirage_found_takes_the_blind_card_of_the_right_hand_neighbour():
    game = event_game("mirage", holding={"Ben": "pram:1", "Cem": "dog:1 duck:2"}, draws=(5,))
    assert game.position.step == Search("Ann", "duck", parse_card("duck:2"), "Cem")
    assert uncover(game, "duck") == [
        Found("Ann", "duck"),
        passes("duck:2", "Cem", "Ann"),
        BEN_DRAWS,
    ]


@pytest.mark.parametrize(
    ("held", "paid"), [("pram:1 hippo:2", [passes("pram:1", "Ann", "Cem")]), ("", [])]
)
def test_mirage_missed_pays_the_neighbour(held, paid):
    game = event_game("mirage", holding={"Ann": held, "Cem": "duck:2"})
    assert uncover(game, "dog") == [Missed("Ann", "dog"), *paid, BEN_DRAWS]
    assert "duck:2" in hands(game)["Cem"]


def test_mirage_of_the_visible_treasure_is_found_at_once():
    game = game_of("dog:1 mirage trumpet:1")
    assert uncover(game, "dog")[2:4] == [Found("Ben", "dog"), passes("dog:1", "Ann", "Ben")]


def test_mirage_beside_an_empty_hand_draws_again():
    assert game_of("mirage trumpet:1").position.opening[-1] == ANN_DRAWS


@pytest.mark.parametrize(
    ("uncovered", "holding", "outcome"),
    [
        ("duck", {"Ann": "dog:1 pram:2", "Cem": "hippo:1"}, [passes("pram:2", "Ann", "Cem")]),
        ("dog", {"Ann": "dog:1", "Cem": "hippo:1 mummy:3"}, [passes("mummy:3", "Cem", "Ann")]),
        ("duck", {"Cem": "hippo:1"}, []),
        ("dog", {"Ann": "dog:1"}, []),
    ],
    ids=["found", "missed", "found, empty hand", "missed, empty hand"],
)
def test_poker_makes_the_opponent_search(uncovered, holding, outcome):
    game = event_game("poker", holding=holding, draws=(1,))
    assert_refused(game, Answer("Ann"), IllegalMove)
    answer(game, "Cem", "duck")
    verdict = Found if uncovered == "duck" else Missed
    assert uncover(game, uncovered) == [verdict("Cem", uncovered), *outcome, BEN_DRAWS]


def test_poker_for_two_asks_only_for_a_hidden_treasure():
    game = game_of("dog:1 poker", "Ann Ben")
    uncover(game, "dog")
    hidden = tuple(treasure for treasure in TREASURES if treasure != "dog")
    assert game.position.step == Question("Ben", Topic.POKER_TREASURE, hidden, "Ann")


def test_blind_draws_use_their_numbers_in_turn_but_none_for_an_empty_hand():
    holding = {"Ben": "dog:1 duck:1 hippo:1"}
    game = event_game("poker " * 4, "Ann Ben", holding=holding, draws=(2, 0))
    taken = []
    # Ben finds, and Ann has nothing to lose. Then Ann finds, Ben misses and Ann finds.
    for named, uncovered in [("dog", "dog"), ("duck", "duck"), ("pram", "dog"), ("duck", "duck")]:
        answer(game, named)
        taken += [e.card.treasure for e in uncover(game, uncovered) if isinstance(e, Transferred)]
    assert taken == ["hippo", "dog", "duck"]
