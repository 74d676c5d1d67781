"""One mind on the board of tests.rules.tables."""

from dataclasses import FrozenInstanceError
from random import Random

import pytest

from pharao_core.bots import Mind, sight_of
from pharao_core.referee.events import Peeked, Ready, Restore, Restored, Undone
from pharao_core.rules.board import CELLS, block_of, parse_cell
from pharao_core.rules.deal import COMPUTER_LEVELS
from pharao_core.rules.errors import BadDeal, IllegalMove
from pharao_core.rules.events import CardDrawn, ChipCorrected, Found, Hinted, Missed, Slid, Turned
from pharao_core.rules.moves import AcceptHole, Slide
from tests.rules.tables import HOLE, LAYOUT, answer, event_game, game_of, uncover


def mind_shown(chips, level="hard", seed=0, blanks=()):
    """A mind that has watched Ben uncover these."""
    mind = Mind(level, Random(seed))
    for cell in blanks:
        mind.observe(Slid("Ben", cell))
    for treasure, cell in chips.items():
        mind.observe(Slid("Ben", cell))
        mind.observe(Missed("Ben", treasure))
    return mind


def only(*treasures):
    return {treasure: LAYOUT[treasure] for treasure in treasures}


def search(game, mind):
    """Lets the mind make one search. Returns the cells it uncovered, and the verdict."""
    cells = []
    while len(cells) < 200:
        cells.append(mind.next_slide(sight_of(game.position)))
        happened = game.play(Slide(cells[-1]))
        for event in happened:
            mind.observe(event)
        if happened[1:]:
            return cells, happened[1]
    pytest.fail("the search does not end")


def test_a_sight_is_a_frozen_value_without_chips_or_cards_to_come():
    game = game_of("dog:1 duck:1")
    sight = sight_of(game.position)
    other = sight_of(game_of("dog:1 risk", layout={**LAYOUT, "dog": 1}).position)
    assert {sight} == {other}
    uncover(game, "dog")
    assert sight == other != sight_of(game.position)
    with pytest.raises(FrozenInstanceError):
        sight.hole = 0


def test_it_refuses_what_it_cannot_do():
    with pytest.raises(BadDeal, match="easy, medium, hard"):
        Mind("genius", Random(0))
    sight = sight_of(game_of("sandstorm").position)
    with pytest.raises(IllegalMove):
        mind_shown({}).next_slide(sight)
    with pytest.raises(IllegalMove):
        mind_shown({}).answer(sight)


@pytest.mark.parametrize("level", COMPUTER_LEVELS)
def test_it_goes_straight_to_a_known_treasure_round_the_others(level):
    cells, verdict = search(game_of("hippo:1"), mind_shown(only("dog", "hippo"), level))
    assert (len(cells), verdict) == (5, Found("Ann", "hippo", 1))


def test_it_prefers_cells_seen_blank():
    known_way = [parse_cell(name) for name in ["e3", "f3", "g3", "h3"]]
    assert search(game_of("sphinx:1"), mind_shown(only("sphinx"), blanks=known_way))[0] == [
        *known_way,
        LAYOUT["sphinx"],
    ]


def test_it_looks_for_the_last_treasure_in_the_last_block():
    others = {treasure: cell for treasure, cell in LAYOUT.items() if treasure != "trumpet"}
    cells, verdict = search(game_of("trumpet:1"), mind_shown(others))
    assert verdict == Found("Ann", "trumpet", 1)
    assert len(cells) <= 9


def test_it_finds_a_second_chip_in_a_block():
    layout = {**LAYOUT, "trumpet": parse_cell("b2")}
    others = {treasure: cell for treasure, cell in LAYOUT.items() if treasure != "trumpet"}
    cells, verdict = search(game_of("trumpet:1", layout=layout), mind_shown(others))
    assert verdict == Found("Ann", "trumpet", 1)
    assert block_of(LAYOUT["trumpet"]) in map(block_of, cells)


def test_it_works_through_a_wall_with_one_miss():
    layout = {**LAYOUT, "hippo": parse_cell("a2"), "computer": parse_cell("b1")}
    game, mind = game_of("glasses:1", layout=layout), mind_shown(layout)
    assert isinstance(search(game, mind)[1], Missed)
    assert search(game, mind) == ([LAYOUT["glasses"]], Found("Ben", "glasses", 1))


