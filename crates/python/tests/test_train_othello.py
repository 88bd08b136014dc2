"""The GPU trainer against the engine. Without a GPU its kernels are compiled as C++."""

import dataclasses
import itertools
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import torch
from plywood_games import _native, othello
from plywood_games.train.othello import games, network_file, training
from plywood_games.train.othello.inputs import SLOT_OF_ROW
from plywood_games.train.othello.model import PLIES, Model
from plywood_games.train.othello.settings import Settings

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"
GAMES = 48
EXACT = 8
QUICK = Settings(1, None, depth=2, exact=4, rate=1, games=16, batch=16, measuring_games=0)


@pytest.fixture(autouse=True, scope="module")
def on_the_device():
    with torch.device(DEVICE):
        yield


@pytest.fixture(scope="module")
def weights(on_the_device):
    return network_file.from_bytes(_native.read_network("network"))


@pytest.fixture(scope="module")
def samples(weights):
    """With fewer games than plies, each column is one game."""
    return games.play(weights, GAMES, depth=2, exact=EXACT, seed=1)


def table(boards):
    discs = boards.reshape(-1, 2).cpu().numpy().view(np.uint64)
    return {"mover": discs[:, 0], "opponent": discs[:, 1]}


def children(board):
    """By the engine's list of legal squares, and flipping square by square."""
    own, other = (int(it) % 2**64 for it in board)
    for square in np.flatnonzero(~np.isnan(othello.analyze(table(board), 1, eval="discs")[0, :64])):
        flips = 0
        for down, right in np.ndindex(3, 3):
            row, column, line = int(square) // 8, int(square) % 8, 0
            while 0 <= (row := row + down - 1) < 8 and 0 <= (column := column + right - 1) < 8:
                if not other >> 8 * row + column & 1:
                    flips |= line * (own >> 8 * row + column & 1)
                    break
                line |= 1 << 8 * row + column
        child = np.array([other ^ flips, own | flips | 1 << int(square)], np.uint64)
        yield torch.tensor(child.view(np.int64))


def has_a_move(boards):
    return ~np.isnan(othello.analyze(table(boards), 1, eval="discs")[:, :64]).all(1)


def test_games_follow_the_rules(samples):
    checked = 0
    for game in samples.boards[:, :3].unbind(1):
        for board, after in itertools.pairwise(game):
            for turn in (board, board.flip(0)):
                if moves := list(children(turn)):
                    assert any(it.equal(after) or it.equal(after.flip(0)) for it in moves)
                    checked += 1
                    break
    assert checked > 150


def test_the_labels_at_the_end_are_the_solvers(samples):
    late = slice(PLIES - EXACT, None)
    scores = [it.score for it in othello.solve(table(samples.boards[late]))]
    assert samples.labels[late].flatten().tolist() == scores


def test_earlier_labels_are_nearer_the_truth_than_static_values(samples):
    boards, labels = table(samples.boards[46:52]), samples.labels[46:52].flatten().cpu().numpy()
    truth = np.array([it.score for it in othello.solve(boards)])
    assert abs(labels - truth).mean() < 0.8 * abs(othello.evaluate(boards) - truth).mean()


