"""A round of games. All of them move together, so row `ply` of a tensor has 60 - ply empties."""

from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

from .launch import BLOCK_THREADS, launch
from .model import PLIES, Weights

START = [0x0000000810000000, 0x0000001008000000]
#: The units of a search's value that make a disc.
DISC = 64
#: The share of a label that comes from the next one.
LAMBDA = 0.75
#: A move whose static value is this far outside the window is not searched.
PRUNING_MARGIN = 5 * DISC
#: Nearly every move here explores, so a deep search would be wasted.
OPENING_PLIES = 8
#: Few moves are left so near to the solver, and two more plies cost little.
LATE_PLIES = 4


@dataclass
class Samples:
    """By ply and game. A game that has ended has the weight 0."""

    boards: Tensor
    labels: Tensor
    weights: Tensor


def search(network: tuple[Tensor, Tensor], boards: Tensor, depth: int, seed: int) -> Tensor:
    """For each board its value, and then its best move and an exploring one in 16 bits each."""
    results = torch.zeros(len(boards), 2, dtype=torch.int32)
    arguments = (boards, results, len(boards), depth, PRUNING_MARGIN, np.uint64(seed))
    launch("search", _threads(boards, blocks=3), *network, *arguments)
    return results


def solve(boards: Tensor, seed: int) -> Tensor:
    """As `search`, to the end of the game."""
    results = torch.zeros(len(boards), 2, dtype=torch.int32)
    taken = torch.zeros(1, dtype=torch.int32)
    launch(
        "solve", _threads(boards, blocks=4), boards, results, len(boards), np.uint64(seed), taken
    )
    return results


def play(weights: Weights, games: int, depth: int, exact: int, seed: int) -> Samples:
    network = weights.for_play()
    seeds = np.random.SeedSequence(seed).generate_state(PLIES + 2, np.uint64)
    boards = torch.empty(PLIES + 1, games, 2, dtype=torch.int64)
    boards[0] = torch.tensor(START)
    results = torch.empty(PLIES, games, 2, dtype=torch.int32)
    for ply in range(PLIES):
        if PLIES - ply <= exact:
            results[ply] = solve(boards[ply], seeds[ply])
        else:
            is_late = PLIES - ply <= exact + LATE_PLIES
            reach = 2 if ply < OPENING_PLIES else depth + 2 * is_late
            results[ply] = search(network, boards[ply], reach, seeds[ply])
        moves = (boards[ply], results[ply], boards[ply + 1])
        launch("advance", games, *moves, games, ply, seeds[-1], seeds[ply])
    samples = Samples(torch.empty_like(boards[1:]), *torch.empty(2, PLIES, games))
    outputs = (samples.boards, samples.labels, samples.weights)
    launch("label", games, boards, results, *outputs, games, exact, LAMBDA, seeds[-2])
    return samples


def _threads(boards: Tensor, blocks: int) -> int:
    """Enough to give each multiprocessor so many blocks. Each thread takes game after game."""
    if not boards.is_cuda:
        return 1
    processors: int = torch.cuda.get_device_properties(boards.device).multi_processor_count
    return processors * blocks * BLOCK_THREADS
