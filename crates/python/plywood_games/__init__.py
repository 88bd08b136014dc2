"""Fast Othello, Go and Tic-Tac-Toe: batched games, solvers, engines and matches.

Bad input raises `ValueError`, or `TypeError` for an array of the wrong type. Long work releases
the GIL and answers Ctrl-C. Where `threads` is None, there is one for each core.
"""

from . import dp, go, othello, tictactoe
from ._matches import Match, match, read_match
from ._native import VERSION, Batch, SelfPlay, State
from ._players import AlphaBeta, Uct
from ._records import read_games

__version__ = VERSION

__all__ = [
    "AlphaBeta",
    "Batch",
    "Match",
    "SelfPlay",
    "State",
    "Uct",
    "dp",
    "go",
    "match",
    "othello",
    "read_games",
    "read_match",
    "tictactoe",
]
