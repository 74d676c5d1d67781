"""Play through sensors and magnets that fail."""

import pytest

from pharao_core.referee import lines
from pharao_core.rules.board import parse_cell
from tests.referee.bench import CONFIRM, HALFWAY, SURE, Bench, cells, names


def doubting(dead, **game):
    """These sensors have died, and nobody has slid their pyramids."""
    bench = Bench(**game)
    bench.dead = dead
    bench.see("d3").settle()
    if bench.status.anomalies.is_asking:
        bench.command("deny")
    bench.told()
    return bench


def asked_about(bench):
    cell = bench.status.anomalies.did_it_slide
    return None if cell is None else names([cell])


def test_a_far_empty_cell_is_doubted_after_a_while_and_trusted_when_it_is_back():
    bench = Bench().see("d3 g5", 1500 + CONFIRM - 1)
    assert bench.told() == ""
    assert bench.wait(1).told() == "attention g5"
    assert bench.status.counting
    assert not bench.wait(9000).see("d3").status.anomalies.doubted


def test_a_neighbour_knocked_askew_is_doubted_once_another_slide_has_landed():
    bench = Bench()
    bench.dead = "e3"
    assert bench.see("d3", 600).slide("d4").settle().moves() == "slide d4"
    assert names(bench.status.anomalies.doubted) == "e3"


class TestASensorThatDiesBesideTheHole:
    def bench(self):
        bench = Bench().see("d3 e3", 60_000)
        assert bench.told() == "attention d3 e3"
        assert asked_about(bench) == "e3"
        return bench

    @pytest.mark.parametrize("no", [lambda b: b.command("deny"), lambda b: b.choose("d3")])
    def test_no_leaves_the_hole_and_doubts_the_cell(self, no):
        bench = no(self.bench())
        assert bench.moves() == ""
        assert not bench.status.anomalies.is_asking
        assert names(bench.status.anomalies.doubted) == "e3"

    def test_yes_counts_the_slide(self):
        assert self.bench().command("accept").moves() == "slide e3"

    def test_sliding_another_pyramid_answers_too(self):
        bench = self.bench()
        bench.dead = "e3"
        assert bench.slide("d4", rest=SURE + 100).moves() == "slide d4"
        assert not bench.status.anomalies.is_asking


@pytest.mark.parametrize(
    "fault",
    [{"dead": "e4"}, {"dead": "e4", "bad": "e4"}, {"stuck": "e4", "bad": "e4"}],
    ids=["doubted", "bad and dead", "bad and stuck"],
)
class TestACellThatShowsNothing:
    def test_the_hole_passes_through(self, fault):
        bench = Bench(**fault).slide("e3 e4 e5 f5", travel=30, rest=30).settle()
        assert bench.moves() == "slide e3, slide e4, slide e5, slide f5"

    def test_a_slide_onto_it_counts_once_it_has_stood(self, fault):
        bench = Bench(**fault).slide("e3 e4").settle()
        assert bench.moves() == "slide e3, slide e4"
        assert bench.see("f4", SURE).moves() == ""
        assert names([bench.status.anomalies.pending]) == "f4"
        assert bench.wait(100).moves() == "slide f4"

    def test_half_a_slide_onto_it_is_nothing(self, fault):
        bench = Bench(**fault).slide("e3 e4").settle().see("e4 f4", SURE - 100).see("e4")
        assert bench.settle().moves() == "slide e3, slide e4"

    def test_inside_a_pushed_row_it_counts_as_emptied(self, fault):
        bench = Bench(**fault).slide("d4").see("d4 e4 f4 g4", 120).see("g4")
        assert bench.settle().moves() == "slide d4, slide e4, slide f4, slide g4"

    def test_at_the_end_of_a_pushed_row(self, fault):
        bench = Bench(**fault).slide("c3 c4").see("c4 d4 e4", 120).see("c4 e4", 8).see("e4")
        assert bench.settle().moves() == "slide c3, slide c4, slide d4, slide e4"

    def test_at_the_end_of_a_row_whose_far_pyramid_lands_first(self, fault):
        bench = Bench(**fault).slide("c3 b3 b4").see("b4 c4 d4 e4", 120)
        bench.told()
        bench.see("b4 c4 e4", 8).see("c4 e4", 8).see("e4")
        assert bench.settle().moves() == "slide c4, slide d4, slide e4"

    def test_a_lift_from_beyond_it_is_asked_about_and_uncounted(self, fault):
        bench = Bench(**fault).slide("d4").see("d4 e5", 600).see("e5").settle()
        assert names(bench.status.anomalies.which) == "e4 e5"
        assert bench.choose("e5").moves() == "slide d4, restore d4"

    def test_a_pyramid_lifted_onto_it_is_found_out_at_the_next_slide(self, fault):
        bench = Bench(**fault).slide("e3 e4").settle().see("b5", 2000)
        bench.hole = "b5"
        assert bench.slide("c5").settle().moves() == "slide e3, slide e4"
        assert names(bench.status.anomalies.which) == "c5 e4"
        assert bench.choose("c5").moves() == "restore e4"
        assert bench.status.hole == parse_cell("c5")


