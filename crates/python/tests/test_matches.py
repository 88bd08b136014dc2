import json
import re
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import plywood_games as ply
import pytest


def first(state):
    return state.legal_moves[0]


def network(planes):
    return np.tanh(ply.othello.evaluate(planes) / 16)


def test_a_match_is_that_of_the_command(run):
    players = ["engine:depth=1", "uct:playouts=50"]
    result = ply.match("othello", players, 20, seed=3, out="ours")
    run("ply-match", "run", "othello", *players, "--games", 20, "--seed", 3, "--out", "theirs")
    logs = [pd.DataFrame(it.log)[["moves", "margin"]] for it in (result, ply.read_match("theirs"))]
    assert logs[0].equals(logs[1])
    report = json.loads(run("ply-match", "report", "ours", "--json").splitlines()[-1])
    assert (result.games, result.wins, result.elo) == (20, report["wins"], report["elo"])


@pytest.mark.parametrize("player", [ply.AlphaBeta(network), ply.Uct(network, playouts=64)])
def test_a_search_with_a_good_evaluation_wins(player):
    assert ply.match("othello", [player, "random"], 10, threads=2).wins == 10


def test_uct_evaluates_in_batches():
    sizes = []

    def nothing(planes):
        sizes.append(len(planes))
        return np.zeros((len(planes), 1))

    ply.match("go", [ply.Uct(nothing, playouts=32, batch=8), "random"], 2, size=5)
    assert max(sizes) == 8


def test_players_have_names():
    result = ply.match("tictactoe", {"mine": first, "dice": "random"}, 4)
    assert set(result.log["black"]) == {"mine", "dice"}
    result = ply.match("tictactoe", [first, first, lambda state: state.legal_actions[-1]], 2)
    assert len(set(result.log["black"])) == 3


def test_a_name_may_begin_with_a_digit_but_adds_no_option():
    result = ply.match("tictactoe", {"2-ply": "minimax:depth=2", "dice": "random"}, 2)
    assert set(result.log["black"]) == {"2-ply", "dice"}
    with pytest.raises(ValueError, match="a name has"):
        ply.match("tictactoe", {"deep,depth=9": "minimax", "dice": "random"}, 2)


def fail(_):
    raise KeyError("mine")


@pytest.mark.parametrize(
    ("player", "error", "cause"),
    [
        (fail, KeyError, "mine"),
        (ply.AlphaBeta(fail), KeyError, "mine"),
        (ply.Uct(fail), KeyError, "mine"),
        (lambda state: None, TypeError, "not None"),
        (ply.AlphaBeta(lambda planes: np.zeros(100)), ValueError, "a value for each"),
        (ply.Uct(lambda planes: np.full(len(planes), np.nan)), ValueError, "not finite"),
        (ply.AlphaBeta(network, depth=0), ValueError, "depth"),
        ("engin", ValueError, "engin"),
        (3, TypeError, "a player is"),
    ],
)
def test_a_failure_reaches_the_caller(player, error, cause):
    with pytest.raises(error, match=cause):
        ply.match("othello", [player, "random"], 4, threads=2)


def test_an_exception_forfeits_nothing_and_the_match_resumes():
    with pytest.raises(KeyError):
        ply.match("othello", {"mine": fail, "dice": "random"}, 4, out="kept")
    assert ply.read_match("kept").games == 0
    assert ply.match("othello", {"mine": first, "dice": "random"}, 4, out="kept").games == 4


def test_an_illegal_move_forfeits_with_a_warning():
    with pytest.warns(UserWarning, match="d4"):
        assert ply.match("othello", [lambda state: "d4", "random"], 2).losses == 2


def test_the_keywords_are_the_flags_of_the_command(run):
    flags = set(re.findall(r"(?m)^ +--([a-z-]+)", run("ply-match", "run", "--help")))
    with pytest.raises(ValueError, match="expected one of") as refusal:
        ply.match("othello", ["random", "random"], gamez=2)
    assert flags - set(re.findall(r"[a-z-]+", str(refusal.value))) == {"json", "threads"}

    settings = {"shard": (1, 2), "adjudicate_empties": 8, "time_margin": 1, "timeout": 5}
    result = ply.match("othello", ["engine:depth=1", "random"], 8, out=Path("m"), **settings)
    assert result.games == result.summary["adjudicated"] == 4
    assert "suicide allowed" in str(ply.match("go", ["random"] * 2, 2, size=3, suicide=True))


def test_an_sprt_plays_until_its_verdict():
    result = ply.match("othello", ["uct:playouts=4", "random"], sprt=(0, 10), alpha=0.01)
    assert result.games > 100 and result.summary["verdict"] == "H1"


class Model:
    def __call__(self, planes):
        return network(planes)


def weighted(weights):
    return lambda planes: planes.reshape(-1, 128) @ weights


def play(player, games=2, **settings):
    players = player if isinstance(player, dict) else [player, "random"]
    return ply.match("othello", players, games, **{"out": "m", **settings})


def test_a_folder_gives_no_other_players_results():
    weights = np.arange(128.0)
    play(ply.AlphaBeta(weighted(weights), 1))
    assert play(ply.AlphaBeta(weighted(weights.copy()), 1), 4).games == 4
    with pytest.raises(ValueError, match="its search"):
        play(ply.AlphaBeta(weighted(weights), 3), 4)
    weights[5] = 0
    with pytest.raises(ValueError, match=r"its function.*allow_changed_players=True"):
        play(ply.AlphaBeta(weighted(weights), 1), 4)
    assert play(ply.AlphaBeta(weighted(weights), 1), 6, allow_changed_players=True).games == 6


def test_a_player_that_cannot_be_compared_needs_a_name_to_resume():
    play(ply.AlphaBeta(Model(), 1))
    with pytest.raises(ValueError, match="unless a dict names it"):
        play(ply.AlphaBeta(Model(), 1), 4)
    for games in (2, 4):
        named = {"mine": ply.AlphaBeta(Model(), 1), "dice": "random"}
        assert play(named, games, out="named").games == games


def test_a_function_is_the_same_in_another_process(run):
    script = (
        "import numpy as np, plywood_games as ply\n"
        "def mine(state): return max(state.legal_moves, key=lambda it: it in {'a1', 'h8', 'a8'})\n"
        "def net(planes): return np.tanh(ply.othello.evaluate(planes))\n"
        "ply.match('othello', [mine, ply.AlphaBeta(net, 1)], %d, out='m')"
    )
    for games in (2, 4):
        run(sys.executable, "-c", script % games)
    assert ply.read_match("m").games == 4


def test_three_networks_are_three_rows(run):
    for seed in range(3):
        play(ply.AlphaBeta(weighted(np.random.default_rng(seed).random(128)), 1), out=str(seed))
    assert len(json.loads(run("ply-match", "ratings", 0, 1, 2, "--json"))["players"]) == 4
