"""The exact answers for Go."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass

from . import _native
from ._native import State

__all__ = ["Solution", "count", "count_graph", "solve"]


@dataclass(frozen=True)
class Solution:
    """What is proved of Black's margin under perfect play."""

    lower: float
    upper: float
    line: list[str]
    """The moves of perfect play, if the bounds have met."""
    nodes: int

    @property
    def score(self) -> float | None:
        """The margin, if the bounds have met."""
        return self.lower if self.lower == self.upper else None


def count(m: int, n: int, *, wrap: str | None = None, threads: int | None = None) -> int:
    """How many legal positions a board of m x n points has.

    `wrap="columns"` joins the first of its n columns to the last, and `"both"` its rows too.
    """
    if wrap is None:
        return _native.count_go(m, n, threads)
    return _native.count_go_graph((m, n, wrap), "", threads)


def count_graph(edges: Iterable[tuple[Hashable, Hashable]], *, threads: int | None = None) -> int:
    """How many legal positions a graph has. A point with no neighbour is an edge to itself."""
    numbers: dict[Hashable, int] = {}
    lines = (" ".join(str(numbers.setdefault(end, len(numbers))) for end in edge) for edge in edges)
    return _native.count_go_graph(None, "\n".join(lines), threads)


def solve(
    state: State, *, seconds: float | None = None, threads: int | None = None, hash: int = 256
) -> Solution:
    """Solves a position on a small board, as `ply-go solve` does. `hash` is in MiB."""
    return Solution(*_native.solve_go(state, seconds, threads, hash))