def test_a_sensor_that_dies_under_the_hole_is_accepted_and_doubted():
    bench = Bench()
    bench.dead = "d3"
    assert bench.slide("e3", rest=HALFWAY).told() == "attention d3 e3"
    assert bench.command("accept").told() == "slide e3, attention d3"
    assert bench.slide("d3 c3").settle().command("accept").moves() == "slide d3, slide c3"
    assert bench.slide("d3").settle().slide("d4").settle().moves() == "slide d3, slide d4"


def test_accept_counts_no_slide_that_is_still_on_its_way():
    assert Bench().see("d3 e3", 500).command("accept").told() == ""


def test_one_yes_counts_all_that_was_slid_since_the_sensor_under_the_hole_died():
    bench = Bench()
    bench.dead = "d3"
    assert bench.slide("e3 f3 g3").settle().moves() == ""
    assert bench.command("accept").moves().startswith("slide e3, slide f3, slide g3, found Ada")


def test_a_sensor_has_failed_once_a_second_pyramid_has_not_shown_on_it():
    bench = doubting("f3").slide("e3 f3").settle()
    assert not bench.status.anomalies.failed
    assert names(bench.slide("f4").settle().status.anomalies.failed) == "f3"
    assert not bench.status.anomalies.weak
    bench.dead = ""
    assert not bench.see("f4").status.anomalies.failed
    assert not bench.referee.bad_cells


class TestASensorThatSticksOn:
    def bench(self):
        bench = Bench().slide("e3")
        bench.stuck = "f3"
        assert bench.slide("f3").settle().moves() == "slide e3"
        return bench

    def test_is_asked_about_with_the_likeliest_cell_first(self):
        assert names(self.bench().status.anomalies.which) == "f3 e2 e4 d3 e3"

    def test_is_not_believed_from_then_on(self):
        bench = self.bench()
        assert bench.choose("f3").moves() == "slide f3"
        assert bench.referee.bad_cells == cells("f3")
        assert bench.slide("f4").settle().moves() == "slide f4"

    def test_is_trusted_again_when_it_works(self):
        bench = self.bench().choose("f3").slide("f4").settle()
        bench.stuck = ""
        bench.slide("f3").settle().slide("f4").settle().told()
        assert not bench.referee.bad_cells
        assert bench.slide("f3").told() == "slide f3"

    def test_and_after_a_restart_too(self):
        bench = self.bench().choose("f3").slide("f4").settle()
        bench.feed(lines.Command(bench.t, lines.Order.RESTART, bad_cells=cells("a2"))).see("f4")
        assert bench.referee.bad_cells == cells("f3 a2")
        bench.stuck = ""
        assert bench.slide("f3").settle().see("f3 a2").referee.bad_cells == cells("a2")

    def test_playing_on_settles_the_question(self):
        bench = self.bench().slide("g3").wait(200).slide("h3").settle()
        assert bench.moves().startswith("slide f3, slide g3, found Ada dog")

    def test_the_hole_can_be_said_to_be_anywhere(self):
        bench = self.bench()
        bench.stuck = "b5"
        assert bench.see("b5").command("hole", cell=parse_cell("b5")).moves() == "restore e3"
        assert bench.status.hole == parse_cell("b5")


