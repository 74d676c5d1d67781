"""The pages in Chromium, with the real command behind them."""

import base64
import re
import subprocess
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from pharao_core.rules.board import cell_name
from tests.frontends.web.pages.browsing import (
    AS_PHONE,
    await_search,
    button,
    click,
    drag,
    middle,
    opened,
)
from tests.frontends.web.serving import PHARAO, board_without_parts, running, start_file

pytestmark = pytest.mark.slow

SLY_NAME = "<img src=x onerror=alert(1)>{player}"


def test_a_whole_game_by_pointer(browser, tmp_path):
    # This seed's sleeve keeps clear of column d. A slide just behind one may earn a question.
    with (
        running("sim", "--seed", 1, "--start", start_file(tmp_path)) as pharao,
        opened(browser, pharao.url) as page,
    ):
        await_search(page, "Mia, find the duck!")
        expect(page.locator("[data-chip]")).to_have_count(0)
        page.get_by_text("Workbench").click()
        button(page, "Sleeve").click()
        expect(page.locator("#disturbances .on")).to_have_text("Sleeve")
        expect(page.locator("#disturbances .on")).to_have_count(0)
        await_search(page, "Mia, find the duck!")
        click(page, "d4")
        expect(page.locator("#table")).to_have_attribute("data-holes", "d4")
        drag(page, middle(page, "[data-cell=d5]"), middle(page, "[data-cell=d4]"))
        expect(page.locator("#task h2")).to_have_text("Mia, give the board a quarter turn!")
        expect(page.locator("[data-chip]")).to_have_attribute("data-chip", "duck")

        click(page, "e5")  # out of turn
        page.wait_for_selector("[data-slide=d5]")
        click(page, "d5")
        expect(page.locator("[data-slide]")).to_have_count(0)

        x, y = middle(page, ".plate")
        reach = page.locator(".plate").bounding_box()["width"] * 0.47
        drag(page, (x, y - reach), (x + 0.7 * reach, y - 0.7 * reach), (x + reach, y - 20))
        expect(page.locator("#disc")).to_have_attribute("data-angle", "90")

        expect(page.locator("#rule")).to_contain_text("Pick an opponent and a treasure.")
        button(page, "Dog").click()
        await_search(page, "Mia, find the dog!")
        click(page, "d4", "c4")
        await_search(page, "Mia, find the hippo!")
        click(page, "c3", "b3")
        await_search(page, "Tom, find the hippo!")
        expect(page.locator("#players li").first).to_contain_text("Out")
        click(page, "f3", "f4")
        expect(page.locator("body")).to_have_attribute("data-step", "turn")
        button(page, "Turn the board anticlockwise (Q)").click()

        expect(page.locator("#task h2")).to_have_text("Tom wins!")
        chart = "How the scores ran. Mia: 0, 1, 0. Tom: 0, 1, 5"
        expect(page.get_by_role("img", name=chart)).to_be_visible()
        told = [event["event"] for event in pharao.end()]
    assert [event for event in told if event not in ("link", "ready", "slide", "attention")] == [
        *("card", "found", "restore", "restored", "turned"),
        *("card", "asked", "answered", "missed", "transfer"),
        *("card", "missed", "eliminated", "found", "turned", "card", "game_over"),
    ]
    assert told.count("slide") == 11


