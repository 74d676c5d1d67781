"""What the Pharaoh says, and when."""

import re
from itertools import pairwise
from random import Random

import pytest

from pharao_core.i18n.text import Verbatim
from pharao_core.narration import tunes
from pharao_core.narration.announcer import NUDGE_MS
from pharao_core.narration.observer import Observation
from pharao_core.narration.script import SAYINGS, every_line, saying
from pharao_core.records import replace
from pharao_core.referee.lines import Order
from pharao_core.rules.cards import parse_deck
from pharao_core.rules.deal import PRESETS, Deal
from pharao_core.screens.companion import DIM_MS, SLEEP_MS
from pharao_core.session.commands import GiveOrder
from pharao_core.ui.voice import LinePicker, SearchPrompt, Voice
from tests.harness.evening import NAMES, Pace, bot_game, his_own_lines, messages
from tests.harness.family import EN, HOLE, IDA, LAYOUT, MIA, TOM, TRANSLATORS, Family, playing

WITH_RARE_NUMBERS = ("best_so_far", "recall_games", "recall_finds")


def said(family, ways):
    """Whether the last announcement has one of these lines."""
    return bool({line.id for line in ways} & {m.id for m in messages(family.speeches[-1])})


def noticed(family):
    return [what for what in Observation if said(family, saying(f"observed_{what}"))]


def uncover(family, *treasures, thinking_ms=0):
    for treasure in treasures:
        family.wait(thinking_ms)
        family.uncover(treasure)
    return family


def told(family):
    """The last announcement, with each saying that has several wordings as its key."""
    keys = {line: key for key, lines in SAYINGS.items() if len(lines) > 1 for line in lines}
    return [
        " ".join([keys[m.id], *(str(v) for k, v in m.args if k == "player")])
        if m.id in keys
        else EN(m)
        for m in messages(family.speeches[-1])
    ]


def variant(preset, pile, seats=(MIA, TOM), **options):
    family, deck = Family(), parse_deck([pile.split(), [], []])
    options = replace(PRESETS[preset].options, turn_from_pile=0, **options)
    family.table.deal(Deal(seats, LAYOUT, HOLE, deck, (0,), options))
    family.wait(20)
    return family


@pytest.fixture(scope="module")
def whole_game():
    return [announcement for _, announcement in bot_game(1, "classic", Pace(3, 1000, True))]


def test_he_opens_and_closes_the_game_but_does_not_greet_again_after_a_restart():
    family = playing("hippo:1")
    assert messages(family.speeches[-1])[0].id in {line.id for line in saying("greeting")}
    family = family.after_a_power_cut()
    family.press("ok", "ok")
    family.read_notices()
    assert family.heard == "Mia, find the hippo!"
    assert not {m.id for s in family.speeches for m in messages(s)} & {
        g.id for g in saying("greeting")
    }
    family.uncover("hippo")
    assert all(
        said(family, ways) for ways in (saying("winner"), saying("loser"), saying("farewell"))
    )
    assert any(EN(line) in family.heard for line in saying("loser", player="Tom"))


def test_the_call_comes_after_all_else_and_the_go_beep_last(whole_game):
    calls = [a for a in whole_game[1:] if any(isinstance(p, SearchPrompt) for p in a.speech.parts)]
    assert len(calls) > 40
    assert all(isinstance(call.speech.parts[-1], SearchPrompt) for call in calls)
    assert not any(tunes.GO[0] in call.tune for call in calls)
    family = playing("hippo:1 duck:1", turning=True)
    family.uncover("hippo")
    family.wait(3000)
    family.turn(90)
    call = next(output for output in family.outputs[::-1] if output.speech)
    assert (EN(call.speech), call.tune) == ("Tom, find the duck!", ())
    assert family.tune[-1:] == tunes.GO


