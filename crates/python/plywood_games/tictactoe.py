"""The solver of Tic-Tac-Toe."""

from dataclasses import dataclass

from . import _native
from ._native import State

__all__ = ["Solution", "solve"]


@dataclass(frozen=True)
class Solution:
    """What perfect play makes of a position."""

    value: int | None
    """1 if the side to move wins, 0 for a draw, -1 if it loses, and None if time ran out."""
    plies: int | None
    """How long the game lasts if the winner hurries and the loser delays, where that is known."""
    best: list[str]


def solve(
    state: State,
    *,
    seconds: float | None = None,
    threads: int | None = None,
    all_moves: bool = False,
) -> Solution:
    """Solves a position, such as `State("tictactoe", size="6x5", k=4)`.

    On more than 25 cells `best` has the moves that are proved to keep the value, and `all_moves`
    asks for the fastest wins or slowest losses as on a small board.
    """
    return Solution(*_native.solve_tictactoe(state, seconds, threads, all_moves))
