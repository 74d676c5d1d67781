"""A snapshot as JSON in one language. docs/commands.md lists the keys that programs may rely on."""

import re
from functools import cache
from unicodedata import bidirectional

from pharao_core.frontends.describe import describe, summary
from pharao_core.frontends.public import Json, game_json
from pharao_core.i18n.names import CHARACTER_NAMES, EVENT_NAMES, points
from pharao_core.i18n.text import Argument, Text, TreasureName, Verbatim, sentences
from pharao_core.i18n.translator import Translator, capitalised
from pharao_core.narration.scores import FINAL_RANKING, tie_break
from pharao_core.narration.story import GameStory, StoryLine
from pharao_core.narration.tasks import EVENT_CARDS, PRESET_WORDS
from pharao_core.records import as_json
from pharao_core.rules.cards import TREASURES
from pharao_core.rules.deal import PRESETS, presets_with
from pharao_core.rules.players import STREAK
from pharao_core.rules.steps import OwedTurn, Search
from pharao_core.session.albums import FEATS
from pharao_core.session.players import NAMES
from pharao_core.session.snapshot import GameSnapshot, Snapshot
from pharao_core.settings.config import Config
from pharao_core.ui import views
from pharao_core.ui.buttons import BUTTONS

_DIRECTION_CONTROLS = re.compile("[\u202a-\u202e\u2066-\u2069]")
_ISOLATE, _END_ISOLATE = "\u2068", "\u2069"


def isolated(name: str) -> str:
    name = _DIRECTION_CONTROLS.sub("", name)
    is_right_to_left = any(bidirectional(letter) in ("R", "AL", "AN") for letter in name)
    return f"{_ISOLATE}{name}{_END_ISOLATE}" if is_right_to_left else name


class IsolatingTranslator(Translator):
    """A translator for pages. It isolates whatever a sentence quotes untranslated."""

    def hyphenated(self, text: Argument, form: str = "name") -> str:
        words = super().hyphenated(text, form)
        return isolated(words) if isinstance(text, str | Verbatim) and form.islower() else words


_MAX_STORY = 200
_OFF: Json = {"running": False, "language": None, "prompt_id": None, "game": None, "page": None}


class StateJson:
    """Builds the state for `/api/state` and the streams, once for each snapshot and language."""

    def __init__(self, config: Config) -> None:
        self.translator = cache(lambda code: IsolatingTranslator(code, config.treasures.get(code)))
        presets = presets_with(config.game.house or PRESETS["classic"])
        self._player_counts = {name: list(each.player_counts) for name, each in presets.items()}
        self._built: dict[str, tuple[Snapshot, Json]] = {}
        self._stories: dict[str, tuple[tuple[StoryLine, ...], list[Json]]] = {}

    def vocabulary(self, language: str) -> Json:
        """What a page needs to speak one language."""
        translator = self.translator(language)
        names = {name: TreasureName(name) for name in TREASURES} | EVENT_NAMES | CHARACTER_NAMES
        return {
            "language": language,
            "phrases": translator.phrases,
            "names": {name: translator(text) for name, text in names.items()},
            "characters": NAMES,
            "treasures": TREASURES,
            "feats": {
                feat: [picture, translator(name), translator(how)]
                for feat, (picture, name, how) in FEATS.items()
            },
            "presets": {
                name: [translator(label), translator(sentences(explanation))]
                for name, (label, _, explanation) in PRESET_WORDS.items()
            },
            "rules": {card: translator(rule) for card, (_, rule) in EVENT_CARDS.items() if rule},
        }

    def of(self, snapshot: Snapshot | None, language: str | None) -> Json:
        """Returns the same object as long as the snapshot is the same."""
        if snapshot is None:
            return _OFF
        language = language or snapshot.preferences.language
        if language not in self._built or self._built[language][0] is not snapshot:
            self._built[language] = snapshot, self._build(snapshot, self.translator(language))
        return self._built[language][1]

    def _build(self, snapshot: Snapshot, translator: Translator) -> Json:
        game, story = snapshot.game, snapshot.story or GameStory()
        return {
            "running": True,
            "language": translator.language,
            "prompt_id": snapshot.prompt_id,
            "game": game and game_json(game),
            "page": {
                "prompt": prompt_json(snapshot.view, snapshot.instruction, translator),
                "at_home": snapshot.at_home,
                "in_a_menu": snapshot.in_a_menu,
                "story": self._story(story.lines, translator),
                "runs": list(zip(*(story.race or story.scores), strict=True)),
                "practising": snapshot.practising,
                "first_start": snapshot.preferences.is_first_start,
                "setting_up": snapshot.setting_up,
                "ranking": [as_json(row) for row in snapshot.ranking],
                "tie_break": translator(tie_break(snapshot.ranking) or ""),
                "race": snapshot.race and race_json(snapshot.race, translator),
                "presets": snapshot.presets,
                "player_counts": self._player_counts,
                "preset": snapshot.preset,
                "albums": [as_json(album) for album in snapshot.albums],
                "names": snapshot.preferences.names,
                "seats": [as_json(seat) for seat in snapshot.preferences.seats],
                **(self._game_for_pages(game, snapshot.has_encoder, translator) if game else {}),
            },
        }

    def _game_for_pages(
        self, game: GameSnapshot, has_encoder: bool, translator: Translator
    ) -> Json:
        stake = game.step.stake if isinstance(game.step, Search) else None
        measured = has_encoder and game.status.turn_left is not None
        return {
            "rule": translator(game.rule or ""),
            "task": translator(game.task),
            "stake": translator(points(stake.points)) if stake else "",
            "miss_cost": translator(game.miss_cost or ""),
            "moves": game.moves,
            "has_chips": game.has_chips,
            "undo": game.undo and translator(game.undo),
            "confirm_turn": isinstance(game.step, OwedTurn) and not measured,
            "paused": game.status.paused,
            "restoring": game.status.restore_next is not None,
            "asking": game.status.anomalies.is_asking,
            "hole_choices": game.status.anomalies.which,
        }

    def _story(self, lines: tuple[StoryLine, ...], translator: Translator) -> list[Json]:
        """Translates only the lines that are new."""
        before, told = self._stories.get(translator.language, ((), []))
        if lines[: len(before)] != before:
            told = []
        for line in lines[len(told) :]:
            words = {"text": translator(line.text), "picture": line.picture}
            told.append({"number": len(told), "kind": line.kind, **words})
        self._stories[translator.language] = lines, told
        return told[-_MAX_STORY:]


