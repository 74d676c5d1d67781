"""`pharao voice`: the lines that can be recorded, a check of the recordings, and Piper's clips."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from contextlib import ExitStack, closing
from difflib import get_close_matches
from pathlib import Path

from hardware import audio
from hardware.errors import SpeechError
from hardware.piper import find_voice
from pharao_core.cli import flags
from pharao_core.errors import BadFile, BadInput, Failure, log
from pharao_core.i18n.translator import languages
from pharao_core.records import replace
from pharao_core.rules import BadDeal, Seat
from pharao_core.service.sound import recordings
from pharao_core.service.sound.voices import Voices
from pharao_core.session.memory import Memory, Preferences
from pharao_core.settings.config_file import load_config
from pharao_core.storage.damage import UNREADABLE
from pharao_core.storage.database import FILE_NAME
from pharao_core.storage.folder import SavedState, default_data_dir, reading, remembered_in

_CLIP_TIMEOUT_S = 600


def add_voice_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "action",
        choices=("lines", "check", "render"),
        help="list the lines with their file names; check the recordings; render Piper's clips now",
    )
    parser.add_argument(
        "--name",
        action="append",
        type=_name,
        help="a player, instead of those of earlier games; may be repeated",
    )
    parser.add_argument("--lang", choices=languages(), help="instead of the language in use")
    flags.add_places(parser)


def voice_command(arguments: Namespace) -> int:
    command = _Command(arguments)
    actions = {"lines": command.lines, "check": command.check, "render": command.render}
    try:
        return actions[arguments.action]()
    except SpeechError as error:
        raise Failure(str(error)) from None


def _name(text: str) -> str:
    try:
        return Seat(text).name
    except BadDeal as error:
        raise ArgumentTypeError(str(error)) from None


def _stored_preferences(data_dir: Path, configured: str) -> Preferences:
    """With the language that the service would use. A damaged database is left to the service."""
    saved = SavedState()
    try:
        with reading(data_dir) as database:
            saved = remembered_in(database)
    except UNREADABLE as error:
        log.warning("%s cannot be read (%s); give the names with --name", FILE_NAME, error)
    return replace((saved.memory or Memory()).preferences, language=saved.language(configured))


class _Command:
    """The three actions, on one data folder and in one language. Each returns the exit status."""

    def __init__(self, arguments: Namespace) -> None:
        self._config = config = load_config(arguments.config)
        data_dir = arguments.data_dir or default_data_dir()
        self._voices = Voices(config.sound, data_dir)
        assert self._voices.recordings_folder
        self._folder = self._voices.recordings_folder
        stored = _stored_preferences(data_dir, config.language)
        self._players = tuple(arguments.name or (seat.name for seat in stored.seats))
        self._names = tuple(dict.fromkeys(arguments.name or (*self._players, *stored.names)))
        self._language = arguments.lang or stored.language

    def _script(self, language: str) -> list[str]:
        translator = self._config.translator(language)
        return list(self._voices.script(translator, self._players, self._names))

    def lines(self) -> int:
        recorded = recordings.by_stem(self._folder)
        texts: dict[str, str] = {}
        for text in self._script(self._language):
            texts.setdefault(recordings.stem_for(text), text)
        for stem, text in texts.items():
            print(f"{'*' if stem in recorded else ' '} {stem + '.wav':<40}  {text}")
        log.info("Recordings go into %s; * marks those that are there", self._folder)
        return 0

    def check(self) -> int:
        known = {recordings.stem_for(text) for each in languages() for text in self._script(each)}
        files, used, bad = recordings.files_in(self._folder), dict[str, str](), 0
        for path in files:
            stem = recordings.stem_of(path)
            try:
                seconds = audio.duration_ms(len(recordings.load_recording(path))) / 1000
                if not recordings.is_wav(path):
                    raise BadFile(path, "its name must end in .wav")
                if used.setdefault(stem, path.name) != path.name:
                    raise BadFile(path, f"{used[stem]} is played for the same line; keep one")
            except BadFile as error:
                bad += 1
                print(f"BAD   {str(error).removeprefix(f'{self._folder}/')}")
                continue
            if stem in known:
                print(f"ok    {path.name}: {seconds:.1f} s")
            else:
                close = get_close_matches(stem, known, 1)
                hint = f"; did you mean {close[0]}.wav?" if close else ""
                print(f"note  {path.name}: no listed line or known player has this name{hint}")
        if not files:
            print(f"There are no recordings in {self._folder}; `pharao voice lines` names them.")
        return 1 if bad else 0

    def render(self) -> int:
        voices, folder = self._voices, self._config.sound.voices
        voice = find_voice(folder, self._language)
        if voice is None:
            raise BadInput(
                f"{folder} has no Piper voice for the language {self._language}; "
                "run the installer with --voice piper, or set sound.voices"
            )
        script = self._script(self._language)
        missing = [text for text in script if voices.needs_rendering(voice, text)]
        with ExitStack() as opened:
            for number, text in enumerate(missing, 1):
                if number == 1:
                    piper = opened.enter_context(closing(voices.open_piper(voice, False)))
                print(f"{number}/{len(missing)}  {text}", flush=True)
                piper.ask(text)
                if (pcm := piper.collect(_CLIP_TIMEOUT_S)) is None:
                    raise SpeechError("Piper does not answer; is memory short?")
                voices.keep(voice, text, pcm)
        size = sum(voices.rendered_size(voice, text) for text in script)
        print(f"{len(script)} clips of {voice.model.stem} are ready, in {size / 2**20:.1f} MiB.")
        return 0