def test_one_click_starts_a_game_that_the_keyboard_can_play(browser):
    with running("sim", "--seed", 3) as pharao, opened(browser, pharao.url) as page:
        expect(page.locator("#display")).to_have_attribute("aria-label", re.compile("Practice"))
        with pharao.watch() as watcher:
            pixels = base64.b64decode(watcher.until(lambda it: it.display.strip("A=")).display)
        lit = "".join(f"{byte:08b}" for byte in pixels)
        page.wait_for_function(
            """lit => document.getElementById("display").getContext("2d")
                .getImageData(0, 0, 128, 64).data
                .every((value, n) => n % 4 || (value > 0) === (lit[n / 4] === "1"))""",
            arg=lit,
        )
        column, row = page.locator("#table").get_attribute("data-holes")
        page.get_by_label("Language").focus()
        page.get_by_label("Language").select_option("en")  # the keys must come back to the table
        for key in ("Left", "Right", "Left", "Left", "Up", "Down", "Up"):
            page.keyboard.press(f"Arrow{key}")
        seen = f"Row {8 - int(row)}, column {'abcdefgh'.index(column) + 3}:"
        for key, angle in (("e", "90"), ("q", "0")):
            page.keyboard.press(key)
            expect(page.locator("#disc")).to_have_attribute("data-angle", angle)
        expect(page.locator("#seen")).to_contain_text(seen)

        button(page, "Play against the computer").press("Enter")
        await_search(page, re.compile("Bastet, find"))
        with pharao.watch() as watcher:
            # Round the hole's own block, which has a chip.
            column, row = watcher.until(lambda it: it.game).game["hole"]
            out, back = ("Right", "Left") if column == "d" else ("Left", "Right")
            for moves, key in enumerate((out, "Down" if row == "3" else "Up", back), 1):
                page.keyboard.press(f"Arrow{key}")
                watcher.until(lambda it, moves=moves: it.state["page"]["moves"] == moves)
                if watcher.game["visible"]:
                    break
            if watcher.game["step"]["kind"] == "turn":
                page.keyboard.press("e")
            watcher.until(lambda it: it.state["page"]["moves"] > moves + 1)
        players = [event["player"] for event in pharao.end() if event["event"] == "slide"]
    assert players[: moves + 1] == ["Bastet"] * moves + ["Horus"]


def test_a_newcomer_is_first_offered_the_practice_round_on_the_chips_that_lie_there(browser):
    with running("sim", "--seed", 1) as pharao, opened(browser, pharao.url) as page:
        headline = page.locator("#prompt strong")
        expect(page.locator("#welcome button").first).to_have_class("primary")
        button(page, "Learn it in two minutes").click()
        expect(headline).to_have_text("Slide!")
        with pharao.watch() as watcher:
            watcher.until(lambda it: it.prompt.get("board", {}).get("slide"))
            while board := watcher.prompt.get("board"):
                click(page, cell_name(board["slide"][0]))
                watcher.until(lambda it, board=board: it.prompt.get("board") != board)
            found = watcher.prompt["picture"]
        expect(headline).to_have_text("Found!")
        expect(page.locator("[data-chip]")).to_have_attribute("data-chip", found)
        page.locator("[data-button=back]").click()
        expect(button(page, "Play against the computer")).to_have_class("primary")


def test_setting_up_by_hand(browser):
    def choose(item, steps=0):
        for _ in range(steps):
            page.locator("[data-button=next]").click()
        expect(headline).to_have_text(item)
        page.locator("[data-button=ok]").click()

    with running("sim", "--seed", 1) as pharao, opened(browser, pharao.url) as page:
        headline = page.locator("#prompt strong")
        button(page, "Choose players and rules").click()
        button(page, "Set up by hand").click()
        choose("Deal the chips", 1)
        expect(page.locator("#how")).to_contain_text("Take all pyramids off")
        button(page, "Take all pyramids off").click()
        expect(page.locator("#prompt")).to_contain_text("until its marked corner points at")
        choose("Marked corner to the display")
        expect(page.locator("[data-chip]")).to_have_count(12)
        for laid in range(12):
            page.wait_for_function(
                """(laid) => {
                    const marked = document.querySelector(".marked")?.parentNode;
                    const at = marked?.getAttribute("transform");
                    const chips = [...document.querySelectorAll("[data-chip]")];
                    const chip = chips.find((it) => it.getAttribute("transform").startsWith(at));
                    return chip && (window.laid ??= new Set()).add(at).size > laid;
                }""",
                arg=laid,
            )
            page.locator("[data-button=ok]").click()
        expect(headline).to_have_text("Put a pyramid on each chip")
        page.mouse.click(*middle(page, "[data-chip=parrot]"))
        expect(page.locator("[data-chip]")).to_have_count(11)
        expect(page.locator(".marked")).to_have_count(11)

        page.get_by_label("Language").select_option("de")
        expect(headline).to_contain_text("eine Pyramide")
        assert pharao.request("/api/state").json["language"] == "de"  # the display's