def prompt_json(
    view: views.View, instruction: Text | None, translator: Translator
) -> dict[str, object]:
    def text(part: Argument | None) -> str:
        return "" if part is None else translator(part)

    picture, headline, detail = summary(view, instruction)
    buttons = {
        name: {"label": text(hint.label), "hold": hint.hold, "question": text(hint.question)}
        for name in BUTTONS
        if (hint := getattr(view.hints, name, None))
    }
    prompt: dict[str, object] = {
        "kind": type(view).__name__.removesuffix("View"),
        "picture": picture,
        "headline": capitalised(text(headline)),
        "detail": text(detail),
        "described": describe(view, translator),
        "buttons": buttons,
    }
    match view:
        case views.Menu():
            prompt |= {"title": text(view.title), "index": view.index, "count": view.count}
        case views.NameEntry():
            prompt["title"] = text(view.title)
            prompt["finish"] = buttons["ok"]["label"] if "ok" in buttons else ""
            prompt["buttons"] = buttons | {
                name: {"label": group.replace(" ", "␣"), "hold": False}
                for name, group in zip(BUTTONS, view.groups, strict=False)
            }
        case views.Standings():
            prompt["ranks_the_game"] = view.title == FINAL_RANKING
        case views.Race():
            prompt["ranks_the_game"] = view.title is not None
        case views.Progress():
            prompt["fraction"] = round(view.fraction, 2)
        case views.Dial():
            prompt["fraction"] = round(1 - view.left / view.total, 2)
            prompt["degrees"] = round(view.left)
            prompt["clockwise"] = view.clockwise
        case views.BoardView():
            # The display has room for a caption only, and a page may have no speaker beside it.
            spoken = text(instruction).removeprefix(text(sentences(headline))).strip()
            prompt |= {"detail": spoken or text(view.detail), "shown_detail": text(view.detail)}
            prompt["board"] = {
                "angle": view.angle,
                "holes": sorted(view.holes),
                "slide": view.slide,
                "marked": sorted(view.marked),
                "cursor": view.cursor,
            }
    return prompt


_PICTURES = {"team": "players", "winner": "trophy"}  # for the display's icons


def race_json(race: views.Race, translator: Translator) -> Json:
    return {
        "result": race.title and translator(race.title),
        "lanes": [
            {
                "picture": _PICTURES.get(lane.icon, lane.icon),
                "label": translator(lane.label),
                "points": lane.points,
                "goal": lane.goal,
            }
            for lane in race.lanes
        ],
        "streak": race.streak,
        "streak_goal": STREAK,
        "lives": race.lives,
    }
