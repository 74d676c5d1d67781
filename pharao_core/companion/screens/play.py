"""The screen of a game under way. It shows the first of these that there is:

1. the warning of a lost magnet
2. the reply to a press that was refused
3. a recovery prompt that blocks play
4. a notice
5. a slide that waits to be sure, which also covers the way back
6. a quiet recovery prompt, which blocks nothing
7. what the game asks for: a search, a turn or an answer
"""

from dataclasses import replace

from pharao_core.companion.context import Context, Screen
from pharao_core.companion.match import Match
from pharao_core.companion.page import NEXT, Action, Page
from pharao_core.companion.screens import angle_prompts, prompts, recovery_prompts
from pharao_core.companion.screens.corrections import MissedSlide
from pharao_core.companion.screens.pause import PauseMenu, undo
from pharao_core.companion.views import BoardView, ButtonLabels, SearchView
from pharao_core.i18n.text import tr, trc
from pharao_core.referee.status import Status
from pharao_core.rules import steps

_QUIET_MS = 12_000
_QUIET_OVER_AN_ARROW_MS = 4000
_FIRST_READING_MS = 1000
_MENU = trc("button", "Menu")


def is_held_up(match: Match) -> bool:
    """Whether a recovery prompt has the display, so that notices must wait."""
    is_blocked = recovery_prompts.is_blocked(match.referee.status())
    is_blocked = is_blocked and not (match.is_over or match.notices.has_reply)
    return is_blocked or bool(match.magnet_warning)


class Play(Screen):
    """The foot of the stack during a game."""

    pauses = False

    def __init__(self, context: Context, match: Match) -> None:
        super().__init__(context)
        self._match = match
        self._since = context.now
        self._cursor = prompts.Cursor()
        self._is_realigning = False  # from an unknown angle to the one that the game had
        self._hole_cursor = prompts.Cursor()
        # For each quiet prompt: when it expires, and the count of moves when it appeared.
        self._quiet: dict[object, tuple[float, int]] = {}

    def advance(self) -> None:
        status = self._match.referee.status()
        self._match.magnet_warning.note(status.anomalies.weak)
        is_astray = status.turn_back is not None
        self._is_realigning = status.degrees is None or (self._is_realigning and is_astray)
        if recovery_prompts.is_blocked(status) or prompts.turn_under_way(self._match.step, status):
            self._match.notices.hurry()

    def page(self) -> Page:
        context, match = self.context, self._match
        status = match.referee.status()
        blocking = None
        # A game that begins at power-on may be a moment ahead of the board's first reading.
        connecting = not status.link_up and not context.is_past(self._since + _FIRST_READING_MS)
        if not (match.is_over or connecting):
            blocking = recovery_prompts.blocking(context, status, self._hole_cursor)
        page = blocking or replace(self._asked(status), topic=match.calls)
        pending = None if match.is_over else recovery_prompts.pending_slide(context, status, page)
        page = pending or page
        if match.magnet_warning:
            page = blocking = recovery_prompts.magnet_warning(context, match)
        if notice := None if is_held_up(match) else match.notices.view:
            skip = Action(self._skip_notice)
            page = Page(notice, page.say, page.tune, page.topic, next=skip, ok=skip)
        elif not (blocking or pending) and isinstance(match.step, steps.Search | steps.OwedTurn):
            page = self._with_quiet_prompt(page, status)
        # The bottom line has room for the menu's hint only beside one other.
        roomy = not (notice or page.move or blocking or isinstance(page.view, BoardView))
        roomy = roomy and not (isinstance(page.view, SearchView) and page.view.note)
        label = _MENU if roomy else None
        open_menu = Action(lambda: context.push(PauseMenu(context, match)), label)
        return replace(
            page,
            shows_repeat=roomy and not (page.next or page.ok or page.hold_ok),
            view=replace(page.view, strip=match.strip()),
            back=Action(match.notices.skip) if match.is_over else open_menu,
            hold_back=undo(context),
        )

    def _skip_notice(self) -> None:
        self._match.notices.skip()
        self._match.tapped_at = self.context.now

    def _asked(self, status: Status) -> Page:
        context, match = self.context, self._match
        match match.step:
            case steps.Search() as search:
                astray = status.turn_back is not None and context.table.has_encoder
                note = tr("Turn it back") if astray else None
                return prompts.search(context, match, search, status, note)
            case steps.OwedTurn() as turn:
                return prompts.owed_turn(context, turn, status)
            case steps.Question() as question:
                return prompts.question(context, match, question, self._cursor)
        return Page(replace(match.standings(), hints=ButtonLabels()))

    def _with_quiet_prompt(self, page: Page, status: Status) -> Page:
        """A quiet prompt shows until the next move, a press of OK, or its time is up."""
        context, match, moves = self.context, self._match, len(self._match.referee.game.moves)
        pages = angle_prompts.quiet(
            context, status, match.calls, self._is_realigning
        ) | recovery_prompts.quiet(
            context, match, status, lambda: context.push(MissedSlide(context, match))
        )
        self._quiet = {key: shown for key, shown in self._quiet.items() if key in pages}
        ms = _QUIET_OVER_AN_ARROW_MS if isinstance(page.view, BoardView) else _QUIET_MS
        for key, quiet in pages.items():
            until, before = self._quiet.setdefault(key, (context.now + ms, moves))
            if before == moves and not context.is_past(until):

                def dismiss(key: object = key) -> None:
                    self._quiet[key] = (context.now, moves)

                if quiet.say is None:
                    quiet = replace(
                        quiet, say=page.say, tune=page.tune, topic=page.topic, keeps_speech=True
                    )
                return replace(quiet, ok=quiet.ok or Action(dismiss, NEXT))
        return page
