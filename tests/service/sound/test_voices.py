"""Clips from recordings, Piper and espeak-ng; when they are rendered; `pharao voice`."""

import json
import os
import sys
import time
import unicodedata
from contextlib import closing
from math import inf
from pathlib import Path
from types import SimpleNamespace

import pytest

from hardware import audio
from pharao_core.diagnostics.doctor import Doctor
from pharao_core.diagnostics.host_checks import Severity
from pharao_core.i18n.text import Verbatim
from pharao_core.records import replace
from pharao_core.service.parts.renderer import LEFT_STANDING_MS, ClipRenderer
from pharao_core.service.sound.clips import ClipCache
from pharao_core.service.sound.recordings import stem_for
from pharao_core.service.sound.voices import Voices
from pharao_core.settings.config import Config
from pharao_core.settings.config_file import load_config
from pharao_core.simulator.hardware import SimulatedHardware
from tests import needs
from tests.hardware.wav_files import pitch, wav
from tests.referee.bench import header
from tests.service.sound.listening import update
from tests.simulator.virtual_table import virtual_table

PIPER_HZ, RECORDED_HZ, ESPEAK_HZ = 300, 500, 700
STAND_IN = f"""#!{sys.executable} -IS
import os, sys
assert os.environ["ORT_DISABLE_TELEMETRY"] == "1"
home, out = sys.argv[0].rpartition("/")[0], sys.argv[sys.argv.index("--output-dir") + 1]
for line in sys.stdin:
    open(home + "/asked", "a").write(line)
    if "Poison" in line:
        sys.exit("no phonemes")
    open(out + "/1.wav", "wb").write(open(home + "/model.wav", "rb").read())
    print("INFO:__main__:Wrote 1.wav", file=sys.stderr, flush=True)
"""


class Box:
    """A data folder, an English voice, and a stand-in for Piper that notes what it is asked."""

    def __init__(self, folder):
        self.folder, self.now = folder, 0
        (folder / "piper").write_text(STAND_IN)
        (folder / "piper").chmod(0o755)
        (folder / "model.wav").write_bytes(wav(16_000, hz=PIPER_HZ))
        (folder / "asked").touch()
        (folder / "john.onnx").touch()
        (folder / "john.onnx.json").write_text(json.dumps({"espeak": {"voice": "en-us"}}))
        self.recordings = folder / "recordings"
        self.recordings.mkdir()
        self.flags = "--config", folder / "config.toml", "--data-dir", folder
        self.start()

    def start(self, settings=""):
        path = self.folder / "config.toml"
        path.write_text(f'[sound]\nvoices = "."\npiper = "piper"\n{settings}')
        self.voices = Voices(load_config(path).sound, self.folder)
        self.renderer = ClipRenderer(None, self.voices)

    def render(self, **state):
        """Until the renderer has nothing to do for now. Returns what Piper was asked."""
        self.renderer.on_update(update(**state))
        while self.renderer.step(self.now) < self.now + 1000:
            time.sleep(0.001)
        asked = (self.folder / "asked").read_text().splitlines()
        (self.folder / "asked").write_text("")
        return asked

    def speaker_of(self, text, language="en"):
        return round(pitch(self.voices.sound(text, language)), -2)


@pytest.fixture
def box(tmp_path, monkeypatch):
    def lines(players):
        return map(Verbatim, ["Well done!", *(f"{name}: the dog! {name} wins" for name in players)])

    monkeypatch.setattr("pharao_core.service.sound.voices.every_line", lines)
    monkeypatch.setattr("hardware.speech.render", lambda *_: audio.tone(ESPEAK_HZ, 100))
    # On a busy machine, a process that yields to all others would keep the test waiting.
    monkeypatch.setattr(os, "sched_setscheduler", lambda *_: None)
    box = Box(tmp_path)
    yield box
    box.renderer.close()


def game(moves):
    return SimpleNamespace(moves=moves, step=None, status=None, is_over=False, players=["Mia"])


