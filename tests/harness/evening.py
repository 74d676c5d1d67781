"""A game by computer players at a steady pace, with all that is announced."""

import re
from dataclasses import dataclass
from random import Random

from pharao_core.bots import Mind
from pharao_core.i18n.text import Message, Sentences, Text
from pharao_core.narration.script import SAYINGS
from pharao_core.referee.table import Table
from pharao_core.rules.board import ALL_CELLS
from pharao_core.rules.deal import PRESETS, Deal, random_deal
from pharao_core.rules.game import Game
from pharao_core.rules.moves import Answer, Move, Slide
from pharao_core.rules.steps import OwedTurn, Question
from pharao_core.screens.companion import Companion
from pharao_core.session.commands import GiveAnswer, Tap
from pharao_core.session.installation import Features
from pharao_core.session.memory import Memory
from pharao_core.session.players import Records
from pharao_core.ui.voice import Announcement
from tests.harness.bot_games import moves_of

NAMES = ("Mia", "Jonas", "Oma")
STEP_DEGREES, STEP_COUNTS = 15, 6  # of the default encoder
SLIDE_MS = 100
QUARTER_TURN_MS = 1200
ANSWER_MS, LEAF_MS = 3000, 1500
# The sayings that are there for the fun of it, and not to tell the game.
_FOR_FUN = "greeting|winner|loser|farewell|risk_won|team_(won|lost)|solo_(won|over)|he_is_close"
_OWN_LINES = {
    line
    for key, lines in SAYINGS.items()
    if re.search(f"{_FOR_FUN}|after_|observed_|quip_", key)
    for line in lines
}


@dataclass(frozen=True)
class Pace:
    slides_a_second: float
    reaction_ms: float  # before each search, turn or answer
    reads_notices: bool  # first, as the players of `pharao sim --bots` do
    leafs: bool = False  # to each answer with the buttons, and does not give it by phone


class Evening:
    """Plays moves on a bare table by pyramids and disc. The players never wait for the voice."""

    def __init__(self, deal: Deal, pace: Pace, earlier_games: int) -> None:
        self.heard: list[tuple[float, Announcement]] = []  # with speech, and when
        self._pace = pace
        self._table = table = Table()
        table.has_encoder = True
        self._companion = Companion(table, Features(), Memory(), Records(), Random(0), "benchmark")
        self._companion.recall([()] * earlier_games)
        self._counts = 0
        self._search: object = None
        table.scan(ALL_CELLS & ~(1 << deal.hole))
        self._wait(100)
        self.heard.clear()
        table.deal(deal)
        self._wait(20_000)  # They do hear the greeting out.

    def play(self, move: Move) -> None:
        table, referee = self._table, self._table.referee
        assert referee is not None
        position, played = referee.game.position, len(referee.game.moves)
        if isinstance(move, Slide):
            if position.step is not self._search:
                self._search = position.step
                while not referee.status().counting:
                    self._wait(50)
                self._get_ready()
            table.scan(ALL_CELLS & ~(1 << position.hole | 1 << move.cell))
            self._wait(SLIDE_MS)
            table.scan(ALL_CELLS & ~(1 << move.cell))
            self._wait(1000 / self._pace.slides_a_second - SLIDE_MS)
        elif isinstance(move, Answer):
            self._get_ready()
            self._wait(ANSWER_MS)
            assert isinstance(position.step, Question)
            for _ in range(position.step.choices.index(move.choice) * self._pace.leafs):
                self._companion.handle(Tap("next"))
                self._wait(LEAF_MS)
            self._companion.handle(GiveAnswer(move.choice))
        else:
            assert isinstance(position.step, OwedTurn)
            self._turn(position.step.degrees)
        while len(referee.game.moves) == played:
            self._wait(50)
        self._wait(0)

    def _get_ready(self) -> None:
        while self._pace.reads_notices and self._companion.snapshot.shows_notices:
            self._wait(50)
        self._wait(self._pace.reaction_ms)

    def _turn(self, degrees: int) -> None:
        self._get_ready()
        for _ in range(degrees // STEP_DEGREES):
            self._wait(QUARTER_TURN_MS * STEP_DEGREES / 90)
            self._counts += STEP_COUNTS
            self._table.count(self._counts)

    def _wait(self, ms: float) -> None:
        table, companion, until = self._table, self._companion, self._table.now + ms
        while True:
            companion.update()
            companion.session.take_journal()
            for output in filter(None, [companion.ui.voice.take()]):
                if isinstance(output, Announcement) and output.speech:
                    self.heard.append((table.now, output))
            if table.now >= until:
                return
            table.advance(min(table.wake_at, companion.wake_at, until))


def bot_game(
    seed: int, preset: str, pace: Pace, earlier_games: int = 0
) -> list[tuple[float, Announcement]]:
    rng = Random(seed)
    names = NAMES[: max(PRESETS[preset].player_counts)]
    deal = random_deal(names, rng, preset)
    evening = Evening(deal, pace, earlier_games)
    for move in moves_of(Game(deal), {name: Mind("medium", rng) for name in names}):
        evening.play(move)
    return evening.heard


def messages(text: Text | None) -> list[Message]:
    if isinstance(text, Sentences):
        return [message for part in text.parts for message in messages(part)]
    return [text] if isinstance(text, Message) else []


def his_own_lines(heard: list[tuple[float, Announcement]]) -> list[str]:
    return [m.id for _, said in heard for m in messages(said.speech) if m.id in _OWN_LINES]
