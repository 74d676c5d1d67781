from copy import deepcopy

import pytest

from pharao_core.diagnostics.host_checks import HOST_TROUBLES
from pharao_core.frontends.oled.part import DisplayPart
from pharao_core.frontends.web.part import WebPart
from pharao_core.i18n.text import Verbatim
from pharao_core.inspection import disc_learner
from pharao_core.inspection.troubles import BoardState, Trouble, about_sensors
from pharao_core.inspection.wiring_learner import NOT_EMPTY, PATH
from pharao_core.referee.lines import Order
from pharao_core.rules.board import ALL_CELLS, mask_of, parse_cell
from pharao_core.screens.hardware.checks import MUTED
from pharao_core.screens.hardware.menu import with_offers
from pharao_core.service.parts.board import SerialBoard
from pharao_core.service.parts.inputs import ButtonsPart, EncoderPart
from pharao_core.service.parts.part import SEE_REPORT
from pharao_core.service.parts.renderer import ClipRenderer
from pharao_core.service.parts.sound import BuzzerPart, SpeakerPart
from pharao_core.service.parts.store import Writer
from pharao_core.session.commands import GiveOrder, StartGame
from pharao_core.settings.calibration import Calibration, load_calibration
from pharao_core.settings.config import Config, DiscConfig
from pharao_core.simulator.hardware import SCRAMBLED
from pharao_core.ui.views import ButtonLabel, ButtonLabels, Notice
from tests.harness.builder import SWAPPED, Builder
from tests.harness.family import EN, FULL, HOLE, LAYOUT, MIA, TOM, check_fit, remembering

A1, B1, F5 = map(parse_cell, ("a1", "b1", "f5"))
START = StartGame((MIA, TOM), "classic", LAYOUT, HOLE)


def self_test(builder, heard="ok", picture="ok", degrees=90):
    builder.pick("Hardware", "Self-test")
    builder.wait(1100)
    builder.press("prev", "next", heard, picture)
    builder.turn(degrees)
    builder.press("ok")
    return builder.results()


def test_a_sound_build_passes_the_self_test():
    assert self_test(Builder()) == ["Nothing to fix"]


@pytest.mark.parametrize(
    ("build", "answers", "finding"),
    [
        ({"pyramids": FULL & ~(1 << F5)}, {}, "Several holes"),
        ({"pyramids": 1 << F5}, {}, "Stuck sensors?"),
        ({"pyramids": ALL_CELLS}, {}, "No hole seen"),
        ({"counts_per_turn": -144}, {}, "Wrong angle"),
        ({"counts_per_turn": 288}, {}, "Wrong angle"),
        ({"counts_per_turn": 0}, {}, "No turn was seen"),
        ({"calibration": Calibration(origin="lost")}, {}, "Calibration lost"),
        ({}, {"heard": "next"}, "No sound"),
        ({}, {"picture": "next"}, "Wrong cells"),
    ],
)
def test_the_self_test_names_what_is_wrong(build, answers, finding):
    assert self_test(Builder(**build), **answers) == ["1 thing to fix", finding]


def test_the_self_test_passes_on_the_faults_of_the_parts_and_the_pi():
    builder = Builder()
    builder.fail(Writer, BuzzerPart)
    builder.host_faults.append("Power")
    found = self_test(builder, heard="next")
    assert found == ["3 things to fix", "Can't save", "No sound", "Low voltage"]


def test_the_self_test_sees_flicker_that_the_debouncer_hides():
    builder = Builder(encoder=False)
    builder.pick("Hardware", "Self-test")
    for _ in range(3):
        builder.lift(F5, ms=2)
        builder.put(F5, ms=400)
    builder.press("prev", "ok", "ok", "ok")
    assert builder.results() == ["2 things to fix", "Sensors flicker", "Button trouble"]


def test_every_trouble_fits_the_display():
    parts = (SerialBoard, EncoderPart, ButtonsPart, BuzzerPart, SpeakerPart, ClipRenderer)
    troubles = [part.remedy for part in (*parts, DisplayPart, WebPart, Writer)]
    troubles += [about_sensors(state, 0xFF) for state in BoardState]
    troubles += [*HOST_TROUBLES.values(), MUTED, Trouble(Verbatim("Recording"), SEE_REPORT)]
    troubles += [each for each in vars(disc_learner).values() if isinstance(each, Trouble)]
    troubles += [NOT_EMPTY]
    for trouble in filter(None, troubles):
        hints = ButtonLabels(back=ButtonLabel())
        check_fit(Notice(None, trouble.headline, trouble.advice, hints=hints))


