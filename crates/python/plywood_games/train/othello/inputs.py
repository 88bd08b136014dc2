"""The network's inputs, as the engine lays them out, and the C++ that finds them.

A *row* is the vector that a slot and its mirror image share.
"""

import numpy as np

from ... import _native
from ...othello import CORNER_VIEWS, PATTERN_SLOTS

COUNT_VALUES = 65
COUNTED = ["empty", "own_moves", "other_moves"]
FIRST_COUNT_SLOT = PATTERN_SLOTS - len(COUNTED) * COUNT_VALUES
INPUTS = CORNER_VIEWS.shape[1]

SLOT_OF_ROW, ROW_OF_SLOT = np.unique(
    np.minimum(np.arange(PATTERN_SLOTS), _native.mirror_images()), return_inverse=True
)


def _slot_expressions() -> list[str]:
    slots = []
    for first, base, squares in _native.network_placements():
        digit = "disc" if base == 3 else "access"
        terms = [f"{base**place} * it.{digit}({square})" for place, square in enumerate(squares)]
        # A disc's digit is from -1 to 1, so those count from the middle slot.
        origin = first + 3 ** len(squares) // 2 if base == 3 else first
        slots.append(" + ".join([str(origin), *terms]))
    for index, squares_counted in enumerate(COUNTED):
        slots.append(f"{FIRST_COUNT_SLOT + index * COUNT_VALUES} + __popcll(it.{squares_counted})")
    return slots


def definitions() -> str:
    """Macros that spell out every input, so that the compiler sees each square as a constant."""
    slots = _slot_expressions()
    views = (1 + (2, 4, 8, 16) @ CORNER_VIEWS.astype(int)).tolist()
    regions = []
    for seen_from in sorted(set(views)):
        members = [slot for slot, view in zip(slots, views, strict=True) if view == seen_from]
        regions.append(f"REGION({seen_from}, {' '.join(f'INPUT({it})' for it in members)})")
    return (
        f"constexpr int INPUTS = {INPUTS}, CORNER_INPUTS = {CORNER_VIEWS[0].sum()};\n"
        f"#define SLOT_OF_EACH_INPUT {', '.join(slots)}\n"
        f"#define VIEWS_OF_EACH_INPUT {', '.join(map(str, views))}\n"
        f"#define EACH_REGION {' '.join(regions)}\n"
    )
