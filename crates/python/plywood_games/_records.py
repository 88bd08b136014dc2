"""Files of games."""

import numpy as np

from . import _native
from ._types import Path, Table

COLUMNS: dict[str, type] = {
    "black": object,
    "white": object,
    "event": object,
    "date": object,
    "winner": object,
    "lead": float,
    "moves": object,
    "state": object,
}


def read_games(path: Path) -> Table:
    """A row for each game in a file of SGF, GGF, PGN, WTHOR or transcripts.

    "winner" and its "lead" are as the record says, and "state" is the `State` after the last move.
    A game that cannot be read is left out with a warning.
    """
    columns = zip(*_native.read_games(path), strict=True)
    return {
        name: np.fromiter(values, kind)
        for (name, kind), values in zip(COLUMNS.items(), columns, strict=True)
    }