def test_clips_are_rendered_once_names_first_and_espeak_covers_the_rest(box):
    assert box.speaker_of("Settings.") == ESPEAK_HZ
    assert box.render(names=["Mia"]) == ["Mia.", "Well done!", "the dog!", "Mia wins", "Settings."]
    assert box.renderer._piper is None
    box.start()
    assert box.render(names=["Mia", "Tom"]) == ["Tom.", "Tom wins"]
    assert box.speaker_of("Settings.") == box.speaker_of("Tom.") == PIPER_HZ
    assert box.speaker_of("Tom.", "de") == ESPEAK_HZ
    assert box.render(names=["Ida"], language="de") == []
    box.start("speed_percent = 120")
    assert box.speaker_of("Tom.") == ESPEAK_HZ


def test_piper_is_ended_for_a_game_and_goes_on_once_that_is_left_standing(box):
    box.renderer.on_update(update(names=["Mia"]))
    box.renderer.step(0)
    process = box.renderer._piper._process
    assert Path(f"/proc/{process.pid}/oom_score_adj").read_text() == "1000\n"
    box.render(game=game(0))
    assert process.returncode is not None
    box.now += LEFT_STANDING_MS - 5000
    assert box.render(game=game(1)) == []
    box.now += LEFT_STANDING_MS
    assert box.render(game=game(1))[0] == "Mia."


def test_piper_is_told_to_report_to_nobody_whatever_the_environment_says(box, monkeypatch):
    monkeypatch.setenv("ORT_DISABLE_TELEMETRY", "0")
    with closing(box.voices.open_piper(box.voices.piper_voice("en"), background=False)) as piper:
        piper.ask("Hello")
        assert pitch(piper.collect(30)) == PIPER_HZ


def test_names_reach_piper_as_text_and_one_that_it_fails_on_holds_up_no_other(box, caplog):
    asked = []
    for _ in range(6):
        asked += box.render(names=["--help", "[[a]] $(b)", "---", "Poison"])
        box.now += 1_000_000
    assert asked[:5] == ["--help.", "((a)) $(b).", "Poison.", "Poison.", "Well done!"]
    assert "no phonemes" in caplog.text
    assert box.renderer.step(box.now) == inf


def test_a_cache_too_small_for_the_script_is_filled_once(box):
    box.voices.cache.max_bytes = 10_000
    assert box.render(names=["Mia"]) == ["Mia.", "Well done!"]


def test_the_cache_drops_what_is_longest_unused_and_what_is_damaged(tmp_path):
    cache, pcm = ClipCache(tmp_path, 35_000), bytes(10_000)
    for age, key in enumerate("abc"):
        cache.write(key, pcm)
        os.utime(cache._path(key), (age, age))
    assert cache.read("a") == pcm
    cache.write("d", pcm)
    assert [key for key in "abcd" if cache.size_of(key)] == ["a", "c", "d"]
    cache._path("c").write_bytes(b"RIFF")
    assert (cache.read("c"), cache.size_of("c")) == (None, 0)


def test_the_cache_leaves_the_last_of_the_card_to_the_games(box, monkeypatch, caplog):
    monkeypatch.setattr("shutil.disk_usage", lambda _: SimpleNamespace(free=10**6))
    assert box.render() == ["Well done!"]
    assert "No room" in caplog.text
    assert not list((box.folder / "clips").iterdir())


def test_a_recording_comes_before_piper_and_a_bad_one_is_passed_over(box, caplog):
    box.render(names=["Zoë"])
    name = unicodedata.normalize("NFD", "Zoë.wav.WAV")  # as a Mac and a hidden ending leave it
    (box.recordings / name).write_bytes(wav(48_000, 2, 24, hz=RECORDED_HZ))
    (box.recordings / "well-done.wav").write_bytes(b"ID3")
    os.utime(box.recordings, (1, 1))
    for _ in range(2):
        clips = box.voices.clips("Well done, Zoë! It is Zoë again.", ["Zoë"])
        heard = [box.speaker_of(clip.text) for clip in clips]
        assert heard == [PIPER_HZ, RECORDED_HZ, ESPEAK_HZ, RECORDED_HZ, ESPEAK_HZ]
    assert caplog.text.count("well-done.wav: it is an MP3") == 1