def test_in_a_game_nothing_is_moved_and_nothing_calibrated():
    builder = Builder()
    builder.send(START)
    builder.read_notices()
    builder.menu("Hardware", "Calibrate")
    assert builder.shows.startswith("Not during a game")
    builder.press("ok")
    builder.pick("Self-test")
    builder.wait(1100)
    builder.press("prev", "next", "ok")
    assert builder.results() == ["Nothing to fix"]


def test_the_live_view_follows_sensors_disc_and_link_and_closes_by_itself():
    builder = Builder()
    builder.pick("Hardware", "Sensors")
    builder.lift(F5)
    low = builder.tune
    builder.turn(90)
    assert builder.view.holes == {HOLE, F5}
    assert "f5 off" in builder.shows
    assert "Disc 90°" in builder.shows
    builder.put(F5)
    assert builder.tune > low
    builder.table.lose_link()
    builder.wait(100)
    assert builder.shows.startswith("No signal")
    builder.wait(600_000)
    assert EN(builder.view.title) == "Hardware"


def test_a_calibration_builds_on_the_one_in_force_and_copes_with_failed_sensors(tmp_path):
    preferences = remembering(layout=LAYOUT)
    builder = Builder(FULL, SCRAMBLED, Calibration(SWAPPED), tmp_path, memory=preferences)
    builder.counts_per_turn, builder.stuck = -240, 1 << F5
    builder.begin_walk()
    builder.press("ok")
    builder.wait(1100)
    builder.walk()
    builder.turn_the_disc()
    assert "Silent: f5" in builder.shows
    assert list(tmp_path.iterdir()) == []
    builder.press("ok")
    assert load_calibration(tmp_path) == Calibration(SCRAMBLED, True, 240, 45)
    assert builder.table.occupied == builder.pyramids | 1 << F5
    assert builder.table.gauge.known
    assert builder.table.gauge.degrees % 360 == 0
    kept = builder.memory.board
    assert (kept.layout, kept.bad_cells, kept.stuck_cells) == (None, 1 << F5, 1 << F5)


def test_back_leaves_at_every_step_and_changes_nothing(tmp_path):
    builder = Builder(0, SWAPPED, folder=tmp_path, counts_per_turn=-144)
    steps = [
        builder.clear,
        builder.walk,
        lambda: builder.press("ok"),
        lambda: (builder.turn(360), builder.press("ok")),
        lambda: builder.turn(3 * 360),
    ]
    builder.pick("Hardware")
    before = deepcopy(builder.memory), builder.table.gauge
    for taken in range(len(steps) + 1):
        builder.pick("Calibrate")
        for step in steps[:taken]:
            step()
        assert builder.shows.startswith("Save this?") == (taken == len(steps))
        builder.press("back")
        assert EN(builder.view.title) == "Hardware"
    builder.move_to(A1)
    assert builder.table.occupied == 1 << B1
    assert (builder.memory, builder.table.gauge) == before
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("after_a_game", [False, True])
def test_same_chips_are_not_offered_once_a_calibration_has_had_the_board_cleared(after_a_game):
    builder = Builder(memory=remembering(seats=(MIA, TOM), layout=LAYOUT))
    if after_a_game:
        builder.send(START)
        builder.send(GiveOrder(Order.END))
        builder.read_notices()
        builder.press("ok")
    builder.pick("Hardware", "Calibrate")
    assert builder.memory.board.layout == LAYOUT
    builder.clear()
    builder.press("back", "back")
    builder.fill()
    builder.pick("Play again")
    assert EN(builder.view.item) == "Lay the chips"
    assert builder.view.count == 3


def test_a_lost_link_a_wrong_cell_and_slowness_cost_no_progress(tmp_path):
    builder = Builder(0, SWAPPED, folder=tmp_path, encoder=False)
    builder.begin_walk()
    builder.walk(3)
    builder.table.lose_link()
    builder.press("ok")
    assert builder.shows.startswith("No signal")
    builder.move_to(F5)
    builder.press("prev")
    assert builder.view.cursor == PATH[3]
    builder.walk(44)
    for _ in range(3):  # By the second lap, each cell has changed as often as a flaky one.
        builder.wait(100_000)
        assert builder.snapshot.brightness == "bright"
        builder.walk(1)
    builder.press("ok")
    assert load_calibration(tmp_path) == Calibration(SWAPPED)


