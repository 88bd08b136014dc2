"""Matches, as `ply-match` plays and reports them."""

import json
import re
from collections.abc import Mapping, Sequence
from functools import cached_property
from os import PathLike, fspath
from typing import Any, TypeAlias

import numpy as np

from . import _native, _players
from ._identity import FUNCTION, contents
from ._players import Player
from ._types import Path, Rule, Table, table

Setting: TypeAlias = Rule | Path | tuple[float, ...] | list[float] | None

CHANGE_FLAG = "--allow-changed-players"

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

    def __init__(self, result: dict[str, Any], log: str) -> None:
        self.summary = result["summary"]
        for figure in ("games", "wins", "draws", "losses", "score", "elo", "elo_error"):
            setattr(self, figure, self.summary.get(figure))
        self._report: str = result["report"]
        self._log: str = log

    @cached_property
    def log(self) -> Table:
        """A row for each game. "margin" is Black's."""
        entries = json.loads(self._log)
        for entry in entries:
            entry["black_cpu_seconds"], entry["white_cpu_seconds"] = entry["cpu_seconds"]
        return table(entries, LOG_COLUMNS)

    def __repr__(self) -> str:
        return self._report


def match(
    game: str,
    players: Sequence[Player] | Mapping[str, Player],
    games: int | None = None,
    *,
    threads: int | None = None,
    **settings: Setting,
) -> Match:
    """Plays a match. The keywords are the flags of `ply-match run`, with the same defaults.

    So `out="results"` is `--out results`, `sprt=(0, 5)` is `--sprt 0,5`, and `gauntlet=True` is
    `--gauntlet`.

    A player is a text such as "engine:depth=4", an `AlphaBeta`, a `Uct`, or a function that takes
    a `State` and returns a move, an action or "resign". An illegal move forfeits the game, with a
    warning; an exception ends the match and is raised here. Give a dict to name the players.

    A folder takes a Python player for one that it has seen if you gave both the same name, or if
    they have the same code and data, as far as those can be compared.

    With a Python player there is one thread, unless `threads` says otherwise.
    """
    if isinstance(players, str):
        raise TypeError("the players come in a list")
    is_named = isinstance(players, Mapping)
    if isinstance(players, Mapping):
        names = [with_name(player, name) for name, player in players.items()]
        players = list(players.values())
    else:
        names = [_players.name(player) for player in players]
    is_kept = any(settings.get(keyword) is not None for keyword in ("out", "config"))
    guests = {
        place: (_players.for_native(player), contents(player, is_named) if is_kept else {})
        for place, player in enumerate(players)
        if not isinstance(player, str)
    }
    keywords = {
        name: as_flag(name, value)
        for name, value in {**settings, "game": game, "games": games}.items()
        if value is not None
    }
    threads = 1 if threads is None and guests else threads
    try:
        return Match(*_native.play_match(keywords, names, guests, threads))
    except ValueError as refusal:
        if CHANGE_FLAG not in str(refusal):
            raise
        raise ValueError(in_python_terms(str(refusal))) from None


def in_python_terms(refusal: str) -> str:
    """The refusal of a player that has changed."""
    refusal = refusal.replace(CHANGE_FLAG, "allow_changed_players=True")
    if f"has changed: {FUNCTION} " in refusal:
        refusal += ". A function that cannot be compared counts as changed, unless a dict names it"
    return refusal


def as_flag(name: str, value: Setting) -> bool | str:
    """A switch, or the text that would follow the setting's flag."""
    if isinstance(value, bool | np.bool_):
        return bool(value)
    if isinstance(value, PathLike):
        return fspath(value)
    if isinstance(value, tuple | list):
        return ("/" if name == "shard" else ",").join(map(str, value))
    return str(value)


def read_match(folder: Path) -> Match:
    """The match that `match(out=folder)` or `ply-match run --out` wrote, finished or not."""
    return Match(*_native.read_match(folder))


def with_name(player: Player, name: str) -> str:
    if not isinstance(player, str):
        return name
    if not re.fullmatch(r"[\w .-]+", name):
        raise ValueError(f"{name!r}: a name has letters, digits, spaces, dots and hyphens")
    kind, _, options = player.partition(":")
    return f"{kind}:name={name},{options}".removesuffix(",")