def test_file_names_are_safe_short_and_distinct():
    texts = ["../../etc/x", "a " * 99, "a " * 98, "---", "+++", "🐱", "🐶", "रवि", "रवी"]
    stems = [stem_for(text) for text in texts]
    assert len(set(stems)) == len(texts)
    assert all(0 < len(stem) <= 60 and not {"/", "."} & set(stem) for stem in stems)
    assert list(map(stem_for, stems)) == stems


def test_the_command_lists_the_lines_and_checks_the_recordings(box, pharao):
    assert "no recordings" in pharao("voice", "check", *box.flags).out
    for name in "Mia.wav", "the_dog.wav", "wel-done.wav", "._Mia.wav":
        (box.recordings / name).write_bytes(wav())
    listed = pharao("voice", "lines", "--name", "Mia", *box.flags).out.splitlines()
    assert [" ".join(line.split()) for line in listed[:3]] == [
        *("* mia.wav Mia.", "well-done.wav Well done!", "* the-dog.wav the dog!")
    ]
    status, out, _ = pharao("voice", "check", "--name", "Mia", *box.flags)
    assert (status, out.count("ok  "), "did you mean well-done.wav?" in out) == (0, 2, True)
    (box.recordings / "mia.wav").write_bytes(wav())
    (box.recordings / "tom.m4a").write_bytes(b"\0\0\0 ftypM4A ")
    (box.recordings / "ida.wav").write_bytes(wav(hz=0))
    status, out, _ = pharao("voice", "check", *box.flags)
    assert (status, out.count("BAD")) == (1, 3)
    for words in "mia.wav: Mia.wav is played", "tom.m4a: it is an M4A", "ida.wav: it is silent":
        assert words in out


def test_the_command_knows_the_players_of_the_last_game(box, pharao):
    with virtual_table(start=header(), data_dir=box.folder) as table:
        table.companion.session.memory.preferences.names = ("Ada",)
        table.slide("e3").wait(1000)
    assert "ada.wav" in pharao("voice", "lines", *box.flags).out


def test_the_command_says_what_keeps_it_from_rendering(box, pharao):
    status, _, err = pharao("voice", "render", "--lang", "de", *box.flags)
    assert (status, "no Piper voice for the language de" in err) == (2, True)
    (box.folder / "piper").unlink()
    assert "--voice piper" in pharao("voice", "render", *box.flags).err
    (box.folder / "john.onnx.json").write_text("<html>")
    assert "john.onnx.json is missing or damaged" in pharao("voice", "render", *box.flags).err


def test_the_doctor_notices_a_piper_that_has_lost_its_python(box, monkeypatch):
    needs.program("aplay")
    monkeypatch.setattr("pharao_core.diagnostics.doctor._SPEAKER_MS", 0)
    (box.folder / "piper").write_text("#!/usr/bin/python3.0\n")
    sound = load_config(box.folder / "config.toml").sound
    with closing(SimulatedHardware(Config())) as hardware:
        hardware.config = replace(hardware.config, sound=replace(sound, device="null"))
        findings = [
            each
            for each in Doctor(hardware, hardware.host.root).check_devices()
            if "does not start" in each.text
        ]
    assert [finding.status for finding in findings] == [Severity.FIX]


def test_the_real_piper_renders_clips_that_the_service_then_plays(box, pharao, monkeypatch):
    piper = Path(needs.program("piper")).resolve()
    voices = piper.parents[1] / "voices"
    if not any(voices.glob("en_*.onnx")):
        needs.missing(f"{voices} has no English voice")
    (box.folder / "config.toml").write_text(f'[sound]\nvoices = "{voices}"\npiper = "{piper}"\n')
    monkeypatch.setattr("pharao_core.service.sound.voices.every_line", lambda _: ())
    said = pharao("voice", "render", "--name", "Jürgen [[a", *box.flags)
    assert (said.status, said.err) == (0, "")
    service = Voices(load_config(box.folder / "config.toml").sound, box.folder)
    assert audio.duration_ms(len(service.sound("Jürgen [[a.", "en"))) > 400
    assert not service.misses