@pytest.mark.parametrize("depth", [2, 3])
def test_the_search_finds_the_values_of_minimax(weights, samples, depth, monkeypatch):
    monkeypatch.setattr(games, "PRUNING_MARGIN", 200 * games.DISC)
    boards = samples.boards[10:40:3, :4].reshape(-1, 2)
    found = games.search(weights.for_play(), boards, depth, 0)[:, 0].cpu().numpy() / games.DISC
    expected = [minimax(board, depth) for board in boards[: 40 // depth**2]]
    assert abs(found[: len(expected)] - expected).max() < 0.4


def minimax(board, depth):
    moves = list(children(board))
    if not moves:
        return -minimax(board.flip(0), depth)
    if depth == 1:
        return -othello.evaluate(table(torch.stack(moves))).min()
    return max(-minimax(child, depth - 1) for child in moves)


def test_the_floats_are_the_engines_network(weights, samples):
    model = Model(weights, GAMES)
    rows = model.rows(samples.boards)
    slots = SLOT_OF_ROW[rows.flatten(0, 1).cpu().numpy()]
    assert (slots == othello.pattern_indices(table(samples.boards))).all()
    values = model.discs(model.sums(rows)).detach().clamp(-64, 64).flatten().cpu().numpy()
    errors = abs(values - othello.evaluate(table(samples.boards)))[has_a_move(samples.boards)]
    assert errors.mean() < 0.1
    assert errors.max() < 0.6


def test_the_vectors_get_the_gradient_that_pytorch_finds(weights, samples):
    model = Model(weights, GAMES)
    rows = model.rows(samples.boards[:, :2])
    vectors = weights.vectors.clone().requires_grad_()
    views = torch.tensor(np.r_[np.ones((1, rows.shape[-1])), othello.CORNER_VIEWS]).float()
    sums = torch.einsum("vi,pgiw->vpgw", views, vectors[rows])
    slopes = torch.randn_like(sums)
    sums.backward(slopes)
    assert torch.allclose(model.sums(rows), sums, atol=0.01)
    count = 2 * PLIES
    games.launch("scatter", 16 * count, model.gradient, rows, slopes.contiguous(), count)
    assert torch.allclose(model.gradient, vectors.grad, atol=0.05)


def test_a_file_survives_the_floats(weights):
    Path("again").write_bytes(network_file.to_bytes(weights))
    again = network_file.from_bytes(_native.read_network("again"))
    assert again.vectors.equal(weights.vectors)
    assert all(again.heads[name].equal(it) for name, it in weights.heads.items())


def test_a_training_learns_and_goes_on_after_a_stop(monkeypatch, samples):
    monkeypatch.setattr(training, "SAVE_SECONDS", 0)
    monkeypatch.setattr(training, "WARM_UP_STEPS", 1)
    # Each look at the clock is a second later, so that a slow machine takes as many steps.
    monkeypatch.setattr(training, "monotonic", iter(range(10**6)).__next__)
    settings, lines = dataclasses.replace(QUICK, seconds=40), []

    def stop_at_the_third(line):
        lines.append(line)
        if len(lines) == 3:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        training.train(settings, Path("net"), DEVICE, stop_at_the_third)
    with pytest.raises(ValueError, match=r"net.checkpoint: holds an unfinished training"):
        training.train(QUICK, Path("net"), DEVICE, print)
    training.train(settings, Path("net"), DEVICE, lines.append)
    assert [line.split()[0] for line in lines[:5]] == ["2", "4", "6", "8", "10"]
    assert not Path("net.checkpoint").exists()
    labels = samples.labels[-6:].flatten().cpu().numpy()
    assert np.corrcoef(othello.evaluate(table(samples.boards[-6:]), "net"), labels)[0, 1] > 0.4


def test_a_stored_checkpoint_goes_on(root, monkeypatch):
    monkeypatch.setattr(training, "monotonic", iter(range(10**6)).__next__)
    fixtures, lines = root / "tests/fixtures/othello", []
    shutil.copy(fixtures / "gpu-format-2.checkpoint", "net.checkpoint")
    settings = dataclasses.replace(QUICK, seconds=4, start=str(fixtures / "format-2.safetensors"))
    training.train(settings, Path("net"), DEVICE, lines.append)
    assert lines[0].startswith("4 s")


def test_what_it_cannot_use_is_refused_before_it_trains(root):
    Path("notes").write_text("mine")
    with pytest.raises(ValueError, match="notes"):
        training.train(QUICK, Path("notes"), DEVICE, print)
    old = str(root / "tests/fixtures/othello/format-1.safetensors")
    for start, cause in [(old, "format 1"), ("notes", "not a safetensors file")]:
        with pytest.raises(ValueError, match=cause):
            training.train(dataclasses.replace(QUICK, start=start), Path("net"), DEVICE, print)


def test_without_a_gpu_it_names_the_command_that_needs_none(monkeypatch):
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "")
    command = "-m plywood_games.train othello-network --seconds 5 --out net"
    done = subprocess.run(
        [sys.executable, *command.split()], check=False, capture_output=True, text=True
    )
    assert done.returncode == 2
    assert "no NVIDIA GPU" in done.stderr
    assert "ply-othello train network --selfplay" in done.stderr
