"""Takes out of a copy of the database all that tells where the chips lie now."""

import json
import sqlite3
from collections.abc import Mapping

from pharao_core.storage.game_row import COLUMNS, GameRow

_SHARED_PLACES = 3  # with so many chips on the same cells, one layout tells of another


def drop_secrets(db: sqlite3.Connection, memory: object) -> None:
    """`memory` is what the menus have stored.

    The game under way goes. An earlier one on much the same layout keeps its players and result.
    """
    rows = [GameRow(*row) for row in db.execute(f"SELECT {COLUMNS} FROM games ORDER BY number")]
    kept = dict(memory) if isinstance(memory, dict) else {}
    kept.pop("plan", None)
    layouts = [kept.pop("layout", None), *(row.layout() for row in rows[-1:])]
    secrets = [_places(layout) for layout in layouts if isinstance(layout, dict)]
    with db:
        db.execute("UPDATE settings SET value = ? WHERE name = 'memory'", (json.dumps(kept),))
        for row in rows:
            places = _places(row.layout())
            if places and all(len(places & secret) < _SHARED_PLACES for secret in secrets):
                continue
            db.execute("DELETE FROM trace_pieces WHERE game = ?", (row.number,))
            db.execute(
                "UPDATE games SET header = ?, moves = '[]', trace_bytes = 0, trace_whole = 0"
                " WHERE number = ?",
                (json.dumps(row.seating()), row.number),
            )
            if row.state() == "playing":
                db.execute("DELETE FROM games WHERE number = ?", (row.number,))


def _places(layout: Mapping[str, object]) -> set[str]:
    return {f"{treasure} {cell}" for treasure, cell in layout.items()}
