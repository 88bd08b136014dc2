import copy
import pickle
import random
from xml.etree import ElementTree

import numpy as np
import plywood_games as ply
import pyspiel
import pytest
from pettingzoo.test import api_test
from plywood_games.pettingzoo import Env

BOARD_GAMES = [
    ("othello", {}),
    ("go", {"size": 5, "rules": "tromp-taylor"}),
    ("tictactoe", {"size": "4x3", "k": 3}),
]


@pytest.mark.parametrize(("game", "theirs"), [("othello", "othello"), ("tictactoe", "tic_tac_toe")])
def test_a_thousand_random_games_agree_with_openspiel(game, theirs):
    rng = random.Random(1)
    rules = pyspiel.load_game(theirs)
    batch = ply.Batch(game, 1)
    for _ in range(1000):
        state, reference = ply.State(game), rules.new_initial_state()
        while not reference.is_terminal():
            legal = reference.legal_actions()
            assert sorted(state.legal_actions) == np.flatnonzero(batch.legal).tolist() == legal
            mover = reference.current_player()
            assert state.mover == batch.mover[0] == mover
            action = rng.choice(legal)
            state.play(action)
            reference.apply_action(action)
            rewards, done = batch.step([action])
            assert state.is_over == done[0] == reference.is_terminal()
            assert rewards[0] == reference.returns()[mover]
        assert np.sign(state.margin) == reference.returns()[0]


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize(("game", "rules"), BOARD_GAMES)
def test_a_batch_is_so_many_states(game, rules, threads):
    rng = np.random.default_rng(1)
    batch = ply.Batch(game, 300, threads=threads, **rules)
    states = {index: ply.State(game, **rules) for index in (0, 127, 128, 299)}
    ended = 0
    for _ in range(200):
        legal, observation = batch.legal, batch.observation
        actions = (rng.random(legal.shape) + legal).argmax(axis=1)
        rewards, done = batch.step(actions)
        for index, state in states.items():
            assert np.flatnonzero(legal[index]).tolist() == sorted(state.legal_actions)
            assert (observation[index] == state.observation).all()
            sign = 1 - 2 * state.mover
            state.play(actions[index])
            assert done[index] == state.is_over
            assert rewards[index] == sign * np.sign(state.margin or 0)
            if state.is_over:
                states[index] = ply.State(game, **rules)
                ended += 1
    assert ended >= 4


@pytest.mark.parametrize(
    ("rules", "reward"), [({"rules": "chinese"}, -1), ({"rules": "japanese"}, -1), ({}, 1)]
)
def test_a_batch_takes_dead_stones_off_where_its_rules_do(rules, reward):
    walls = [column + str(row) for row in range(1, 10) for column in "ef"]
    batch, actions = ply.Batch("go", 1, komi=0.5, **rules), ply.State("go").actions
    for move in [*walls, "pass", "b5", "pass", "pass"]:
        rewards, done = batch.step([actions.index(move)])
    assert (rewards[0], done[0]) == (reward, True)
    assert ply.State("go", moves=[*walls, "pass", "b5", "pass", "pass"], komi=0.5).margin == 8.5


@pytest.mark.parametrize(
    ("rules", "is_legal"),
    [
        ({}, False),
        ({"suicide": True}, True),
        ({"rules": "tromp-taylor"}, True),
        ({"rules": "tromp-taylor", "suicide": False}, False),
    ],
)
def test_suicide_is_a_switch(rules, is_legal):
    moves = ["a1", "a2", "pass", "b2", "pass", "c1"]
    state, batch = (
        ply.State("go", moves=moves, size=3, **rules),
        ply.Batch("go", 1, size=3, **rules),
    )
    for move in moves:
        batch.step([state.actions.index(move)])
    assert ("b1" in state.legal_moves) == batch.legal[0, state.actions.index("b1")] == is_legal


def test_the_planes_of_othello_are_the_mover_and_the_opponent():
    state = ply.State("othello", moves=["f5"])
    discs = [[state.actions[cell] for cell in np.flatnonzero(it)] for it in state.observation]
    assert discs == [["d4"], ["e4", "d5", "e5", "f5"]]


@pytest.mark.parametrize(
    ("actions", "error", "cause"),
    [
        ([19, 0], ValueError, "game 1: action 0 is illegal"),
        ([19, 65], ValueError, "action 65"),
        ([19, -46], ValueError, "action -46"),
        ([19], ValueError, "1 actions for 2 games"),
        ([[19], [19]], ValueError, "one dimension"),
        ([19.0, 19.0], TypeError, "float64"),
        ([True, True], TypeError, "bool"),
        (["d3", "d3"], TypeError, "integers"),
    ],
)
def test_bad_actions_change_no_game(actions, error, cause):
    batch = ply.Batch("othello", 2)
    before = batch.observation
    with pytest.raises(error, match=cause):
        batch.step(actions)
    assert (batch.observation == before).all()


@pytest.mark.parametrize("choice", ["a1", "z9", "", 0, 65, -1])
def test_an_illegal_move_changes_nothing(choice):
    state = ply.State("othello", moves=["f5"])
    with pytest.raises(ValueError):
        state.play(choice)
    assert state.moves == ["f5"]


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: ply.State("chess"), "chess"),
        (lambda: ply.State("go", size=99), "99"),
        (lambda: ply.State("go", kommi=7), "kommi"),
        (lambda: ply.State("othello").undo(), "no move"),
        (lambda: ply.Batch("othello", 0), "from 1 to"),
        (lambda: ply.Batch("othello", 10**12), "from 1 to"),
        (lambda: ply.Batch("othello", 1, threads=0), "threads"),
        (lambda: ply.Batch("othello", -1), "-1"),
        (lambda: ply.othello.analyze(ply.State("othello"), depth=-1), "-1"),
        (lambda: ply.State("othello").choose(seed=-1), "-1"),
        (lambda: ply.go.count(-1, 2), "-1"),
        (lambda: ply.dp.ways_to_change([-1], 2), "-1"),
        (lambda: ply.match("othello", ["random", "random"], -1), "-1"),
        (lambda: ply.go.solve(ply.State("go", size=2, rules="japanese", ko="positional")), "japan"),
        (lambda: ply.Batch("coins", 1), "no board"),
    ],
)
def test_a_refusal_names_its_cause(make, cause):
    with pytest.raises(ValueError, match=cause):
        make()


@pytest.mark.parametrize(("game", "rules"), [*BOARD_GAMES, ("coins", {"start": "3 9 1 2"})])
def test_a_state_is_copied_taken_back_and_drawn(game, rules):
    state = ply.State(game, **rules)
    start = state.copy()
    move = state.legal_moves[0]
    state.play(move)
    assert pickle.loads(pickle.dumps(state)) == copy.deepcopy(state) == state != start
    assert ElementTree.fromstring(state._repr_svg_()).tag.endswith("svg")
    assert ply.State(game, **{**rules, "start": state.position}).position == state.position
    assert state.choose("random") in state.legal_moves
    assert state.undo() == move
    assert state == start


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize(("game", "rules"), BOARD_GAMES)
def test_pettingzoo_accepts_the_environment(game, rules):
    api_test(Env(game, **rules), num_cycles=300)


def test_the_environment_rewards_the_winner():
    env = Env("tictactoe")
    for action in (0, 3, 1, 4, 8, 5):
        env.step(action)
    assert env.rewards == {"player_0": -1, "player_1": 1}
    assert env.observe("player_1")["observation"][1, :, 0].all()
