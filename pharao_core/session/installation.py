"""What the installation offers the screens: its features, and access to the build."""

from collections.abc import Sequence
from math import inf
from typing import Literal, Protocol

from pharao_core.inspection.disc_learner import DiscLearner, LearntDisc
from pharao_core.inspection.troubles import Trouble
from pharao_core.records import Record
from pharao_core.rules.board import Cell, Mask
from pharao_core.rules.deal import MIN_PLAYERS, Preset, Seat, presets_with


class Installation(Protocol):
    """The build that the service runs on: its raw readings, its faults and its calibration."""

    has_sound: bool
    raw_count: int  # the encoder's, which no calibration has touched
    spare_inputs: Mask  # the inputs beyond 48 that read occupied
    needs_calibration: Literal["new", "lost"] | None  # why, if it does

    @property
    def version(self) -> str: ...

    def degrees_of(self, raw_counts: int) -> float:
        """Clockwise, by the calibration in force."""

    def take_index_passes(self) -> list[int]:
        """The raw counts at the latest passes that have not been taken yet."""

    def scans_since(self, t: float) -> list[Mask]:
        """As cells, with their noise. It reaches back at least a second."""

    def inputs_of(self, cells: Mask) -> str:
        """Where the sensors that read as these cells are soldered."""

    def troubles(self) -> list[Trouble]:
        """What fails at present."""

    def disc_learner(self) -> DiscLearner: ...

    def settings_overrule(self, disc: LearntDisc) -> bool: ...

    def calibrate(self, cells: Sequence[Cell] | None, disc: LearntDisc | None) -> bool:
        """Saves and applies both, or does neither and returns False. None keeps that half.

        `cells[n]` is where the sensor really is that reads as cell n at present.
        """


class Features(Record):
    """The menu items that depend on the installation."""

    languages: tuple[str, ...] = ("en",)
    house_deck: Preset | None = None  # shows up as one more preset
    can_shut_down: bool = True
    installation: Installation | None = None  # for the hardware menu
    on_disc: bool = False  # the display turns with the board
    off_after_ms: float = inf  # without play
    renamed_treasures: frozenset[str] = frozenset()  # the Pharaoh's quips would not fit them

    @property
    def presets(self) -> dict[str, Preset]:
        return presets_with(self.house_deck)

    def preset_for(self, seats: tuple[Seat, ...], wanted: str) -> str:
        """The wanted preset if it is on offer for so many players, or else the first that is."""
        count = len(seats) or MIN_PLAYERS
        fitting = [name for name, each in self.presets.items() if count in each.player_counts]
        return wanted if wanted in fitting else fitting[0]