def test_a_sensor_that_flickers_on_the_empty_board_is_left_out():
    builder = Builder(0, encoder=False)
    builder.pick("Hardware", "Calibrate")
    builder.press("ok")  # at a moment when it reads empty
    builder.put(F5, ms=300)
    builder.lift(F5, ms=900)
    builder.walk()
    assert "Silent: f5" in builder.shows


def test_too_many_silent_cells_can_be_mended_on_the_spot():
    builder = Builder(0)
    builder.dead = mask_of(PATH[:5])
    builder.begin_walk()
    builder.walk()
    assert "a1, b1, c1, d1, e1" in builder.shows
    builder.dead = 0
    builder.press("ok")
    assert builder.view.cursor == PATH[4]


def test_a_disc_that_fails_leaves_the_wiring_to_be_saved(tmp_path):
    builder = Builder(0, SWAPPED, Calibration(counts_per_turn=96), tmp_path)
    builder.has_flag = False
    builder.begin_walk()
    builder.walk()
    builder.turn_the_disc()
    assert builder.shows.startswith("No index seen")
    builder.press("ok", "ok")
    builder.installation.set_encoder(working=False)
    builder.wait(20)
    assert builder.shows.startswith("No turn was seen")
    builder.press("next", "ok")
    assert load_calibration(tmp_path) == Calibration(SWAPPED, counts_per_turn=96)


def test_the_disc_alone_without_an_index_and_against_the_settings(tmp_path):
    config = Config(disc=DiscConfig(index="none", counts_per_turn=144))
    builder = Builder(FULL, SWAPPED, Calibration(SWAPPED), tmp_path, config, 200)
    builder.pick("Hardware", "Calibrate the disc")
    for degrees in 0, 360, -360, 0:
        builder.turn(degrees)
        builder.press("ok")
    assert "the settings overrule" in builder.shows
    assert load_calibration(tmp_path) == Calibration(SWAPPED, counts_per_turn=200)
    assert builder.table.gauge.counts_per_turn == 144


def test_what_cannot_be_saved_is_not_applied(tmp_path):
    builder = Builder(folder=tmp_path, counts_per_turn=240)
    (tmp_path / "calibration.json").mkdir()
    builder.pick("Hardware", "Calibrate the disc")
    builder.turn_the_disc()
    builder.press("ok")
    assert builder.shows.startswith("Can't save")
    assert builder.table.gauge.counts_per_turn == 144
    (tmp_path / "calibration.json").rmdir()
    builder.press("ok")
    assert builder.table.gauge.counts_per_turn == load_calibration(tmp_path).counts_per_turn == 240


def test_a_game_from_a_phone_ends_the_calibration_and_a_finished_one_is_put_away(tmp_path):
    builder = Builder(folder=tmp_path, counts_per_turn=240)
    builder.pick("Hardware", "Calibrate the disc")
    builder.turn_the_disc()
    builder.send(START)
    builder.read_notices()
    builder.press("ok")
    assert list(tmp_path.iterdir()) == []
    builder.send(GiveOrder(Order.END))
    builder.read_notices()
    while not builder.snapshot.at_home:
        builder.press("ok")
    ranking = builder.snapshot.ranking
    builder.pick("Hardware", "Calibrate the disc")
    builder.turn_the_disc()
    builder.press("ok")
    assert builder.shows.startswith("Calibrated")
    assert (builder.table.referee, builder.snapshot.ranking) == (None, ranking)


@pytest.mark.parametrize(
    ("origin", "wins", "offered"),
    [
        ("default", {}, ["Check the board"]),
        ("default", {"Mia": 1}, []),
        ("lost", {"Mia": 1}, ["Calibrate"]),
        ("learnt", {}, []),
    ],
)
def test_what_a_start_offers(tmp_path, origin, wins, offered):
    tried = remembering(seats=(MIA, TOM))  # A wrong wiring shows only once a set-up has begun.
    builder = Builder(FULL, None, Calibration(origin=origin), tmp_path, memory=tried, wins=wins)
    assert [
        EN(item.label) for item in with_offers(builder.companion.ui, builder.session, [])
    ] == offered
