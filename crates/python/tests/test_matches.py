import json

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
