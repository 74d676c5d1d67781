"""What can be wrong with a build, in words that fit the display."""

from collections.abc import Iterable

from pharao_core.i18n.text import Text, Verbatim, tr
from pharao_core.records import Record
from pharao_core.rules.board import Cell, cell_name

_MAX_NAMED = 5


class Trouble(Record):
    """Something that is wrong, and what to do about it."""

    headline: Text
    advice: Text
    needs_fixing: bool = True


NO_SIGNAL = Trouble(tr("No signal from the board"), tr("Check its cable."))
DEAD_BUTTON = Trouble(tr("Button trouble"), tr("Check its wire and its GND."))
NO_SOUND = Trouble(tr("No sound"), tr("Check the wires of buzzer and speaker."))
NO_COUNTS = Trouble(tr("No turn was seen"), tr("Check the encoder's power and wires."))


class CannotLearn(Exception):
    """Why a calibration stops. For a builder, `facts` are the counts and `bits` the inputs."""

    def __init__(self, trouble: Trouble, facts: str = "", bits: int = 0) -> None:
        super().__init__(facts)
        self.trouble, self.facts, self.bits = trouble, facts, bits


def cell_list(cells: Iterable[Cell]) -> Text:
    names = [cell_name(cell) for cell in cells]
    return Verbatim(", ".join(names[:_MAX_NAMED]) + " ..." * (len(names) > _MAX_NAMED))