def test_a_miss_says_whose_it_was_what_showed_and_who_is_out_before_the_call():
    family = uncover(playing("", "", "duck:4", seats=(MIA, TOM, IDA)), "hippo")
    assert told(family) == [
        "missed Mia",
        "That was the hippo.",
        "You are out of the game, Mia.",
        "Tom, find the duck!",
    ]


def test_an_events_result_comes_before_the_next_event():
    family = uncover(playing("hippo:1 glasses:2", "gift mirage"), "hippo", "glasses", "hippo")
    assert told(family)[:4] == [
        "Mia, you have found the hippo.",
        "No card changes hands.",
        "Tom draws a card: Mirage!",
        "Try to win a card from Mia.",
    ]


@pytest.mark.parametrize(
    ("treasure", "expected"),
    [
        ("glasses", ["found Tom", "Mia gives Tom a card: the glasses."]),
        ("duck", ["missed Tom", "That was the duck.", "Tom gives Mia a card: the hippo."]),
    ],
)
def test_a_transfer_says_who_gives_which_card_to_whom(treasure, expected):
    family = playing("glasses:1 hippo:2", "gift mirage mummy:3")
    uncover(family, "glasses", "hippo", "dog")
    assert told(uncover(family, treasure)) == [*expected, "Next card!", "Mia, find the mummy!"]


def test_a_won_risk_is_praised():
    family = playing("", "risk duck:3")
    for treasure in ("hippo", "glasses"):
        family.table.choose(treasure)
    assert told(uncover(family, "hippo", "glasses")) == [
        "risk_won Mia",
        "No card changes hands.",
        "Tom, find the duck!",
    ]


def test_the_standings_are_told_whole_when_a_pile_ends():
    family = uncover(playing("hippo:1 glasses:2", "duck:3"), "hippo", "glasses")
    assert told(family) == [
        "found Tom",
        "That pile is empty.",
        "Tom has 2 points.",
        "Mia has one point.",
        "Pile 2",
        "Mia, find the duck!",
    ]
    assert next(each for each in family.outputs[::-1] if each.speech).must_finish


def test_an_events_rule_is_told_once_and_may_not_be_cut_off():
    family = uncover(playing("", "gift gift"), "hippo")
    first, second = [each for each in family.outputs if each.speech][-2:]
    (rule,) = saying("rule_gift")
    assert (rule in messages(first.speech), first.must_finish) == (True, True)
    assert (rule in messages(second.speech), second.must_finish) == (False, False)
    assert family.heard.endswith("Tom draws a card: Gift! Tom, uncover any treasure!")


def test_no_line_comes_twice_running(whole_game):
    heard = [message.id for each in whole_game for message in messages(each.speech)]
    for ways in (saying("found"), saying("missed")):
        used = [line for line in heard if line in {way.id for way in ways}]
        assert len(set(used)) == len(ways)
        assert all(one != other for one, other in pairwise(used))


@pytest.mark.parametrize("first", [0, 3, 998])
def test_five_games_in_a_row_have_other_greetings_and_farewells(first):
    for key in ("greeting", "team_greeting", "solo_greeting", "winner", "loser", "farewell"):
        assert len({LinePicker(n).pick(saying(key)).id for n in range(first, first + 5)}) == 5


def test_the_same_game_played_again_has_none_of_the_same_remarks():
    slow = Pace(3, 8000, True)
    one, other = (his_own_lines(bot_game(1, "junior", slow, number)) for number in (0, 1))
    assert min(len(one), len(other)) > 8
    assert set(one) & set(other) == set()


def test_his_choices_take_nothing_from_the_generator_that_deals():
    family = uncover(playing("hippo:1 duck:1"), "glasses", "hippo", "duck")
    assert family.session.rng.getstate() == Random(1).getstate()


