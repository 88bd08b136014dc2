"""The trainer of residual networks, on the processor."""

import dataclasses
import itertools
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import plywood_games as ply
import pytest
import torch
from plywood_games import _native
from plywood_games.train.resnet import network, network_file, replay, training
from plywood_games.train.resnet.settings import Settings

QUICK = Settings("tictactoe", 100, 1, 32, simulations=8, games=128, batch=64, capacity=20_000)


@pytest.fixture
def steady_clock(monkeypatch):
    """Each look is a second later, so that a slow machine takes as many steps."""
    monkeypatch.setattr(training, "monotonic", iter(range(10**6)).__next__)
    monkeypatch.setattr(training, "MEASURING_SHARE", 0.5)


def test_the_engine_finds_what_pytorch_does():
    contents = _native.read_resnet("go", "network")
    weights = network_file.from_bytes(contents)
    rng = np.random.default_rng(1)
    for size, plies in [(9, 0), (9, 30), ("7x5", 12), (13, 50)]:
        state = ply.State("go", size=size)
        for _ in range(plies):
            state.play(rng.choice(state.legal_actions[:-1]))
        logits, win_rate, margin = _native.predict(contents, state)
        found = network.forward(weights, torch.tensor(state.planes)[None])
        both = (torch.tensor(logits), found.policy[0])
        ours, theirs = (it[state.legal_actions].softmax(0) for it in both)
        assert (ours - theirs).abs().sum() < 0.15
        assert win_rate == pytest.approx(found.win.sigmoid().item(), abs=0.04)
        assert margin == pytest.approx(found.margin.item(), abs=1.5)


def test_the_images_of_a_board_are_its_symmetries():
    images = replay.cell_images(2, 3, 4).tolist()
    assert images[1:3] == [[2, 1, 0, 5, 4, 3, 6], [3, 4, 5, 0, 1, 2, 6]]
    assert len({tuple(it) for it in replay.cell_images(3, 3, 8).tolist()}) == 8


def test_a_training_learns_and_goes_on_after_a_stop(steady_clock):
    def stop(line):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        training.train(QUICK, Path("net"), "cpu", stop)
    with pytest.raises(ValueError, match=r"net.checkpoint: holds an unfinished training"):
        training.train(dataclasses.replace(QUICK, seed=2), Path("net"), "cpu", print)
    lines = []
    training.train(QUICK, Path("net"), "cpu", lines.append)
    assert lines[0].startswith("10")
    assert not Path("net.checkpoint").exists()
    assert "uct:playouts=100" in Path("net.svg").read_text()

    # With no search, it mostly takes a win. At random it would take one in four.
    taken, contents = [], Path("net").read_bytes()
    for moves in list(itertools.permutations("012345678", 4))[::5]:
        state = ply.State("tictactoe", moves=list(moves))
        wins = ply.Batch.from_states([state] * 5).step(state.legal_actions)[1]
        if wins.any():
            logits = np.array(_native.predict(contents, state)[0])
            taken.append(wins[logits[state.legal_actions].argmax()])
    assert np.mean(taken) > 0.5


def test_a_checkpoint_of_version_1_goes_on_and_a_damaged_one_does_not(root, steady_clock):
    fixture = root / "tests/fixtures/resnet/format-1.checkpoint"
    Path("net.checkpoint").write_bytes(fixture.read_bytes()[:-1] + b"?")
    with pytest.raises(ValueError, match=r"net.checkpoint: is a damaged"):
        training.train(QUICK, Path("net"), "cpu", print)
    shutil.copy(fixture, "net.checkpoint")
    lines = []
    training.train(QUICK, Path("net"), "cpu", lines.append)
    assert len(lines) == 1


def test_the_command_trains_goes_on_and_refuses():
    def train(words):
        command = [sys.executable, "-m", "plywood_games.train", *words.split()]
        return subprocess.run(command, check=False, capture_output=True, text=True)

    done = train("go --size 3 4x2 --komi 1 --games 8 --seconds 1 --from network --out net")
    assert done.returncode == 0, done.stderr
    assert ply.State("go", size=5).choose("puct:net=net,playouts=50") == "c3"
    done = train("othello --seconds 1 --from net --out other")
    assert done.returncode == 2
    assert 'net: is not a network that Plywood can use here: it is for the game "go"' in done.stderr
