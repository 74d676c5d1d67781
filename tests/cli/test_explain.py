import json

from pharao_core.referee.trace import format_header
from tests.referee.bench import header

HOLE, NO_HOLE = "fffffff7ffff", "ffffffffffff"


def blip_and_slide(tmp_path):
    """The hole reads occupied for 8 ms beside a bad sensor, and later for good."""
    scans = [(0, HOLE), (1000, NO_HOLE), (1008, HOLE), (6000, NO_HOLE)]
    lines = [json.dumps({"t": t, "cells": cells}) for t, cells in scans]
    path = tmp_path / "game.jsonl"
    path.write_text("\n".join([format_header(header(bad="e3")), *lines, '{"t":9000}']))
    return str(path)


def test_it_names_the_rivals_their_costs_and_why_it_waited(pharao, tmp_path):
    text = pharao("replay", blip_and_slide(tmp_path), "--explain").out
    assert "[1.005 s] the hole on d3 to e3: waits (the evidence is weak" in text
    assert "4  e3: e3 slide 2, e3 not seen to leave 2" in text
    assert "8  stays: d3 hole covered briefly 8" in text
    assert "[1.013 s] the hole on d3 to e3: waits (a rival fits about as well)" in text
    assert "[8.505 s] the hole on d3 to e3: follows (the readings rule out the rest)" in text


def test_explaining_changes_no_event(pharao, tmp_path):
    def events(*flags):
        out = pharao("replay", blip_and_slide(tmp_path), "--json", *flags).out
        return [json.loads(line) for line in out.splitlines()]

    explained = events("--explain")
    outcomes = [event["outcome"] for event in explained if event["event"] == "decision"]
    assert outcomes == ["waits", "waits", "dismisses", "waits", "follows"]
    assert [event for event in explained if event["event"] != "decision"] == events()
    assert explained[-1]["event"] == "slide"