def test_the_page_confirms_an_unmeasured_turn_and_asks_before_a_long_press(browser, tmp_path):
    start = start_file(tmp_path, deck=[[], ["sandstorm", "duck:3"], []])
    arguments = "--config", board_without_parts(tmp_path), "--data-dir", tmp_path, "--start", start
    with running("run", *arguments) as pharao, opened(browser, pharao.url, 360) as page:
        button(page, "The board is turned").click()
        expect(page.locator("#task h2")).to_have_text("Next up: Mia")  # no board is connected
        assert pharao.request("/page/command", {"do": "turned", "prompt_id": "gone"}).status == 409

        def press(name):
            tap = {"do": "press", "button": name, "hold": False}
            assert pharao.request("/page/command", tap).status == 200

        press("back")
        for _ in range(20):
            if (
                pharao.request("/api/state").json["page"]["prompt"]["headline"]
                == "Give up the game"
            ):
                break
            press("prev")
        expect(page.locator("#prompt strong")).to_have_text("Give up the game")
        seen = {"prompt_id": pharao.request("/api/state").json["prompt_id"]}
        button(page, "Hold").click()
        with page.expect_request("**/page/command") as sent:
            page.get_by_role("dialog", name="Really give up?").get_by_text("Yes").click()
        assert sent.value.post_data_json == {"do": "press", "button": "ok", "hold": True} | seen
        expect(page.locator("body")).to_have_attribute("data-step", "none")


def test_a_phone_pairs_answers_undoes_and_outlasts_a_restart(browser, tmp_path):
    start = start_file(tmp_path, players=[SLY_NAME, "Tom"], deck=[[], ["poker", "dog:3"], []])
    arguments = "--start", start, "--data-dir", tmp_path
    with (
        running("sim", *arguments) as pharao,
        opened(browser, f"{pharao.url}/companion?lang=de", **AS_PHONE) as page,
    ):
        expect(page.locator("#task h2")).to_contain_text(f"{SLY_NAME}, was soll Tom finden?")
        expect(button(page, "Hund")).to_be_disabled()
        button(page, "Code auf der Anzeige zeigen").click()
        page.get_by_label("Der Code auf der Anzeige").fill(pharao.logged("The code is (.*)")[1])
        page.keyboard.press("Enter")
        button(page, "Hund").click()
        await_search(page, "Tom, finde den Hund!")
        pharao.touch("d5")
        expect(page.locator("#story")).to_contain_text("Das war die Ente")
        assert page.locator("img").count() == 0
        assert page.evaluate("document.documentElement.scrollWidth") == 360

        pharao.end()
        expect(page.locator("#offline")).to_be_visible()
        with running("sim", *arguments, port=pharao.port):
            expect(page.locator("#offline")).to_be_hidden()
            button(page, "Rückgängig").click()
            button(page, "Zurücknehmen").click()
            expect(page.locator("#story")).not_to_contain_text("Das war die Ente")

            page.get_by_label("Sprache").select_option("en")
            button(page, "New game").click()
            page.get_by_label("Name", exact=True).first.fill("Tom")
            button(page, "Set up the board").click()
            expect(page.get_by_text("Two players have the same name.")).to_be_visible()
            page.get_by_label("Name", exact=True).first.fill("Jürgen")
            page.locator("[name=preset][value=junior]").check()
            button(page, "Set up the board").click()
            button(page, "Give up").click()
            with pharao.watch() as watcher:
                watcher.until(lambda it: it.state["page"]["preset"] == "junior")
            assert [seat["name"] for seat in watcher.state["page"]["seats"]] == ["Jürgen", "Tom"]