def test_it_recovers_when_all_that_it_believes_of_a_treasure_is_wrong():
    mind = mind_shown({**LAYOUT, "trumpet": parse_cell("g5")}, blanks=CELLS)
    assert search(game_of("trumpet:1"), mind)[1] == Found("Ann", "trumpet", 1)


def test_for_a_gift_it_takes_the_shortest_way_even_back_to_the_visible_treasure():
    game = game_of("parrot:1 gift")
    uncover(game, "parrot")
    cells, verdict = search(game, mind_shown({}))
    assert (len(cells), verdict) == (2, Found("Ben", "parrot"))


@pytest.mark.parametrize("told", [ChipCorrected("duck", 28), Hinted("Ben", "duck", 28)])
def test_a_correction_or_a_hint_replaces_what_it_believed(told):
    mind = mind_shown({"duck": 0})
    mind.observe(told)
    assert search(game_of("duck:1"), mind)[0][1:] == [LAYOUT["duck"]]


def test_a_find_without_a_slide_is_not_put_down_to_the_last_slide():
    game, mind = game_of("duck:1"), mind_shown(only("duck"), blanks=[HOLE])
    for event in (Slid("Ann", 0), Undone({}, HOLE), Found("Ann", "duck")):
        mind.observe(event)
    assert search(game, mind)[0][1:] == [LAYOUT["duck"]]


def test_it_sets_out_from_an_accepted_hole():
    game, mind = game_of("duck:1"), mind_shown(only("duck"))
    mind.next_slide(sight_of(game.position))
    game.play(AcceptHole(parse_cell("f4")))
    assert search(game, mind)[0] == [LAYOUT["duck"]]


@pytest.mark.parametrize("seed", range(5))
def test_asking_again_gives_the_same_slide(seed):
    sight, mind = sight_of(game_of("duck:1").position), mind_shown({}, "easy", seed)
    first = mind.next_slide(sight)
    for event in (Peeked(0), Restore(HOLE), Restored(HOLE), Ready()):
        mind.observe(event)
        assert mind.next_slide(sight) == first


def test_for_a_risk_it_names_known_treasures_that_lie_near():
    game, mind = game_of("risk"), mind_shown(only("trumpet", "hippo", "dog"))
    for expected in ("dog", "hippo"):
        assert mind.answer(sight_of(game.position)) == expected
        answer(game, expected)


def test_a_lost_risk_goes_to_the_poorest():
    game = event_game("risk", holding={"Ann": "dog:1", "Ben": "duck:3", "Cem": "pram:1"})
    answer(game, "duck", "pram")
    uncover(game, "dog")
    assert mind_shown({}).answer(sight_of(game.position)) == "Cem"


def test_at_poker_it_sends_the_leader_after_a_treasure_not_yet_seen():
    game = event_game("poker", holding={"Ben": "duck:1", "Cem": "pram:3"})
    mind = mind_shown({t: cell for t, cell in LAYOUT.items() if t != "duck"})
    assert mind.answer(sight_of(game.position)) == "Cem"
    answer(game, "Cem")
    assert mind.answer(sight_of(game.position)) == "duck"


def clean_finds(level, meanwhile):
    """Of 40 minds that saw the sphinx, how many still go straight there."""
    count = 0
    for seed in range(40):
        mind = mind_shown(only("duck", "sphinx"), level, seed)
        for event in meanwhile:
            mind.observe(event)
        count += search(game_of("sphinx:1"), mind)[0][4:] == [LAYOUT["sphinx"]]
    return count


def test_turns_of_the_board_confuse_only_the_weaker_levels():
    easy, medium, hard = (clean_finds(level, [Turned(180)] * 10) for level in COMPUTER_LEVELS)
    assert easy < medium < hard == clean_finds("hard", []) == 40


def test_time_makes_the_weaker_levels_forget():
    cards = [CardDrawn("Ben", 1, "gift")] * 20
    assert clean_finds("medium", cards) + 10 < clean_finds("hard", cards)
