"""How a network does against fixed players."""

import tempfile
from pathlib import Path
from typing import Any, TypeAlias

from ... import _native, match

PLAYOUTS = 16
RIVALS = ["random", "uct:playouts=100", "uct:playouts=1000"]
GAMES = 20

#: The seconds of training, and then the percentage of the points against each rival.
Scores: TypeAlias = list[float]


def scores(contents: bytes, game: str, rules: dict[str, str]) -> list[float]:
    """For the network with these `contents`, under the rules of self-play."""
    settings: dict[str, Any] = {"rules": "tromp-taylor", "suicide": False} if game == "go" else {}
    settings |= rules
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "network")
        path.write_bytes(contents)
        player = f"puct:net={path},playouts={PLAYOUTS}"
        matches = [match(game, [player, it], GAMES, **settings) for it in RIVALS]
    return [100 * (it.score or 0) for it in matches]


def describe(row: Scores) -> str:
    return ", ".join(f"{it:.0f}% against {name}" for name, it in zip(RIVALS, row[1:], strict=True))


def chart(history: list[Scores]) -> str:
    lines = [(name, [(row[0], row[at]) for row in history]) for at, name in enumerate(RIVALS, 1)]
    title = f"With {PLAYOUTS} playouts, in {GAMES} games against each"
    return _native.line_chart(title, "seconds", "% of the points", lines)
