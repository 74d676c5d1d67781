"""`pharao sim`: the service on simulated hardware."""

import secrets
import sys
from argparse import ArgumentParser, Namespace
from contextlib import nullcontext
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from threading import Event

from hardware.sim.oled import as_text
from pharao_core.cli import flags
from pharao_core.cli.run import options_from, tell_terminal
from pharao_core.errors import BadInput, log
from pharao_core.frontends.terminal.streams import stop_on_signals
from pharao_core.i18n.text import Message
from pharao_core.records import replace
from pharao_core.rules.deal import MAX_PLAYERS, PRESETS
from pharao_core.rules.errors import BadDeal
from pharao_core.service.installation import RunOptions
from pharao_core.settings.config import MqttConfig
from pharao_core.settings.textfiles import read_toml
from pharao_core.simulator import game
from pharao_core.simulator.rig import with_i2c_display
from pharao_core.storage.folder import lock
from pharao_core.ui.views import Notice, View


def add_sim_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--bots",
        type=int,
        choices=range(1, MAX_PLAYERS + 1),
        metavar="N",
        help="N simulated players (1 to 5) play one game, as fast as the machine allows",
    )
    parser.add_argument(
        "--preset",
        metavar="NAME",
        help=f"with --bots: the rules, one of {', '.join(PRESETS)}, house",
    )
    parser.add_argument("--seed", type=int, metavar="N", help="the same seed gives the same game")
    flags.add_service(parser)
    parser.add_argument(
        "--show-display",
        nargs="?",
        const="kinds",
        choices=("kinds", "all"),
        help="with --bots: print the pixels of each kind of screen once, or of all screens",
    )


def sim_command(arguments: Namespace) -> None:
    if arguments.show_display and (arguments.json or not arguments.bots):
        raise BadInput("--show-display needs --bots, and does not go with --json")
    if arguments.preset is not None and (arguments.start or not arguments.bots):
        raise BadInput("--preset needs --bots, and does not go with --start")
    seed = secrets.randbelow(1_000_000) if arguments.seed is None else arguments.seed
    options = options_from(arguments)
    if arguments.bots:  # A whole game in seconds is nothing for a lamp.
        options = replace(options, config=replace(options.config, mqtt=MqttConfig()))
    if arguments.show_display or not arguments.bots:
        options = replace(options, config=with_i2c_display(options.config))
    options = replace(game.simulated_options(options), seed=seed)
    with lock(options.data_dir) if options.data_dir else nullcontext():
        if not arguments.bots:
            _play_by_hand(options, arguments)
            return
        if arguments.seed is None:
            log.info("This is the game of --seed %d", seed)
        _play_by_bots(options, arguments)


def _play_by_hand(options: RunOptions, arguments: Namespace) -> None:
    from pharao_core.simulator.browser.playing import play_in_browser
    from pharao_core.simulator.browser.table import BrowserTable

    def tell(message: str) -> None:
        print(message, file=sys.stderr if arguments.json else sys.stdout, flush=True)

    # Without --data-dir a temporary folder keeps the game over a simulated power cut.
    with nullcontext(options.data_dir) if options.data_dir else TemporaryDirectory() as folder:
        table = BrowserTable(replace(options, data_dir=Path(folder)))
        is_set = arguments.config and "language" in read_toml(arguments.config)
        table.takes_browser_language &= not (arguments.lang or is_set)
        stop_on_signals(table.stop)
        on_boot = partial(tell_terminal, arguments=arguments)
        play_in_browser(table, arguments.port is not None, on_boot, tell)


def _play_by_bots(options: RunOptions, arguments: Namespace) -> None:
    rng = Random(options.seed)
    try:
        start = options.start or game.dealt_game(options, arguments.bots, rng, arguments.preset)
    except BadDeal as error:
        raise BadInput(str(error)) from None
    options = replace(options, start=start)
    stopped = Event()
    stop_on_signals(stopped.set)
    with game.virtual_app(options, game.waiting_board(options) or 0) as (app, rig):
        tell_terminal(app, arguments)
        if arguments.show_display and app.display:
            shown: set[object] = set()

            def show() -> None:
                kind = _kind_of(app.loop.companion.view)
                if arguments.show_display == "all" or kind not in shown:
                    shown.add(kind)
                    print(as_text(rig.i2c.image()), end="\n\n")

            app.display.on_shown.append(show)
        game.play_out(app, rig, rng, stopped.is_set)


def _kind_of(view: View) -> object:
    """Notices differ by their headlines, whatever the names in them."""
    match view:
        case Notice(headline=Message(wording)):
            return wording
    return type(view)
