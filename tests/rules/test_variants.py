"""The team game and the solo run."""

from random import Random

import pytest

from pharao_core.records import BadRecord
from pharao_core.referee.lines import Header
from pharao_core.referee.trace import format_header, parse_header
from pharao_core.rules import BadDeal, Game, Seat, SoloTally, TeamTally, random_deal
from pharao_core.rules.deal import PRESETS, Options
from pharao_core.rules.events import (
    Eliminated,
    GameOver,
    LifeGained,
    LifeLost,
    Missed,
    PharaohGained,
    PharaohLost,
)
from pharao_core.rules.moves import CallMiss, EndNow, SitOut, Slide
from tests.rules.tables import deal_of, game_of, state, uncover

EVERYONE = ("Ann", "Ben", "Cem")


def team(deck, goal=9, **more):
    return game_of(deck, variant="team", pharaoh_goal=goal, **more)


def solo(deck, **more):
    return game_of(deck, "Ann", variant="solo", **more)


def visit(game, treasures):
    happened = []
    for treasure in treasures.split():
        if game.position.visible == treasure:
            game.play(Slide(game.position.hole + 1))
        happened += uncover(game, treasure)
    return happened


def only(kind, happened):
    return [event for event in happened if isinstance(event, kind)]


class TestTeam:
    def test_a_treasure_is_free_the_first_time_and_then_costs_the_cards_worth(self):
        game = team("duck:2")
        assert visit(game, "dog") == [Missed("Ann", "dog", discovery=True)]
        visit(game, "computer")
        assert visit(game, "dog") == [Missed("Cem", "dog"), PharaohGained(2, 2, 9)]
        assert (game.player, game.position.tally) == ("Ann", TeamTally(0, 2, 2, 9))

    def test_the_last_card_wins_for_everyone_also_for_who_sits_out(self):
        game = team("duck:1||dog:3")
        game.play(SitOut("Cem"))
        scores = {"Ann": 1, "Ben": 3, "Cem": 0}
        assert visit(game, "duck dog")[-1] == GameOver(scores, EVERYONE, TeamTally(4, 4, 0, 9, 2))
        assert game.winners == EVERYONE

    def test_the_pharaoh_wins_at_his_goal_and_taking_back_goes_on(self):
        game = team("||duck:3", goal=4)
        visit(game, "dog computer dog")
        before = state(game)
        *_, gain, end = visit(game, "computer")
        assert (gain, end.winners, end.tally.is_lost) == (PharaohGained(1, 4, 4), (), True)
        assert (game.has_result, game.winners) == (True, ())
        assert not any(player.eliminated for player in game.position.players.values())
        game.take_back(game.undo_point)
        assert state(game) == before

    def test_three_finds_in_a_row_take_from_him_and_only_a_paid_miss_breaks_the_row(self):
        game = team("dog:3 duck:3 dog:1 duck:1 dog:2 duck:1")
        assert only(PharaohLost, visit(game, "dog dog duck dog computer duck")) == [
            PharaohLost(1, 2, 9)
        ]
        assert game.position.tally.streak == 0
        assert only(PharaohLost, visit(game, "dog dog duck")) == []

    def test_he_never_has_less_than_nothing(self):
        game = team("dog:1 duck:1 dog:1 duck:1")
        assert only(PharaohLost, visit(game, "dog duck dog")) == []
        assert game.position.tally.pharaoh == 0

    def test_a_second_life_pays_in_the_last_pile_only(self):
        game = team("duck:1||dog:3", seat={"lives": 2})
        assert game.play(CallMiss())[1:] == [PharaohGained(1, 1, 9)]
        visit(game, "duck")
        charges = [game.play(CallMiss())[1] for _ in range(4)]
        assert charges == [*map(LifeLost, ("Cem", "Ann", "Ben")), PharaohGained(3, 4, 9)]

    def test_nobody_wins_one_that_is_ended_early(self):
        game = team("duck:1 dog:1")
        visit(game, "duck")
        (end,) = game.play(EndNow())
        assert (end.winners, end.tally.is_won, end.tally.is_lost) == ((), False, False)


class TestSolo:
    def test_a_card_costs_one_life_at_most_and_the_third_ends_the_run(self):
        game = solo("dog:1 duck:1 dog:2 duck:4")
        assert only(LifeLost, visit(game, "dog computer dog computer dog")) == [LifeLost("Ann")]
        *_, out, end = visit(game, "duck computer dog computer")
        assert (out, end) == (Eliminated("Ann"), GameOver({"Ann": 4}, (), SoloTally(4, 8, 0, 3)))

    def test_three_in_a_row_bring_a_life_back_but_no_more_than_at_the_start(self):
        game = solo("dog:1 duck:1 " * 4)
        game.play(CallMiss())
        assert only(LifeGained, visit(game, "dog duck " * 3)) == [LifeGained("Ann")]
        assert game.position.tally.lives == 3
        visit(game, "dog duck")
        assert game.winners == ("Ann",)

    def test_a_second_life_is_one_more(self):
        assert solo("dog:1", seat={"lives": 2}).position.tally.max_lives == 4


def test_a_contest_knows_no_discovery_and_alone_has_sudden_death():
    contest = game_of("||duck:1")
    assert (contest.position.sudden_death, contest.position.tally) == (True, None)
    assert visit(contest, "dog") == [Missed("Ann", "dog"), Eliminated("Ann")]
    assert not team("||duck:1").position.sudden_death


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: team("duck:1 gift"), "remove gift"),
        (lambda: solo("sandstorm"), "needs a treasure card"),
        (lambda: team("duck:1", goal=0), "pharaoh_goal from 1"),
        (lambda: Options(pharaoh_goal=3), "only the variant team"),
        (lambda: Options(variant="teem"), "did you mean team"),
        (lambda: random_deal(["Ann", "Ben"], Random(1), "solo"), "one player, not 2"),
        (lambda: random_deal(["Ann"], Random(1), "team"), "2 to 5 players, not 1"),
    ],
)
def test_what_cannot_be_played_is_refused_by_its_cause(make, cause):
    with pytest.raises(BadDeal, match=cause):
        make()


@pytest.mark.parametrize("name", [*PRESETS, "team-medium"])
def test_a_trace_keeps_every_preset(name):
    players = [Seat("Ann", lives=2)] if name == "solo" else EVERYONE
    deal = random_deal(players, Random(1), name)
    again = parse_header(format_header(Header(deal))).deal
    assert again == deal
    assert Game(again).position.tally == Game(deal).position.tally


def test_a_trace_without_a_variant_is_a_contest_and_an_unknown_one_is_refused():
    text = format_header(header := Header(deal_of("duck:1")))
    assert parse_header(text.replace(',"variant":"contest","pharaoh_goal":0', "")) == header
    assert parse_header(text.replace('"contest"', '" Contest"')) == header
    with pytest.raises(BadRecord, match='variant: must be one of "contest", "team", "solo"'):
        parse_header(text.replace('"contest"', '"duel"'))