def test_games_that_differ_only_in_covered_chips_sound_alike():
    def heard(layout):
        family = playing("duck:1 dog:1", layout=layout)
        for cells in (["e3"], ["d3", "c3"], ["d3", "e3"], ["d3", "d2"]):
            family.wait_for_go()
            family.slide(*cells)
        family.wait(2 * NUDGE_MS)
        return family.outputs

    covered = [treasure for treasure in LAYOUT if treasure not in ("hippo", "glasses")]
    moved = dict(zip(covered, [LAYOUT[t] for t in covered[3:] + covered[:3]], strict=True))
    assert sum(bool(output.speech) for output in heard(LAYOUT)) >= 5
    assert heard(LAYOUT | moved) == heard(LAYOUT)


@pytest.mark.parametrize(
    ("observation", "pile", "before", "last"),
    [
        (Observation.THIRD_MISS, "duck:1", "hippo glasses", "hippo"),
        (Observation.FOUND_AT_LAST, "duck:1 dog:1", "hippo glasses hippo", "duck"),
        (Observation.STREAK, "hippo:1 glasses:1 " * 3, "hippo glasses " * 2, "hippo"),
        (Observation.COMEBACK, "hippo:4 glasses:5 dog:1", "hippo", "glasses"),
        (Observation.LAST_PLAYER_FINDS, "hippo:4 glasses:1 dog:1", "hippo", "glasses"),
        (Observation.LAST_PLAYER_MISSES, "hippo:4 dog:1", "hippo", "glasses"),
    ],
)
def test_what_he_notices_is_right_after_undo_and_a_restart(
    observation, pile, before, last, monkeypatch
):
    monkeypatch.setattr(Voice, "is_play_quick", False)
    monkeypatch.setattr(LinePicker, "has_fresh", lambda *_: True)
    family = uncover(playing(pile), *before.split())
    assert observation not in noticed(family)
    assert noticed(uncover(family, last)) == [observation]
    family.send(GiveOrder(Order.TAKE_BACK))
    family.read_notices()
    family.follow_arrows()
    restarted = family.after_a_power_cut()
    restarted.press("ok")
    for each in (family, restarted):
        assert noticed(uncover(each, last)) == [observation]


def test_a_miss_that_a_correction_makes_a_find_does_not_count(monkeypatch):
    monkeypatch.setattr(Voice, "is_play_quick", False)
    family = uncover(playing("duck:1 dog:1"), "hippo")
    family.send(GiveOrder(Order.CORRECT, treasure="duck", cell=LAYOUT["hippo"]))
    assert family.heard == (
        "The chip is corrected. That's it, Mia! You win the card, and one point! Tom, find the dog!"
    )
    assert noticed(uncover(family, "glasses", "duck")) == []
    assert noticed(uncover(family, "glasses")) == [Observation.THIRD_MISS]


def test_a_turn_is_explained_once():
    family, heard = playing("hippo:1 glasses:1 dog:1", turning=True, encoder=False), []
    for treasure in ("hippo", "glasses"):
        heard.append(uncover(family, treasure).heard)
        family.read_notices()
        family.press("ok")
    assert heard[0].endswith("Mia, give the board a quarter turn! Then press OK.")
    assert heard[1].endswith("You turn the board!")


@pytest.mark.parametrize(("thinking_ms", "has_remarks"), [(0, False), (8000, True)])
def test_no_remark_delays_a_call_while_play_is_quick(thinking_ms, has_remarks):
    family = playing("duck:1")
    lengths = {
        len(told(uncover(family, treasure, thinking_ms=thinking_ms)))
        for treasure in ("hippo", "glasses") * 5
    }
    assert lengths == ({3, 4} if has_remarks else {3})


def test_a_renamed_treasure_gets_no_quip(monkeypatch):
    monkeypatch.setattr(LinePicker, "has_fresh", lambda *_: True)
    family = uncover(playing("hippo:1 dog:1", turning=True), "hippo")
    assert told(family)[:4] == [
        "found Mia",
        "You win the card, and one point!",
        "My hippo!",
        "quip_hippo",
    ]
    family = playing("hippo:1 dog:1", turning=True, renamed_treasures=frozenset({"hippo"}))
    assert not said(uncover(family, "hippo"), saying("quip_hippo"))


