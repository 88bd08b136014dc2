"""Othello's solver, engine, evaluations and samples.

Each function takes one position, and gives one answer: text as `ply-othello solve` reads it, a
`State`, its observation, or an 8 x 8 array. Or it takes many, and gives an answer for each:

- a list of texts or of states
- an array n x 8 x 8, with 1 for the mover's discs and -1 for the opponent's
- an array n x 2 x 8 x 8 of 0 and 1, as `Batch.observation` is
- a table with the columns "mover" and "opponent", as `read_samples` gives

Every value is in discs, for the side to move. An `eval` is "discs", "squares", "features",
"patterns", "network", or a file that `ply-othello tune` or `train` wrote. `hash` is in MiB.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from os import PathLike, fspath
from typing import Any, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._boards import Boards, Columns, Position, to_bitboards, to_planes
from ._types import Path, Table

__all__ = [
    "CORNER_VIEWS",
    "FEATURE_NAMES",
    "PATTERN_SLOTS",
    "Solution",
    "analyze",
    "evaluate",
    "explain",
    "features",
    "pattern_indices",
    "planes",
    "read_samples",
    "solve",
    "write_samples",
]

_slots, _views = _native.network_layout()

#: The columns of `features`.
FEATURE_NAMES: list[str] = _native.feature_names()
#: Every pattern index is less than this.
PATTERN_SLOTS: int = _slots
#: For each corner, which of a board's pattern indices it sees: bool, 4 x 83.
CORNER_VIEWS: NDArray[np.bool_] = np.array(_views)


@dataclass(frozen=True)
class Solution:
    """What perfect play makes of a position."""

    score: int
    """The final margin of the side to move."""
    line: list[str]
    """The moves of perfect play, passes included."""
    moves: dict[str, int]
    """The score of each legal move, if `all_moves` was asked for."""
    nodes: int
    """The positions that were searched."""


@overload
def solve(  # type: ignore[overload-overlap]
    boards: Position, *, all_moves: bool = ..., threads: int | None = ..., hash: int = ...
) -> Solution: ...
@overload
def solve(
    boards: Boards, *, all_moves: bool = ..., threads: int | None = ..., hash: int = ...
) -> list[Solution]: ...
def solve(
    boards: Boards, *, all_moves: bool = False, threads: int | None = None, hash: int = 64
) -> Solution | list[Solution]:
    """The exact result. 20 empty squares take under a second, and each two more some five times."""
    bitboards, is_single = to_bitboards(boards)
    answers = _native.solve_othello(bitboards, all_moves, threads, hash)
    solutions = [
        Solution(it["score"], it["line"], dict(it["moves"]), it["nodes"]) for it in answers
    ]
    return solutions[0] if is_single else solutions


def analyze(
    boards: Boards,
    depth: int = 10,
    *,
    eval: Path = "network",
    threads: int | None = None,
    hash: int = 64,
) -> NDArray[np.float32]:
    """The engine's value of each of the 65 actions, or NaN for one that is illegal."""
    return _each(boards, _native.analyze_othello, fspath(eval), depth, threads, hash)


def evaluate(boards: Boards, eval: Path = "network") -> NDArray[np.float32]:
    """The value with no search."""
    return _each(boards, _native.evaluate, fspath(eval))


def explain(position: Boards, eval: Path = "network") -> dict[str, Any]:
    """One position's "score", and what each of its "features" and "squares" adds to it."""
    return _native.explain(to_bitboards(position)[0], fspath(eval))


def features(boards: Boards) -> NDArray[np.int32]:
    """The counts that `ply-othello tune` weights, for the mover less the opponent."""
    return _each(boards, _native.features)


def pattern_indices(boards: Boards) -> NDArray[np.int32]:
    """The 83 inputs of the engine's network, as its file numbers them."""
    return _each(boards, _native.pattern_indices)


def planes(boards: Boards) -> NDArray[np.int8]:
    """The mover's discs and the opponent's, 2 x 8 x 8, as `Batch.observation` has them."""
    return _each(boards, to_planes)


def read_samples(paths: Path | Iterable[Path]) -> Table:
    """The samples in files of self-play, or of scored positions.

    The columns "mover" and "opponent" have a bit for each disc, from a1 as the lowest. "score" is
    the label, "exact" says whether it was solved, and "game" numbers the games.
    """
    return _native.read_samples([paths] if isinstance(paths, str | PathLike) else list(paths))


def write_samples(
    path: Path, boards: Boards, scores: ArrayLike, games: ArrayLike | None = None
) -> int:
    """Writes a file for `ply-othello train` and `tune`, and returns how many samples it has.

    Scores are kept to 1/32 of a disc. Finished games are left out.

    A training holds out whole games, so each board keeps its game: the entry of `games`, or of a
    table's column "game". With neither, boards that follow on from each other are of one game.
    """
    labels = np.atleast_1d(np.asarray(scores, np.float32))
    if labels.ndim != 1:
        raise ValueError(f"scores have one dimension, not {labels.ndim}")
    if games is None and isinstance(boards, Columns) and "game" in set(boards.keys()):
        games = boards["game"]
    numbers = None if games is None else np.unique(games, return_inverse=True)[1].ravel().tolist()
    return _native.write_samples(path, to_bitboards(boards)[0], labels, numbers)


def _each(boards: Boards, function: Callable[..., NDArray[Any]], *arguments: Any) -> NDArray[Any]:
    bitboards, is_single = to_bitboards(boards)
    answers = function(bitboards, *arguments)
    return answers[0] if is_single else answers
