"""`pharao history`: the stored games."""

import json
import sys
from argparse import ArgumentParser, Namespace

from pharao_core.cli import flags
from pharao_core.errors import BadInput, Failure, log
from pharao_core.records import as_json
from pharao_core.rules.players import SoloTally, TeamTally
from pharao_core.storage.damage import UNREADABLE
from pharao_core.storage.database import FILE_NAME, Database
from pharao_core.storage.folder import default_data_dir, reading, settle
from pharao_core.storage.game_row import GameSummary


def add_history_arguments(parser: ArgumentParser) -> None:
    flags.add_data_dir(parser)
    output = parser.add_mutually_exclusive_group()
    output.add_argument("--json", action="store_true", help="list one JSON object a game")
    output.add_argument("--export", type=int, metavar="N", help="print the trace of game N")


def history_command(arguments: Namespace) -> None:
    data_dir = arguments.data_dir or default_data_dir()
    settle(data_dir)
    try:
        if not (data_dir / FILE_NAME).exists():
            if arguments.export is not None:
                raise BadInput(f"{data_dir}: no games are kept here; give --data-dir")
            log.info("No games are kept in %s", data_dir)
            return
        with reading(data_dir) as database:
            if arguments.export is not None:
                output = _export(database, arguments.export)
            else:
                output = _list(database, arguments.json)
    except UNREADABLE as error:
        raise Failure(f"{data_dir / FILE_NAME} cannot be read: {error}") from None
    if arguments.export is None:
        print(output, end="")
    else:
        sys.stdout.buffer.write(output.encode())  # A trace is UTF-8 on any terminal.


def _export(database: Database, number: int) -> str:
    trace = database.trace(number) if 0 < number < 2**63 else None
    if trace is None:
        raise BadInput(f"there is no game {number}; `pharao history` lists them")
    text, whole = trace
    if not whole:
        log.warning("Only the start of game %d's trace was kept", number)
    return text


def _list(database: Database, for_programs: bool) -> str:
    if for_programs:
        return "".join(json.dumps(as_json(game)) + "\n" for game in database.games())
    rows, records = [_row(game) for game in database.games()], database.records()
    for title, counts in (("Wins", records.wins), ("Best solo runs", records.bests)):
        if counts:
            rows.append(f"\n{title}: " + ", ".join(f"{who} {n}" for who, n in counts.most_common()))
    return "".join(row + "\n" for row in rows)


def _result(game: GameSummary) -> str:
    match game.tally:
        case TeamTally() as race:
            end = "won" if race.is_won else "lost" if race.is_lost else "ended early"
            return f"team game {end}, the Pharaoh had {race.pharaoh} of {race.pharaoh_goal}"
        case SoloTally() as run:
            end = "won" if run.is_won else "ended"
            return f"solo run {end}, with {run.points} of {run.goal} points"
    return f"won by {' and '.join(game.winners)}"


def _row(game: GameSummary) -> str:
    began = game.began[:16].replace("T", " ")
    if game.state == "finished" and game.scores:
        scores = ", ".join(f"{name} {points}" for name, points in game.scores.items())
        story = f"{scores}; {_result(game)}"
    else:
        story = (
            f"{', '.join(game.players)}; {'unfinished' if game.state == 'playing' else game.state}"
        )
    return f"{game.number:4}  {began}  {story}"
