"""Players that are written in Python."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._native import State

#: Takes observations, n x planes x rows x columns, and gives n values for the sides to move.
Evaluation: TypeAlias = Callable[[NDArray[Any]], ArrayLike]


@dataclass(frozen=True)
class AlphaBeta:
    """Alpha-beta search, which gives `evaluate` all the children of a node at once."""

    evaluate: Evaluation
    """Takes observations as `Batch` has them, and gives each a value for the side to move."""
    depth: int = 2
    planes: bool = False
    """Whether `evaluate` takes all that `Batch.planes` has, in place of the observations."""


@dataclass(frozen=True)
class Uct:
    """Tree search that gives `evaluate` up to `batch` leaves at once, and plays none out."""

    evaluate: Evaluation
    """As for `AlphaBeta`, with values from -1 for a loss to 1 for a win."""
    playouts: int = 400
    batch: int = 16
    c: float = 0.4
    """The weight of exploration."""
    planes: bool = False
    """As for `AlphaBeta`."""


PythonPlayer: TypeAlias = Callable[[State], str | int] | AlphaBeta | Uct
Player: TypeAlias = str | PythonPlayer


def name(player: Player) -> str:
    if isinstance(player, str):
        return player
    if isinstance(player, AlphaBeta | Uct):
        return f"{type(player).__name__.lower()}-{function_name(player.evaluate)}"
    return function_name(player)


def function_name(function: object) -> str:
    return getattr(function, "__name__", type(function).__name__).strip("<>")


def for_native(player: Player) -> object:
    if isinstance(player, AlphaBeta):
        return evaluation(player), count("depth", player.depth, 64)
    if isinstance(player, Uct):
        if not 0 <= player.c <= 100:
            raise ValueError(f"c is from 0 to 100, not {player.c}")
        playouts = count("playouts", player.playouts, 10_000_000)
        return evaluation(player), playouts, count("batch", player.batch, 65_536), player.c
    if not (callable(player) or isinstance(player, str)):
        raise TypeError(f"a player is a text, a function, AlphaBeta or Uct, not {player!r}")
    return player


def count(what: str, number: int, most: int) -> int:
    if number not in range(1, most + 1):
        raise ValueError(f"{what} is from 1 to {most}, not {number}")
    return int(number)


def evaluation(search: AlphaBeta | Uct) -> tuple[Evaluation, bool]:
    def values(observations: NDArray[Any]) -> NDArray[np.float32]:
        answer = np.asarray(search.evaluate(observations), np.float32)
        positions = len(observations)
        if answer.shape not in ((positions,), (positions, 1)):
            raise ValueError(
                f"expected a value for each of {positions} positions, not {answer.shape}"
            )
        if not np.isfinite(answer).all():
            raise ValueError("the evaluation gave a value that is not finite")
        return answer.ravel()

    return values, bool(search.planes)
