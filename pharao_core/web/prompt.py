"""What the display shows, as data from which a page draws it large and in colour."""

from typing import assert_never

from pharao_core.companion import views
from pharao_core.companion.buttons import BUTTONS
from pharao_core.companion.ranking import FINAL_RANKING
from pharao_core.display import describe
from pharao_core.i18n.text import Argument, Joined, Text, sentences, tr
from pharao_core.i18n.translator import Translator, capitalised


def prompt_json(
    view: views.View, instruction: Text | None, translator: Translator
) -> dict[str, object]:
    def text(part: Argument | None) -> str:
        return "" if part is None else translator(part)

    picture, headline, detail = _summary(view, instruction)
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


def _summary(
    view: views.View, instruction: Text | None
) -> tuple[str | None, Argument | None, Argument | None]:
    """A picture, a headline and a detail."""
    match view:
        case views.SearchView():
            return view.picture, view.sought, view.note
        case views.Notice() | views.Progress():
            return view.picture, view.headline, view.detail
        case views.Menu():
            return view.picture, view.item, view.explanation
        case views.Standings():
            rows = (Joined((row.player.name, row.points), ": ") for row in view.rows)
            return "trophy", view.title, Joined(tuple(rows), "\n")
        case views.Race():
            lanes = (
                Joined((lane.label, f"{lane.points}/{lane.goal}"), ": ") for lane in view.lanes
            )
            return "trophy", view.title or tr("Scores"), Joined(tuple(lanes), "\n")
        case views.Hand():
            return view.player.character, view.player.name, None
        case views.BoardView():
            return view.picture, view.caption, None
        case views.Dial():
            return "undo" if view.clockwise is False else "turn", view.headline, view.detail
        case views.NameEntry():
            return None, f"{view.name}_", instruction
        case _:
            assert_never(view)