@pytest.mark.parametrize(("events", "is_told"), [("sandstorm gift", True), ("sandstorm", False)])
def test_sandstorms_alone_are_not_announced_as_the_event_cards(events, is_told):
    family = uncover(playing("hippo:1", f"dog:3 {events}"), "hippo")
    assert "Pile 2." in family.heard
    assert ("event cards" in family.heard) == is_told


def test_he_nudges_once_and_the_display_still_goes_dark():
    family = playing("duck:1")
    family.wait(NUDGE_MS)
    assert len(family.speeches) == 2  # the first menu, and the greeting
    family.wait(DIM_MS - NUDGE_MS)
    assert said(family, saying("nudge"))
    assert family.heard.endswith("Mia, find the duck!")
    assert family.snapshot.brightness == "dim"
    family.wait(SLEEP_MS - DIM_MS)
    assert (len(family.speeches), family.snapshot.brightness) == (3, "off")
    family.uncover("hippo")
    family.wait(DIM_MS)
    assert family.heard.endswith("Tom, find the duck!")


def test_he_does_not_nudge_in_a_menu_or_over_a_recovery_prompt():
    paused, unplugged = playing("duck:1"), playing("duck:1")
    paused.press("back")
    unplugged.table.lose_link()
    for family in (paused, unplugged):
        family.wait(SLEEP_MS)
        assert not said(family, saying("nudge"))
    unplugged.scan()  # by itself, in an empty room
    unplugged.wait(SLEEP_MS)
    assert not said(unplugged, saying("nudge"))


def test_no_remark_delays_a_warning():
    voice = Voice(lambda: 0)
    voice.say(Verbatim("News"))
    voice.remark(Verbatim("Well!"), voice.place)
    voice.prompt(Verbatim("Stop!"), ())
    assert EN(voice.take().speech) == "News. Stop!"


def test_against_a_team_he_counts_his_points_and_loses_well():
    family = variant("team", "duck:2", pharaoh_goal=4)
    assert said(family, saying("team_greeting"))
    assert "before I have 4 points" in family.heard
    assert said(uncover(family, "hippo"), saying("discovery"))
    assert said(uncover(family, "glasses", "hippo"), saying("he_gains"))
    assert "2 points" in family.heard
    assert said(uncover(family, "duck"), saying("team_won"))
    family = variant("team", "duck:2", pharaoh_goal=2)
    assert said(uncover(family, "hippo", "glasses", "hippo"), saying("team_lost"))
    assert tunes.WINNER[-1] not in family.tune


def test_a_solo_run():
    family = variant("solo", "duck:2", seats=(MIA,))
    assert "You have 3 lives." in family.heard
    assert said(uncover(family, "hippo", "glasses", "hippo"), saying("life_lost"))
    assert family.heard.endswith("Still the duck!")
    assert said(uncover(family, "duck"), saying("solo_won"))
    assert said(family, saying("new_best"))


def test_the_script_has_all_his_lines_and_nearly_all_of_a_game(whole_game):
    script = list(every_line(NAMES))
    for translator in TRANSLATORS:
        assert [line for line in map(translator, script) if "{" in line] == []
    assert not any("Mia" in EN(line) or "{" in EN(line) for line in every_line(()))
    listed = {message.id for line in script for message in messages(line)}
    his = {line for ways in SAYINGS.values() for line in ways}
    assert his - listed == {saying(key)[0].id for key in WITH_RARE_NUMBERS}
    ready = {EN(message) for line in script for message in messages(line)}
    heard = {EN(message) for each in whole_game for message in messages(each.speech)}
    assert all(re.fullmatch(r"\w+ has \d+ points\.", line) for line in heard - ready)