def test_a_sensor_that_has_stuck_on_at_the_end_of_a_pushed_row():
    bench = Bench()
    bench.stuck = "f3"
    assert bench.see("d3 e3", 120).see("d3", 8).see("").settle().moves() in ("", "slide e3")
    bench.command("hole", cell=parse_cell("f3"))
    assert bench.status.hole == parse_cell("f3")


def test_a_sensor_that_sticks_on_under_the_hole():
    bench = Bench()
    bench.stuck = "d3"
    assert bench.see("d3").settle().told() == "attention d2 c3 e3 d4"
    assert bench.choose("d3").told() == ""
    assert bench.slide("e3").settle().told() == "slide e3"


def test_a_hole_that_has_vanished_may_be_on_a_bad_cell_far_away():
    bench = Bench(first="b5", bad="b5", stuck="b5").settle().choose("b5")
    assert bench.told().endswith("attention b5, restore d3")
    assert bench.referee.bad_cells == cells("b5")


def test_two_doubted_neighbours_of_the_hole_are_asked_about():
    bench = doubting("e3 d4").slide("e3").settle()
    assert bench.told() == "attention e3 d4"
    assert bench.choose("e3").moves() == "slide e3"


def test_two_ways_past_doubted_cells_are_asked_about():
    bench = Bench(bad="e3 d4", dead="e3 d4").slide("e3 e4 e5").settle()
    assert bench.told() == "attention e3 d4"
    assert bench.status.anomalies.which_way
    assert bench.choose("e3").settle().moves() == "slide e3, slide e4, slide e5"


class TestTwoDoubtfulCellsSideBySide:
    def bench(self):
        bench = doubting("e3 f3").slide("e3 f3").settle()
        assert bench.moves() == "slide e3"
        return bench

    def test_the_slide_between_them_can_be_reported(self):
        bench = self.bench()
        assert parse_cell("f3") in bench.status.hole_choices
        assert bench.choose("f3").moves() == "slide f3"

    def test_the_next_slide_is_asked_about_since_it_might_be_a_lift(self):
        bench = self.bench().slide("g3").settle()
        assert bench.moves() == ""
        assert bench.choose("g3").moves().startswith("slide f3, slide g3, found Ada dog")

    def test_a_landing_further_on_settles_it_if_both_are_known_to_be_bad(self):
        bench = Bench(dead="e3 f3", bad="e3 f3").slide("e3 f3").settle().slide("f4 f5").settle()
        assert bench.moves() == "slide e3, slide f3, slide f4, slide f5"


class TestAPyramidWithoutItsMagnet:
    """It stands on e3, and reads as empty wherever it goes."""

    def suspected(self):
        bench = doubting("e3")
        bench.dead = "d3"
        return bench.slide("e3 e4 e5").settle()

    def known(self):
        bench = self.suspected().command("accept").slide("e4 d4", rest=200)
        assert bench.moves() == "slide e3, slide e4, slide e5, slide e4, slide d4"
        return bench

    def test_is_pointed_at_while_its_slide_is_asked_about(self):
        bench = self.suspected()
        assert (bench.moves(), asked_about(bench)) == ("", "e3")
        assert names(bench.status.anomalies.weak) == "d3"

    def test_is_followed_unasked_from_then_on(self):
        bench = self.known()
        bench.dead = "d4"
        assert bench.slide("d3 c3").settle().moves() == "slide d3, slide c3"
        assert names(bench.status.anomalies.weak) == "d4"

    def test_its_own_slide_can_be_reported(self):
        bench = self.known()
        assert bench.choose("d3").moves() == "slide d3"
        assert names(bench.status.anomalies.weak) == names(bench.status.anomalies.doubted) == "d4"


def test_straightening_one_pyramid_while_knocking_the_next_is_no_slide():
    bench = doubting("e3")
    bench.dead = ""
    assert bench.see("d3 e3 f3").see("d3 f3").settle().moves() == ""
    assert bench.see("d3").settle().slide("d4").moves() == "slide d4"
