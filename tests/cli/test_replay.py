"""`pharao replay` on good traces, on traces as editors save them, and on bad ones."""

import json

import pytest

from pharao_core.referee.trace import format_header, format_line, parse_header, parse_line
from tests.harness.live import untimed
from tests.sample_traces import expected, text_of

TRACE = text_of("rules-3")
HEAD, *LINES = TRACE.splitlines()


def with_header(**changes):
    header = {
        key: value for key, value in (json.loads(HEAD) | changes).items() if value is not None
    }
    return "\n".join([json.dumps(header), *LINES])


def with_line(text):
    return "\n".join([HEAD, LINES[0], text, *LINES[1:]])


def shouted(text):
    lines = [json.loads(line) for line in text.splitlines()]
    lines[0]["hole"] = lines[0]["hole"].upper()
    lines[0]["layout"] = {name: cell.upper() for name, cell in lines[0]["layout"].items()}
    return "\n".join(
        json.dumps(line | {"cells": line["cells"].upper()} if "cells" in line else line)
        for line in lines
    )


@pytest.fixture
def replay(pharao, tmp_path):
    def run(content, *flags):
        path = tmp_path / "game.jsonl"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return pharao("replay", path, *flags)

    return run


@pytest.mark.parametrize(
    "saved",
    [
        TRACE,
        "\ufeff" + TRACE,
        TRACE.replace("\n", "\r\n"),
        TRACE.replace("\n", "\r"),
        "\n" + TRACE.replace("\n", "\n \n"),
        shouted(TRACE),
        TRACE.encode("utf-16"),
        with_line('{"t":0,"note":"' + "x" * (65536 - 17) + '"}'),
    ],
    ids=["clean", "BOM", "CR LF", "CR", "blank lines", "upper case", "UTF-16", "64 KiB"],
)
def test_a_trace_replays_the_same_however_it_was_saved(replay, saved):
    status, out, _ = replay(saved, "--json")
    assert status == 0
    assert untimed(map(json.loads, out.splitlines())) == untimed(expected("rules-3"))


LAYOUT = json.loads(HEAD)["layout"]
BAD = {
    "cut off": (TRACE[:-8], f"line {len(LINES) + 1}: the line is cut off"),
    "empty": ("", "line 1: the file is empty"),
    "not JSON": (with_line("hello"), "line 3: this is not JSON"),
    "no object": (with_line("[1]"), "line 3: each line of a trace is one JSON object"),
    "nested": (with_line("[" * 60_000), "line 3: this is not JSON"),
    "too long": (with_line('{"t":0,"note":"' + "ü" * 33_000 + '"}'), "line 3: longer than 64 KiB"),
    "no header": ("\n".join(LINES), "line 1: this is no trace"),
    "newer": (with_header(pharao=2), "line 1: trace version 2 is not known to this release; upgr"),
    "unknown cell": (with_header(hole="i9"), "line 1: 'i9' is not a cell"),
    "two chips": (with_header(layout=LAYOUT | {"dog": LAYOUT["duck"]}), "are both on"),
    "hole on chip": (with_header(hole=LAYOUT["dog"]), "start it on a blank cell"),
    "no deck": (with_header(deck=None), "line 1: the key deck is missing"),
    "bad card": (with_header(deck=[["dgo:1"], [], []]), "did you mean dog?"),
    "one player": (with_header(players=["Ada"]), "2 to 5 players"),
    "misspelt key": (with_header(bad_cell=["a1"]), "did you mean bad_cells?"),
    "bad timer": (with_header(timers={"handover_ms": "long"}), "handover_ms: must be a number"),
    "no counts": (with_header(counts_per_turn=0), "counts_per_turn: must be a whole number from 1"),
    "backwards": (with_line('{"t":99999999}'), "line 4: time runs backwards"),
    "no time": (with_line('{"disc":1}'), "line 3: the key t is missing"),
    "NaN": (with_line('{"t":NaN}'), "line 3: t: must be a number"),
    "short scan": (with_line('{"t":0,"cells":"fff"}'), "line 3: cells must be 12 hex digits"),
    "two keys": (with_line('{"t":0,"disc":1,"link":true}'), "line 3: disc and link share a line"),
    "command": (with_line('{"t":0,"command":"undoo"}'), "line 3: command: must be one of"),
    "argument": (with_line('{"t":0,"command":"sit_out"}'), "sit_out takes player"),
    "UTF-16 without a BOM": (TRACE.encode("utf-16-be"), "line 1: this is not UTF-8"),
    "null": (with_line('{"t":0,"disc":null}'), "line 3: disc: must be a whole number"),
    "unknown key": (with_line('{"t":0,"dics":1}'), "dics: unknown key; did you mean disc?"),
    "bad cells": (
        with_line('{"t":0,"command":"restart","bad_cells":5}'),
        "must be a list of cells",
    ),
    "Latin-1": (TRACE.encode("latin-1"), "line 1: this is not UTF-8"),
}


@pytest.mark.parametrize(("content", "message"), BAD.values(), ids=BAD)
def test_a_bad_trace_is_refused_with_its_line(replay, content, message):
    status, _, err = replay(content, "--json")
    assert status == 2
    assert err.count("\n") == 1
    assert "game.jsonl: line " in err
    assert message in err


def test_a_missing_file_is_named(pharao, tmp_path):
    status, _, err = pharao("replay", tmp_path / "nowhere.jsonl")
    assert (status, "nowhere.jsonl: No such file" in err) == (2, True)


def test_an_unfinished_game_replays_up_to_its_last_landing(replay):
    status, out, _ = replay("\n".join(text_of("calm-1").split("\n")[:4]), "--json")
    assert status == 0
    assert [json.loads(line)["event"] for line in out.splitlines()][2:4] == ["slide", "found"]


def test_without_json_the_game_is_told_in_sentences(replay):
    assert "The game is over." in replay(TRACE).out
    assert "Das Spiel" in replay(TRACE, "--lang", "de").out
    assert "    a b c d e f g h" in replay(TRACE, "--show-board").out


@pytest.mark.parametrize(
    "text",
    [
        '{"t":1}',
        '{"t":1.5,"cells":"00000000000f"}',
        '{"t":1,"index":-3}',
        '{"t":1,"origin":0}',
        '{"t":1,"link":false}',
        '{"t":1,"choose":"Zoë"}',
        '{"t":1,"command":"sit_out","player":"Ada"}',
        '{"t":1,"command":"correct","treasure":"dog","cell":"a1"}',
    ],
)
def test_a_line_is_written_as_it_is_read(text):
    assert format_line(parse_line(text)) == text


def test_a_header_is_written_as_it_is_read():
    seats = {"Ada": {"character": "cat", "hints": 3, "lives": 2}, "Zoë": {"computer": "hard"}}
    header = parse_header(with_header(seats=seats, bad_cells=["e3"]).split("\n")[0])
    assert header.deal.seat("Ada").lives == 2
    assert parse_header(format_header(header)) == header
