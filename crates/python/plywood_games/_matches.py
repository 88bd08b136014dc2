"""Matches, as `ply-match` plays and reports them."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from . import _native, _players
from ._players import Player
from ._types import Path, Rule, Table, table

LOG_COLUMNS: dict[str, type] = {
    "game": int,
    "black": object,
    "white": object,
    "margin": float,
    "ending": object,
    "black_cpu_seconds": float,
    "white_cpu_seconds": float,
    "start": object,
    "opening": int,
    "moves": object,
    "seconds": object,
    "scores": object,
}


class Match:
    """The results of a match, for its first player. Printed, it is `ply-match`'s report."""

    games: int
    wins: int
    draws: int
    losses: int
    score: float | None
    """Its share of the points."""
    elo: float | None
    elo_error: float | None
    """Half the 95% interval."""
    summary: dict[str, Any]
    """These and every other figure of `ply-match report --json`."""
    log: Table
    """A row for each game. "margin" is Black's."""

    def __init__(self, result: dict[str, Any]) -> None:
        self.summary = result["summary"]
        for figure in ("games", "wins", "draws", "losses", "score", "elo", "elo_error"):
            setattr(self, figure, self.summary.get(figure))
        for entry in result["log"]:
            entry["black_cpu_seconds"], entry["white_cpu_seconds"] = entry["cpu_seconds"]
        self.log = table(result["log"], LOG_COLUMNS)
        self._report: str = result["report"]

    def __repr__(self) -> str:
        return self._report


def match(
    game: str,
    players: Sequence[Player] | Mapping[str, Player],
    games: int = 100,
    *,
    seed: int = 1,
    threads: int | None = None,
    out: Path | None = None,
    openings: Path | None = None,
    opening_moves: int | None = None,
    gauntlet: bool = False,
    sprt: tuple[float, float] | None = None,
    move_time: float | None = None,
    game_time: float | None = None,
    increment: float = 0.0,
    **rules: Rule,
) -> Match:
    """Plays a match. The keywords are the flags of `ply-match run`, the rules among them.

    A player is a text such as "engine:depth=4", an `AlphaBeta`, a `Uct`, or a function that takes
    a `State` and returns a move, an action or "resign". An illegal move forfeits the game, with a
    warning; an exception ends the match and is raised here. Give a dict to name the players.

    With a Python player there is one thread, unless `threads` says otherwise.
    """
    if isinstance(players, str):
        raise TypeError("the players come in a list")
    if isinstance(players, Mapping):
        names = [with_name(player, name) for name, player in players.items()]
        players = list(players.values())
    else:
        names = [_players.name(player) for player in players]
    python_players = {
        place: _players.for_native(player)
        for place, player in enumerate(players)
        if not isinstance(player, str)
    }
    plan = {
        "game": game,
        "games": games,
        "seed": seed,
        "threads": 1 if threads is None and python_players else threads,
        "out": out,
        "openings": openings,
        "opening_moves": opening_moves,
        "gauntlet": gauntlet,
        "sprt": sprt,
        "move_time": move_time,
        "game_time": game_time,
        "increment": increment,
    }
    return Match(_native.play_match(plan, names, python_players, rules))


def read_match(folder: Path) -> Match:
    """The match that `match(out=folder)` or `ply-match run --out` wrote, finished or not."""
    return Match(_native.read_match(folder))


def with_name(player: Player, name: str) -> str:
    if not isinstance(player, str):
        return name
    if not re.fullmatch(r"[\w .-]+", name):
        raise ValueError(f"{name!r}: a name has letters, digits, spaces, dots and hyphens")
    kind, _, options = player.partition(":")
    return f"{kind}:name={name},{options}".removesuffix(",")
