import pytest

from pharao_core.narration import tunes
from pharao_core.referee.lines import Order
from pharao_core.rules import events
from pharao_core.rules.board import parse_cell
from pharao_core.rules.cards import parse_deck
from pharao_core.rules.deal import PRESETS, Options, Preset, Seat
from pharao_core.screens.companion import DIM_MS, SLEEP_MS
from pharao_core.session.commands import (
    BadCommand,
    CommandRefused,
    Prepare,
    Press,
    SetLanguage,
    SetWebAddress,
    ShowPairingCode,
    Tap,
)
from pharao_core.ui import views
from tests.harness.family import ALERTS, IDA, LAYOUT, MIA, TOM, Family, playing, remembering


def test_a_new_game_with_a_name_a_computer_and_help():
    family = Family()
    family.pick("New game", "3 players")
    family.leaf_to("Nilo")
    assert family.tune == tunes.JINGLES["frog"]
    family.pick("Nilo", "My own name")
    family.spell("AB-Ä")
    family.pick("Leo", "Easy computer", "Bastet", "Bastet", "Junior", "Leo")
    family.pick("Ab-Ä", "Ab-Ä", "Ab-Ä", "Ab-Ä", "Let's go!")
    preferences = family.memory.preferences
    assert preferences.seats == (
        Seat("Leo", "lion", "easy"),
        Seat("Bastet", "cat"),
        Seat("Ab-Ä", "frog", hints=3, lives=2),
    )
    assert (preferences.preset, preferences.names) == ("junior", ("Ab-Ä",))


def test_a_name_is_remembered_and_only_one_player_can_have_it():
    family = Family(memory=remembering(names=("Ab",)))
    family.pick("New game", "2 players", "Bastet", "Ab", "Sami", "My own name")
    family.spell("AB")
    assert family.shows.startswith("That name is taken")
    family.press("back", "back")  # OK has begun a letter, as the name could not be taken
    assert family.view.name == "A"
    family.press("back", "back", "back", "back")
    assert family.shows.startswith("Who plays? Ab")


def test_a_held_arrow_repeats_but_not_for_ever():
    family = Family()
    family.pick("New game", "2 players")
    family.press("next", ms=1000)
    assert family.view.index == 5
    family.companion.handle(Press("next", True))
    family.wait(11_000)
    stuck = family.view
    family.wait(1000)
    assert family.view == stuck


def test_slides_count_only_once_every_menu_is_closed():
    family = playing("hippo:1 duck:2")
    family.slide("e3")
    family.menu("Scores and cards")
    family.press("next")
    assert family.view.cards == (("hippo", 1),)
    family.press("back")
    assert family.status.paused
    family.press("back")
    assert not family.status.paused
    family.read_notices()
    assert family.time_on_show("Found!") >= 1500


def test_a_pause_from_elsewhere_can_be_ended():
    family = playing("duck:1")
    family.table.command(Order.PAUSE)
    family.settle()
    family.press("ok")
    assert not family.status.paused


def test_a_peek_sitting_out_returning_and_ending():
    family = playing("duck:1", seats=(MIA, TOM, IDA))
    family.menu("You peeked!")
    assert family.happened(events.Missed) == [events.Missed("Mia", None)]
    family.menu("Sit out", "Tom")
    assert family.heard.startswith("Tom sits out. Ida, find the")
    family.menu("Sit out", "Tom")
    assert family.happened(events.Returned) == [events.Returned("Tom")]
    family.wait_for_go()
    family.slide("d4")
    family.menu("End now")
    assert "Mia, Tom and Ida win!" in family.heard
    family.read_notices()
    assert family.time_on_show("A shared win!") >= 2500


def test_a_chip_is_corrected_without_losing_the_game():
    family = playing("duck:1 dog:1")
    family.slide("e3")  # taught as the hippo, but it is the duck
    family.menu("Wrong chip", "duck")
    family.press("ok")
    assert family.position.players["Mia"].points == 1
    assert family.heard.startswith("The chip is corrected. That's it, Mia! You win the card")
    family.menu("Wrong chip", "trumpet")
    family.lift("h6")
    family.put("h6")
    family.press("ok")
    family.menu("Give up the game")
    assert family.memory.board.layout == LAYOUT | {
        "duck": LAYOUT["hippo"],
        "hippo": LAYOUT["duck"],
        "trumpet": parse_cell("h6"),
    }


def test_volume_language_and_the_phones_address():
    family = Family()
    family.send(SetWebAddress("http://pharao.local:8080"))
    family.pick("Volume")
    family.press("next", "next", "prev", "prev", "ok")
    family.pick("Language", "Phone")
    assert "http://pharao.local:8080" in family.shows
    assert family.memory == remembering(language="de", volume=0.6)


def test_switching_off_takes_a_long_press_and_keeps_the_game():
    family = playing("duck:1")
    family.press("back", "prev", "ok")
    assert family.shutdowns == 0
    family.hold("ok")
    assert family.shutdowns == 1
    assert family.table.referee
    with pytest.raises(AssertionError, match="no 'Switch off'"):
        Family(can_shut_down=False).pick("Switch off")


