import pytest

from hardware.wiring import Wiring
from pharao_core.i18n.translator import Translator
from pharao_core.inspection.troubles import CannotLearn
from pharao_core.inspection.wiring_learner import WiringLearner
from pharao_core.rules.board import parse_cell
from pharao_core.simulator.hardware import SCRAMBLED
from pharao_core.ui.views import ButtonLabel, ButtonLabels, Notice
from tests.harness.family import check_fit

A1, B1, C1, D1 = range(4)


class Hand:
    def __init__(self, wiring=SCRAMBLED, dead=()):
        self.learner, self.t = WiringLearner(), 0
        self.bits = {cell: 1 << bit for bit, cell in enumerate(wiring.cells)}
        self.bits |= dict.fromkeys(dead, 0)

    def rest(self, cell, ms=700):
        for scan in [0] * 3 + [self.bits[cell]] * (ms // 50):
            self.t += 50
            self.learner.see(self.t, scan)

    def finish(self):
        """Does as asked, insists where that doesn't help, and counts the cells asked for."""
        for asked in range(200):
            if (cell := self.learner.wanted) is None:
                return asked
            lap = self.learner.second_lap
            self.rest(cell)
            if (self.learner.wanted, self.learner.second_lap) == (cell, lap):
                self.learner.insist()
        pytest.fail("the walk does not end")


def test_the_reference_wiring_takes_one_lap():
    hand = Hand(Wiring())
    assert (hand.finish(), Wiring(hand.learner.cells())) == (48, Wiring())


def test_cells_that_are_only_passed_do_not_count():
    hand = Hand()
    for cell in (D1, C1, B1):
        hand.rest(cell, ms=400)
    assert hand.learner.wanted == A1


@pytest.mark.parametrize("wiring", [Wiring(), SCRAMBLED])
@pytest.mark.parametrize("blunder", [[B1, A1], [D1], [B1, C1, D1], [A1, 47]])
def test_rests_on_wrong_cells_are_found_out(wiring, blunder):
    hand = Hand(wiring)
    for cell in blunder:
        hand.rest(cell)
    hand.finish()
    assert Wiring(hand.learner.cells()) == wiring


def test_a_return_to_a_learnt_cell_changes_nothing():
    hand = Hand()
    for cell in (A1, B1, A1):
        hand.rest(cell)
    assert hand.learner.wanted == C1
    assert hand.learner.doubt().rival == A1


def test_enter_before_the_pyramid_has_left_changes_nothing():
    hand = Hand()
    hand.rest(A1)
    hand.learner.insist()
    assert (hand.learner.wanted, list(hand.learner.bit_of)) == (B1, [A1])


def test_going_back_waits_for_a_new_landing_or_for_enter():
    hand = Hand()
    hand.learner.back()
    hand.rest(A1)
    hand.rest(D1)
    hand.learner.back()
    hand.learner.see(hand.t + 1000, hand.bits[D1])
    assert hand.learner.wanted == B1
    hand.t += 1000
    hand.rest(B1)
    hand.learner.back()
    hand.learner.insist()
    assert (hand.learner.wanted, 1 << hand.learner.bit_of[B1]) == (C1, hand.bits[B1])


def test_a_cell_skipped_by_mistake_is_asked_for_again():
    hand = Hand()
    hand.learner.insist()
    hand.finish()
    assert (hand.learner.silent, Wiring(hand.learner.cells())) == (0, SCRAMBLED)


@pytest.mark.parametrize(("wiring", "dead"), [(SCRAMBLED, ["a6"]), (Wiring(), ["a1", "h2", "e3"])])
def test_dead_sensors_get_the_inputs_left_over(wiring, dead):
    cells = [parse_cell(name) for name in dead]
    hand = Hand(wiring, cells)
    hand.finish()
    assert (Wiring(hand.learner.cells()), hand.learner.silent) == (
        wiring,
        sum(1 << cell for cell in cells),
    )


@pytest.mark.parametrize(
    ("bits", "cause"),
    [
        ({C1: 0b0001}, ("c1, a1: give each sensor an input of its own.", 0b0001)),
        ({C1: 0b1100}, ("Look for a solder bridge at c1.", 0b1100)),
        (dict.fromkeys(range(8), 0), ("a1, b1, c1, d1, e1: check their power, and the magnet.", 0)),
    ],
)
def test_what_cannot_be_right_is_refused_with_its_cause(bits, cause):
    hand = Hand(Wiring())
    hand.bits |= bits
    with pytest.raises(CannotLearn) as refusal:
        hand.finish()
    trouble = refusal.value.trouble
    assert (Translator()(trouble.advice), refusal.value.bits) == cause
    check_fit(
        Notice(None, trouble.headline, trouble.advice, hints=ButtonLabels(back=ButtonLabel()))
    )
