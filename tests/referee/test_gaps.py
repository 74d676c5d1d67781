"""Lost readings."""

import pytest

from pharao_core.referee import lines
from pharao_core.rules.board import CELLS, cell_name
from tests.referee.bench import Bench, names


def test_the_same_hole_after_any_gap_is_nothing():
    bench = Bench().gap(60_000, "d3")
    assert bench.slide("e3").told("link") == "link False, link True, slide e3"


@pytest.mark.parametrize(("ms", "told"), [(999, "slide e3"), (1000, "restore d3")])
def test_a_neighbouring_hole_is_one_slide_only_after_a_short_gap(ms, told):
    assert Bench().gap(ms, "e3").told() == told


@pytest.mark.parametrize("hole", ["f3", "e4"])
def test_any_other_hole_is_restored(hole):
    assert Bench().gap(300, hole).told() == "restore d3"


def test_a_gap_does_not_make_a_pushed_row_of_a_bad_cell():
    assert Bench(bad="e3", stuck="e3").gap(300, "f3").settle().told() == "restore d3"


@pytest.mark.parametrize("way", ["cable", "power"])
def test_a_hole_that_comes_back_opposite_its_place_is_asked_about(way):
    bench = Bench().gap(20_000, "e4") if way == "cable" else Bench().command("restart").see("e4")
    assert "restore" not in bench.settle().told()
    assert names([bench.status.anomalies.turned_round]) == "e4"
    if way == "cable":
        bench.gap(5000, "d3")
    else:
        bench.see(" ".join(map(cell_name, CELLS)), 3000).see("d3")
    assert not bench.settle().status.anomalies.is_asking
    assert bench.slide("e3").moves() == "slide e3"


def test_a_pyramid_that_has_had_no_magnet_since_the_start_is_asked_about():
    bench = Bench(dead="e3")
    bench.dead = "d3"
    assert names([bench.slide("e3 e4 e5").settle().status.anomalies.did_it_slide]) == "e3"


@pytest.mark.parametrize("fault", ["dead", "stuck"])
def test_a_hole_that_leaves_a_bad_cell_in_a_gap_is_asked_about(fault):
    bench = Bench(bad="e3", **{fault: "e3"}).slide("e3").settle().gap(5000, "b5").settle()
    assert bench.moves() == "slide e3"
    assert names(bench.status.anomalies.which) == "e3 b5"
    assert bench.choose("b5").moves() == "restore e3"


def test_a_gap_that_overlaps_a_pause_hides_no_counted_slide():
    bench = Bench(deck="duck:1").slide("e3 f3 g3").wait(1300)
    bench.told()
    assert bench.gap(600, "g4").told() == "restore g3"


@pytest.mark.parametrize("ms", [300, 5000])
def test_readings_that_return_in_mid_slide_wait_for_the_landing(ms):
    bench = Bench().gap(ms, "d3 e3")
    assert bench.told() == ""
    assert bench.see("e3").told() == "slide e3"


@pytest.mark.parametrize(
    ("ms", "then", "told"), [(300, "e3", "slide e3"), (300, "d3", ""), (3000, "e3", "restore d3")]
)
def test_a_gap_that_begins_in_mid_slide(ms, then, told):
    assert Bench().see("d3 e3").gap(ms, then).settle().told() == told


def test_nothing_is_counted_or_pointed_at_while_the_link_is_down():
    bench = Bench(bad="d3").see("e3", 100)
    bench.feed(lines.Link(bench.t, False)).wait(5000).command("accept")
    assert bench.told() == "refused accept"
    assert not bench.status.counting


def test_noise_in_the_first_scan_does_not_turn_a_long_gap_into_a_slide():
    bench = Bench()
    bench.feed(lines.Link(bench.t, False)).wait(5000)
    assert bench.see("d3 e3", 2).see("e3").told() == "restore d3"


@pytest.mark.parametrize("after", [2, 4, 6, 8, 10])
def test_nor_does_noise_in_the_scans_that_follow(after):
    bench = Bench()
    bench.feed(lines.Link(bench.t, False)).wait(5000)
    assert bench.see("e3", after).see("d3", 2).see("e3").told() == "restore d3"


def test_a_chattering_sensor_does_not_keep_a_gap_open():
    bench = Bench()
    bench.feed(lines.Link(bench.t, False)).wait(5000)
    for _ in range(12):
        bench.see("e3", 2).see("e3 h6", 2)
    assert bench.see("e3", 1).told() == ""
    assert bench.wait(1).told() == "restore d3"


def test_a_restart_is_a_long_gap():
    assert Bench().command("restart").see("e3").told() == "resumed d3, restore d3"
