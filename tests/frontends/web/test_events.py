import json
from contextlib import closing, contextmanager

from pharao_core.frontends.public import public_events
from pharao_core.frontends.web.bridge import EventLog
from pharao_core.referee.events import Report
from pharao_core.rules import events
from tests.frontends.web.serving import PHONE, running, start_file


@contextmanager
def listening(pharao, last_id=None):
    """Gives a function that reads up to an event, and returns each message's id and data."""
    with closing(pharao.connection(PHONE)) as connection:
        connection.request("GET", "/api/events", headers={"Last-Event-ID": last_id or ""})
        with connection.getresponse() as response:
            assert response.headers["content-type"] == "text/event-stream"

            def until(name):
                heard = []
                while not heard or heard[-1][1].get("event") != name:
                    lines = iter(lambda: response.readline().decode().strip(), "")
                    if "id" in (message := dict(line.split(":", 1) for line in lines)):
                        heard.append((message["id"].strip(), json.loads(message.get("data", "{}"))))
                return heard

            yield until


def test_a_program_that_comes_back_misses_no_event_and_hears_none_twice(tmp_path):
    with running("sim", "--start", start_file(tmp_path)) as pharao, pharao.watch() as seen:
        seen.until(lambda it: it.game["counting"])
        with listening(pharao) as until:
            ((last_id, _),) = until(None)
        pharao.touch("d5")
        seen.until(lambda it: it.game["step"]["kind"] == "turn")
        with listening(pharao, last_id) as until:
            heard = until("found")
            pharao.gesture("turn", quarters=1)
            heard += until("asked")
        with listening(pharao, heard[-1][0]) as until:
            prompt = seen.until(lambda it: it.game["step"]["kind"] == "question").state["prompt_id"]
            pharao.request("/page/command", {"do": "answer", "choice": "dog", "prompt_id": prompt})
            heard += [message for message in until("answered") if message[1]]
        with listening(pharao, "of-an-earlier-run") as until:
            from_the_start = until("answered")
        printed = pharao.end()
    streamed = [event for _, event in from_the_start]
    assert streamed == [{"event": "gap"}, *printed[: len(streamed) - 1]]
    assert heard == from_the_start[-len(heard) :]
    assert heard[0][1]["event"] == "slide"
    answer = {"event": "answered", "player": "Tom", "topic": "poker_treasure", "choice": "dog"}
    assert streamed[-1].items() >= (answer | {"earlier": "Mia"}).items()


def test_a_reader_that_has_fallen_too_far_behind_is_told_of_the_gap():
    log = EventLog()
    first = log.last_id
    log.add([{"n": n} for n in range(5002)])
    (gap_id, gap), *kept = log.after(first)
    assert (gap, kept[0][1], len(kept)) == ({"event": "gap"}, {"n": 2}, 5000)
    assert log.after(gap_id) == kept
    assert log.after(kept[-1][0]) == []
    for nonsense in "", "-", first + "9" * 5000, first + "²", first[:-1] + "9999":
        assert log.after(nonsense)[0][1] == gap


def test_a_corrected_chip_stays_secret():
    told = public_events([Report(5, events.ChipCorrected("dog", 3))])
    assert told == [{"t": 5, "event": "corrected"}]
