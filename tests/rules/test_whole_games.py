"""What holds in every game, however oddly it is dealt and played."""

from collections import Counter
from contextlib import suppress
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pharao_core.rules import events, moves
from pharao_core.rules.board import CELLS, NEIGHBOURS, mask_of, route
from pharao_core.rules.cards import STANDARD_DECK, TREASURES, EventCard, SearchCard
from pharao_core.rules.deal import Options, Preset, Seat, random_layout, shuffled_deal
from pharao_core.rules.errors import IllegalMove
from pharao_core.rules.game import Game
from pharao_core.rules.steps import Over, OwedTurn, Question, Search
from tests.rules.tables import assert_refused, state

MAX_MOVES = 3000
NAMES = ("Ann", "Ben", "Cem", "Dora", "Emil")

searches = st.builds(SearchCard, st.integers(1, 4), st.sampled_from(TREASURES))
early_cards = searches | st.sampled_from([card for card in EventCard if card != EventCard.END])
custom_decks = st.tuples(
    st.lists(early_cards, max_size=12),
    st.lists(early_cards, max_size=12),
    st.lists(searches | st.just(EventCard.END), max_size=8),
)


@st.composite
def tables(draw):
    """A game, and the chance that its players act by."""
    rng = Random(draw(st.integers(0, 2**32)))
    names = NAMES[: draw(st.integers(2, 5))]
    seats = [Seat(name, hints=rng.randint(0, 3), lives=rng.randint(1, 2)) for name in names]
    options = Options(draw(st.integers(0, 3)), draw(st.booleans()))
    deck = STANDARD_DECK if rng.random() < 0.25 else draw(custom_decks)
    deal = shuffled_deal(seats, *random_layout(rng), Preset(options, deck), rng)
    return Game(deal), rng


def ordinary_move(position, rng):
    match position.step:
        case OwedTurn():
            return moves.Turn()
        case Question(choices=choices):
            return moves.Answer(rng.choice(choices))
        case Search(sought=sought) if sought and rng.random() < 0.9:
            goal = next(cell for cell, chip in position.chips.items() if chip == sought)
            hole = position.hole
            return moves.Slide((route(hole, goal, mask_of(position.chips)) or route(hole, goal))[0])
    return moves.Slide(rng.choice(NEIGHBOURS[position.hole]))


def odd_move(position, rng):
    """Often not allowed just now."""
    name = rng.choice(list(position.players))
    cell = rng.choice([position.hole, *NEIGHBOURS[position.hole], rng.randint(-1, 48)])
    return rng.choice(
        [
            *[moves.SitOut(name), moves.Return(name)] * 2,
            moves.AcceptHole(cell),
            moves.CallMiss(),
            moves.Hint(),
            moves.CorrectChip(rng.choice([*TREASURES, position.visible or "cat"]), cell),
            moves.EndNow() if rng.random() < 0.03 else moves.Turn(),
        ]
    )


def apply(game, move):
    if isinstance(move, moves.CorrectChip):
        return game.correct_chip(move)[1]
    return game.play(move)


def playing(game, rng):
    """Plays to the end, and stops after each move for a look."""
    for _ in range(MAX_MOVES):
        if isinstance(game.position.step, Over):
            return
        roll = rng.random()
        if roll < 0.01 and game.latest_search:
            game.undo()
        elif roll < 0.15:
            with suppress(IllegalMove):
                apply(game, odd_move(game.position, rng))
        else:
            game.play(ordinary_move(game.position, rng))
        yield game.position
    pytest.fail("the game does not end")


def finished(game, rng):
    for _ in playing(game, rng):
        pass
    return game


@settings(max_examples=50)
@given(tables())
def test_no_card_or_chip_is_lost_or_doubled(table):
    game, rng = table
    deck = [card for pile in game.deal.deck for card in pile]
    for position in playing(game, rng):
        drawn = deck[: len(deck) - position.cards_left]
        due = Counter(card for card in drawn if isinstance(card, SearchCard))
        held = Counter(card for player in position.players.values() for card in player.hand)
        on_table = Counter([position.card] if isinstance(position.card, SearchCard) else [])
        if isinstance(position.step, Over):
            assert due in (held, held + on_table)
        else:
            assert due == (held if isinstance(position.step, OwedTurn) else held + on_table)
        assert all(player.hand == sorted(player.hand) for player in position.players.values())
        assert sorted(position.chips.values()) == sorted(TREASURES)


@settings(max_examples=50)
@given(tables())
def test_every_game_ends_with_the_scores_that_its_story_adds_up_to(table):
    game = finished(*table)
    *story, last = game.story()
    scores = dict.fromkeys(game.deal.players, 0)
    for event in story:
        assert not isinstance(event, events.GameOver)
        if isinstance(event, events.Found):
            scores[event.player] += event.points
        elif isinstance(event, events.Transferred):
            scores[event.giver] -= event.card.points
            scores[event.taker] += event.card.points
    assert last.scores == scores
    assert {scores[winner] for winner in last.winners} == {max(scores.values())}


@settings(max_examples=50)
@given(tables())
def test_who_is_eliminated_or_sits_out_takes_no_part(table):
    eliminated, away = set(), set()
    for event in finished(*table).story():
        match event:
            case events.SatOut(player):
                away.add(player)
            case events.Returned(player):
                away.remove(player)
            case events.Transferred(giver, taker):
                assert not {giver, taker} & (eliminated | away)
            case _:
                assert getattr(event, "player", None) not in eliminated | away
                if isinstance(event, events.Eliminated):
                    eliminated.add(event.player)


@settings(max_examples=25)
@given(tables())
def test_an_illegal_move_raises_a_named_error_and_changes_nothing(table):
    game, rng = table
    for position in playing(game, rng):
        if isinstance(position.step, Over):
            assert_refused(game, moves.EndNow(), IllegalMove, "over")
        elif rng.random() < 0.05:
            allowed = NEIGHBOURS[position.hole] if isinstance(position.step, Search) else ()
            cell = rng.choice([cell for cell in CELLS if cell not in allowed])
            assert_refused(game, moves.Slide(cell), IllegalMove)
            allowed = getattr(position.step, "choices", ())
            choice = rng.choice([word for word in TREASURES + NAMES if word not in allowed])
            assert_refused(game, moves.Answer(choice), IllegalMove)
            before = state(game)
            try:
                apply(game, odd_move(position, rng))
            except IllegalMove:
                assert state(game) == before


@settings(max_examples=25)
@given(tables())
def test_a_game_rebuilt_from_its_deal_and_moves_is_the_same(table):
    game, rng = table
    for position in playing(game, rng):
        if rng.random() < 0.03 or isinstance(position.step, Over):
            assert state(Game(game.deal, game.moves)) == state(game)


@settings(max_examples=25)
@given(tables())
def test_undo_brings_the_same_cards_again(table):
    game, rng = table
    for position in playing(game, rng):
        if not isinstance(position.step, Search) or position.search_begun or rng.random() < 0.8:
            continue
        before, played, happened = state(game), [], []
        while not played or position.search_begun or isinstance(position.step, OwedTurn | Question):
            played.append(ordinary_move(position, rng))
            happened += game.play(played[-1])
        assert game.undo() == []
        assert state(game) == before
        assert [event for move in played for event in game.play(move)] == happened
