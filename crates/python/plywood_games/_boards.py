"""The forms in which Othello boards come, and the one that the compiled code takes."""

from collections.abc import Iterable
from typing import Any, Protocol, TypeAlias, runtime_checkable

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._native import State


@runtime_checkable
class Columns(Protocol):
    """A dict of arrays, or a data frame."""

    def keys(self) -> Iterable[Any]: ...
    def __getitem__(self, name: str, /) -> Any: ...


Position: TypeAlias = str | State
Boards: TypeAlias = Position | Iterable[Position] | NDArray[Any] | Columns


def to_bitboards(boards: Boards) -> tuple[NDArray[np.uint64], bool]:
    """A row for each board, and whether a single one was given."""
    if isinstance(boards, str | State):
        return _native.bitboards([position_text(boards)]), True
    if isinstance(boards, Columns) and {"mover", "opponent"} <= set(boards.keys()):
        return of_columns(boards), False
    if isinstance(boards, Columns) and getattr(boards, "ndim", 2) == 2:
        raise ValueError("a table of boards has the columns mover and opponent")
    array = np.asarray(boards if hasattr(boards, "__array__") else list(boards))  # type: ignore[arg-type]
    if array.dtype.kind in "UOT" or array.shape == (0,):
        return _native.bitboards([position_text(position) for position in array]), False
    if array.shape == (8, 8) or is_observation(array):
        return of_array(array[np.newaxis]), True
    return of_array(array), False


def is_observation(array: NDArray[Any]) -> bool:
    """Two boards have the same shape, but any two of real games share the squares of the centre."""
    return array.shape == (2, 8, 8) and not (array < 0).any() and not array.all(axis=0).any()


def position_text(position: object) -> str:
    if isinstance(position, State) and position.game == "othello":
        return position.position
    if isinstance(position, str):
        return position
    raise TypeError(f"expected a position of Othello, as text or as a State, not {position!r}")


def of_columns(table: Columns) -> NDArray[np.uint64]:
    columns = [np.asarray(table[name]) for name in ("mover", "opponent")]
    for column in columns:
        # Floats, which pandas makes of a column with a gap, have lost the low squares.
        if column.dtype.kind not in "iu" or column.dtype.itemsize != 8:
            raise TypeError(f"mover and opponent are integers of 64 bits, not {column.dtype}")
    return np.column_stack([column.astype(np.uint64) for column in columns])


def of_array(array: NDArray[Any]) -> NDArray[np.uint64]:
    if array.dtype.kind not in "biuf":
        raise TypeError(f"boards are numbers, not {array.dtype}")
    if array.shape[1:] == (2, 8, 8):
        planes = array == 1
        is_valid = planes | (array == 0)
    elif array.shape[1:] in ((8, 8), (64,)):
        planes = np.stack([array == 1, array == -1], axis=1)
        is_valid = planes.any(axis=1) | (array == 0)
    else:
        raise ValueError(f"boards have the shape (n, 8, 8) or (n, 2, 8, 8), not {array.shape}")
    if not is_valid.all():
        place = tuple(np.argwhere(~is_valid)[0])
        raise ValueError(f"board {place[0]}: {array[place]} is neither a disc nor an empty square")
    packed = np.packbits(planes.reshape(-1, 128), axis=1, bitorder="little")
    return packed.view("<u8")


def to_planes(bitboards: NDArray[np.uint64]) -> NDArray[np.int8]:
    bits = np.unpackbits(bitboards.view(np.uint8), axis=1, bitorder="little")
    return bits.view(np.int8).reshape(-1, 2, 8, 8)
