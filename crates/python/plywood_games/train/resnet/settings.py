"""What a training depends on."""

from dataclasses import dataclass, field
from typing import Any

GAMES = ["go", "othello", "tictactoe"]
CHANNEL_STEP = 32
MAX_WIDTH = 512


@dataclass(frozen=True)
class Settings:
    game: str
    seconds: float
    blocks: int
    width: int
    simulations: int
    games: int
    """Those that are played at once on a board. One larger than the first gets fewer."""
    batch: int
    """The samples of a step."""
    capacity: int
    """The samples that are kept for each board."""
    boards: list[dict[str, Any]] = field(default_factory=lambda: [{}])
    """The rules of each. Progress is measured on the first."""
    start: str | None = None
    """A network's file, which then decides the blocks and the width."""
    seed: int = 1

    @classmethod
    def usual(cls, game: str, seconds: float, has_gpu: bool) -> "Settings":
        if has_gpu:
            return cls(game, seconds, 8, 64, 32, games=2048, batch=1024, capacity=1_000_000)
        return cls(game, seconds, 3, 32, 24, games=256, batch=256, capacity=100_000)