def test_two_phones_that_tap_together_give_one_answer(browser, tmp_path):
    start = start_file(tmp_path, deck=[[], ["risk", "dog:3"], []])
    arguments = "--config", board_without_parts(tmp_path), "--data-dir", tmp_path, "--start", start
    with (
        running("run", *arguments) as pharao,
        opened(browser, pharao.url, 360) as one,
        opened(browser, pharao.url, 360) as other,
    ):
        held_up = []
        other.route("**/page/command", lambda route: held_up.append(route), times=1)
        button(other, "Hippo").click()
        button(one, "Dog").dblclick()
        expect(other.locator("#task h2")).to_have_text("Mia, and which one after that?")
        held_up[0].continue_()
        expect(other.locator("#toast")).to_have_text("The game has moved on.")
        assert pharao.request("/api/state").json["game"]["step"]["topic"] == "risk_second"


def test_a_phone_scans_the_code_fetches_files_and_restores_a_backup(browser, tmp_path):
    def download(name):
        with page.expect_download() as started:
            button(page, name).click()
        started.value.save_as(path := tmp_path / started.value.suggested_filename)
        return path

    def restore(path, answer="Restore"):
        with page.expect_file_chooser() as chooser:
            button(page, "Restore a backup…").click()
        chooser.value.set_files(path)
        page.get_by_role("dialog", name="Restore this backup?").get_by_text(
            answer, exact=True
        ).click()

    data, config = (
        tmp_path / "data",
        board_without_parts(tmp_path, '[web]\nnames = ["pharao.local"]'),
    )
    arguments = "--config", config, "--data-dir", data, "--start", start_file(tmp_path)
    with running("run", *arguments) as pharao:
        pharao.request("/page/pair", {})
        code = pharao.logged("The code is (.*)")[1]
        url = f"http://pharao.local:{pharao.port}"
        with opened(browser, f"{url}/{code.replace(' ', '')}", **AS_PHONE) as page:
            status = page.locator("#maintenance-status")
            page.get_by_text("Backup and fault report").tap()
            assert page.url == f"{url}/companion"
            for name in ("Download a backup", "Download a fault report"):
                with ZipFile(download(name)) as archive:
                    content = b"".join(map(archive.read, archive.namelist()))
                assert not any(secret in content for secret in (b'"d5"', b"duck:1", code.encode()))
                expect(status).to_contain_text("The game under way was left out")
                expect(status).to_contain_text("tap Keep")
            backup = tmp_path / "whole.backup"
            (other := tmp_path / "other.toml").write_text(f'language = "de"\n{config.read_text()}')
            subprocess.run([*PHARAO, "backup", backup, "--data-dir", data, "--config", other])

            button(page, "New game").click()
            page.get_by_label("Name", exact=True).first.press("Enter")
            button(page, "Give up").click()
            expect(page.locator("body")).to_have_attribute("data-step", "none")
            with ZipFile(download("Download a fault report")) as report:
                assert "Mia" in report.read("last-game.jsonl").decode()
            expect(status).not_to_contain_text("left out")
            (cut := tmp_path / "cut.backup").write_bytes(backup.read_bytes()[:-30])
            restore(backup, "Cancel")
            restore(cut)
            expect(page.locator("#maintenance-status")).to_contain_text("backup is damaged")
            assert pharao.request("/api/state").json["game"] is None

            restore(backup)
            expect(page.locator("body")).to_have_attribute("data-step", "search")
            expect(page.locator("#offline")).to_be_hidden()
            expect(page.locator("#pairing")).to_be_hidden()
            expect(page.locator("html")).to_have_attribute("lang", "de")
        pharao.end()
    assert len(list(data.glob("replaced-*"))) == 1
