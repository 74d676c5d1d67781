from types import SimpleNamespace

import pytest

from pharao_core.frontends.web.bridge import HttpError
from pharao_core.frontends.web.pairing import CODE_LASTS_S, FIRST_WAIT_S, GUESSES, SHOWINGS, Pairing


@pytest.fixture
def world():
    return SimpleNamespace(now=0.0, shown=[])


@pytest.fixture
def pairing(world, tmp_path):
    return Pairing(tmp_path, world.shown.append, lambda: world.now)


def refusal_of(function, *arguments):
    with pytest.raises(HttpError) as caught:
        function(*arguments)
    return caught.value


def test_the_code_may_be_typed_without_its_space_and_then_leaves_the_display(pairing, world):
    pairing.offer()
    token = pairing.guess(world.shown[-1].replace(" ", ""))
    assert pairing.knows(token)
    assert not pairing.knows(token + "x")
    assert world.shown[-1] is None


def test_the_code_from_the_menu_pairs_one_phone_after_another_until_it_runs_out(pairing, world):
    pairing.offer_at_the_board()
    (code,) = world.shown
    assert len({pairing.guess(code) for _ in range(3)}) == 3
    assert world.shown == [code]
    world.now = CODE_LASTS_S
    assert "run out" in str(refusal_of(pairing.guess, code))


def test_a_code_runs_out(pairing, world):
    pairing.offer()
    code, world.now = world.shown[-1], CODE_LASTS_S
    assert "run out" in str(refusal_of(pairing.guess, code))


def test_once_the_menus_code_has_run_out_a_phones_own_pairs_only_that_phone(pairing, world):
    pairing.offer_at_the_board()
    world.now = CODE_LASTS_S
    pairing.offer()
    assert pairing.guess(code := world.shown[-1])
    assert "run out" in str(refusal_of(pairing.guess, code))


def test_the_wait_doubles_and_a_new_code_brings_no_new_guesses(pairing, world):
    for wait in (FIRST_WAIT_S, 2 * FIRST_WAIT_S):
        for _ in range(GUESSES):
            pairing.offer()
            assert refusal_of(pairing.guess, "١٢٣").status == 403
        assert pairing.code is None
        assert refusal_of(pairing.offer).retry_after_s == wait
        world.now += wait


def test_the_display_cannot_be_covered_again_and_again(pairing, world):
    for _ in range(SHOWINGS):
        pairing.offer()
    assert refusal_of(pairing.offer).status == 429
    assert len(set(world.shown)) == 1


def test_pairing_works_where_nothing_can_be_saved(world, tmp_path, caplog):
    pairing = Pairing(tmp_path / "missing", world.shown.append)
    pairing.offer()
    assert pairing.knows(pairing.guess(world.shown[-1]))
    assert "pair again after a restart" in caplog.text


def test_a_wrong_code_says_what_to_do(pairing):
    pairing.offer()
    said = [str(refusal_of(pairing.guess, "1")) for _ in range(GUESSES)]
    assert "Type the six digits" in said[0]
    assert "ask for a new one" in said[-1]


def test_the_menu_may_ask_often_but_gives_no_new_guesses(pairing, world):
    for _ in range(SHOWINGS + 1):
        pairing.offer_at_the_board()
    for _ in range(GUESSES):
        refusal_of(pairing.guess, "1")
    pairing.offer_at_the_board()
    assert (len(world.shown), world.shown[-1]) == (SHOWINGS + 2, None)
