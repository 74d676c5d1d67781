"""The names that docs/python.md promises, and its examples."""

import doctest
import pickle
import re
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest

from pharao_core import bots, rules
from pharao_core.rules import Answer, Game, Hint, IllegalMove, Seat, Slide, Turn, random_deal
from pharao_core.rules.board import CELLS
from pharao_core.rules.cards import TREASURES
from pharao_core.rules.moves import AcceptHole, CorrectChip, Return, SitOut
from tests.rules.tables import state

PAGE = (Path(__file__).parents[2] / "docs/python.md").read_text(encoding="utf-8")


def new_game(seed=1):
    return Game(random_deal([Seat("Ada", hints=9), "Ben", "Cleo"], Random(seed)))


def test_the_session_on_the_page_runs_as_printed():
    session = doctest.DocTestParser().get_doctest(PAGE, {}, "python.md", None, 0)
    assert doctest.DocTestRunner().run(session) == (0, 7)


def test_the_bot_on_the_page_plays_ten_games_against_ours_and_wins_most():
    names = {}
    exec(re.search(r"```python\n(.*?)```", PAGE, re.DOTALL)[1], names)
    assert names["wins"].total() >= 10
    assert names["wins"]["Mine"] > names["wins"]["Theirs"]


def test_every_exported_name_is_on_the_page():
    reference = PAGE.partition("## The names")[2]
    assert [
        n for n in (*rules.__all__, *bots.__all__) if not re.search(f"`{n}\\b", reference)
    ] == []


@pytest.mark.parametrize(
    ("wrong", "error"),
    [
        *((each, IllegalMove) for each in ("e3", 12, None, Turn, [Slide(12)], object())),
        *((Slide(cell), IllegalMove) for cell in ("e2", 12.0, None, [12])),
        *((AcceptHole(cell), IllegalMove) for cell in (20.0, True, "e3")),
        (Answer(["dog"]), IllegalMove),
        (SitOut(["Ada"]), IllegalMove),
        (Return({}), IllegalMove),
        (CorrectChip("dog", 3.0), IllegalMove),
        (CorrectChip("dog", True), IllegalMove),
    ],
)
def test_what_is_no_move_raises_and_changes_nothing(wrong, error):
    game = new_game()
    before = state(game)
    for play in (game.play, game.position.play, lambda move: Game(game.deal, [move])):
        with pytest.raises(error):
            play(wrong)
    with pytest.raises(IllegalMove):
        game.correct_chip(wrong)
    assert state(game) == before


def test_the_legal_moves_are_exactly_those_that_a_player_may_make():
    candidates = [*map(Slide, CELLS), *map(Answer, (*TREASURES, "Ada", "Ben", "Cleo"))]
    kinds = set()
    for seed in range(2):
        game, mind = new_game(seed), bots.Mind("hard", Random(seed))
        while True:
            legal = game.legal_moves
            for move in {*candidates, Turn(), Hint()} - {*legal}:
                with suppress(IllegalMove):
                    game.play(move)
                    pytest.fail(f"{move} was left out")
            if game.is_over:
                break
            for move in legal:
                pickle.loads(pickle.dumps(game.position)).play(move)
            kinds |= set(map(type, legal))
            for event in game.play(mind.next_move(bots.sight_of(game.position))):
                mind.observe(event)
        assert (legal, game.player) == ((), None)
        assert str(game).splitlines()[-1].startswith("Won by ")
    assert kinds == {Slide, Turn, Answer, Hint}


def test_pop_takes_back_one_move_at_a_time_down_to_the_deal():
    game, rng, states = new_game(), Random(0), []
    for _ in range(40):
        before, move = state(game), rng.choice(game.legal_moves)
        states.append((move, before))
        game.play(move)
    assert [(game.pop(), state(game)) for _ in states] == states[::-1]
    with pytest.raises(IllegalMove, match="no move"):
        game.pop()


def test_a_printed_position_gives_no_hidden_chip_away():
    game = new_game()
    before, chips = str(game), game.position.chips
    game.position.chips = dict(zip(chips, reversed(chips.values()), strict=True))
    assert str(game) == before


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        (("Ben", Random()), rules.BadDeal, "a list of names"),
        (([1, 2], Random()), rules.BadDeal, "a list of names"),
        ((["Ada", "Ada"], Random()), rules.BadDeal, "rename one"),
        ((["Ada", "Ben"], Random(), "clasic"), rules.BadDeal, "did you mean classic"),
        ((["Ada", "Ben"], 1), TypeError, r"Random\(1\)"),
    ],
)
def test_a_deal_that_cannot_be_is_refused_with_advice(arguments, error, message):
    with pytest.raises(error, match=message):
        random_deal(*arguments)