def test_highlights_albums_and_wins_follow_the_ranking():
    family = playing("duck:1 trumpet:1 dog:1", wins={"Tom": 1, "Oma": 1})
    family.slide("e3")
    family.play_to_the_end()
    assert family.leave_the_ranking() == [
        "Best memory. Tom. 2 of 2 found.",
        "Longest route. Mia. 8 steps, no miss.",
        "Mia, you get the trumpet for your album!",
        "Tom, you get the duck for your album!",
        "A badge for you, Tom! A win.",
        "Table of wins. Tom: 2 wins. Oma: 1 win.",
    ]
    family.pick("Play again")
    family.press("back")
    family.pick("Table of wins")
    assert family.heard == "Table of wins. Tom: 2 wins. Oma: 1 win."


def test_the_display_dims_and_sleeps_and_the_waking_press_does_nothing_else():
    family = playing("duck:1")
    family.wait(DIM_MS)
    assert family.snapshot.brightness == "dim"
    family.slide("d4")
    assert family.snapshot.brightness == "bright"
    family.wait(SLEEP_MS)
    assert (family.snapshot.brightness, family.companion.wake_at) == ("off", float("inf"))
    family.hold("back")
    assert family.snapshot.brightness == "bright"
    assert isinstance(family.view, views.SearchView)
    assert family.position.hole == parse_cell("d4")


def test_a_phones_tap_counts_while_the_display_is_dark():
    family = Family()
    family.leaf_to("New game")
    family.wait(SLEEP_MS)
    assert family.snapshot.brightness == "off"
    family.send(Tap("ok"), family.snapshot.prompt_id)
    assert family.snapshot.brightness == "bright"
    assert family.shows.startswith("How many play?")


@pytest.mark.parametrize("fault", ALERTS)
def test_a_fault_is_told_briefly_and_once(fault):
    family = playing("duck:1")
    for _ in range(2):
        family.companion.report(fault)
    assert (family.view.picture, family.view.strip.player.name) == ("warning", "Mia")
    family.slide("d4")
    family.wait(3500)
    assert isinstance(family.view, views.SearchView)
    assert family.happened(events.Slid)


def test_a_pairing_code_wakes_the_display_and_any_press_dismisses_it():
    family = playing("duck:1")
    family.wait(SLEEP_MS)
    family.send(ShowPairingCode("123 456"))
    family.settle()
    assert (family.shows[:7], family.snapshot.brightness) == ("123 456", "bright")
    family.press("back")
    assert isinstance(family.view, views.SearchView)


def test_a_phone_prepares_a_game():
    family = playing("duck:1", seats=(Seat("A"), Seat("B", "cat"), Seat("C", "unicorn")))
    looks = [badge.character for badge in family.snapshot.game.badges.values()]
    assert looks == ["camel", "cat", "crocodile"]
    with pytest.raises(CommandRefused, match="under way"):
        family.send(Prepare((MIA, TOM), "classic"))
    for seats, preset in (((MIA,), "classic"), ((MIA, MIA), "classic"), ((MIA, TOM), "house")):
        with pytest.raises(BadCommand):
            family.send(Prepare(seats, preset, abandon=True))
    assert family.snapshot.game
    family.send(Prepare((MIA, TOM), "junior", abandon=True))
    assert family.shows.startswith("The treasure chips")


def test_a_house_deck_is_one_more_preset():
    deck = parse_deck([["duck:7"], [], []])
    family = Family(memory=remembering(layout=LAYOUT), house_deck=Preset(Options(), deck))
    assert family.snapshot.presets == (*PRESETS, "house")
    family.send(Prepare((MIA, TOM), "house"))
    family.pick("Same chips")
    family.press("ok")
    family.wait(600)
    family.spin_and_square()
    assert family.table.referee.header.deal.deck == deck
    family.read_notices()
    assert family.time_on_show("Let's go! The printed cards stay in the box") >= 3000


def test_a_page_sets_the_language_and_knows_the_first_menu():
    family = Family()
    family.send(SetLanguage("de"))
    with pytest.raises(BadCommand, match="use one of en, de"):
        family.send(SetLanguage("xx"))
    assert (family.memory.preferences.language, family.snapshot.at_home) == ("de", True)
    family.pick("New game")
    assert not family.snapshot.at_home


def test_the_table_of_wins_is_read_out_in_wins():
    family = Family(wins={"Mia": 2, "Tom": 1})
    family.pick("Table of wins")
    assert family.shows.startswith("Table of wins. Place 1, Mia, 2 wins. Place 2, Tom, 1 win.")


def test_a_house_deck_for_one_is_offered_beside_the_solo_run():
    house = Preset(Options(variant="solo"), parse_deck([["dog:7"], [], []]))
    family = Family(house_deck=house)
    family.pick("New game", "1 player", "Bastet", "Bastet", "House deck", "Let's go!")
    assert family.memory.plan.preset == "house"
