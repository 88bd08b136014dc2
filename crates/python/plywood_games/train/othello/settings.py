"""What a training depends on."""

from dataclasses import dataclass

MAX_DEPTH = 6
MAX_EXACT = 16


@dataclass(frozen=True)
class Settings:
    seconds: float
    start: str | None
    """A network's file, or "network" for the built-in one."""
    depth: int
    exact: int
    rate: float
    seed: int = 1
    games: int = 1 << 19
    """In a round. With fewer, most of a GPU waits for the longest search."""
    batch: int = 1024
    """The positions of each ply in a step."""
    measuring_games: int = 32_000
    """Those on which its scale and ProbCut's sigmas are measured at the end."""

    @classmethod
    def usual(cls, seconds: float, start: str | None) -> "Settings":
        """From nothing many quick games teach most. A trained network needs better labels."""
        if start is None:
            return cls(seconds, start, depth=2, exact=10, rate=1)
        return cls(seconds, start, depth=4, exact=13, rate=0.08)
