"""The network in floats, and one step of its descent."""

from dataclasses import dataclass

import torch
from torch import Tensor

from .inputs import COUNT_VALUES, FIRST_COUNT_SLOT, INPUTS, ROW_OF_SLOT, SLOT_OF_ROW
from .launch import launch

PLIES = 60
WIDTH = 64
HALF = WIDTH // 2
HIDDEN = 16
OUTPUT_DISCS = 8
#: The whole board, and the view from each corner.
VIEWS = 5
#: The threads that share a position in play.
LANES = 4

#: The file holds integers: so many of them make 1, up to these limits.
VECTOR_UNITS = 256
WEIGHT_UNITS = 1024
VECTOR_LIMIT = 127 / VECTOR_UNITS
WEIGHT_LIMIT = 2047 / WEIGHT_UNITS

#: A head's parts. The last column of the first two goes straight to the output.
HEAD_SHAPES = {
    "features": (WIDTH, HIDDEN + 1),
    "bias": (1, HIDDEN + 1),
    "sum": (WIDTH, 1),
    "hidden": (HIDDEN, 1),
}

RATE = 0.0015
#: Adam's epsilon for the vectors is about one sample's gradient, so that a rare one moves little.
SAMPLE_GRADIENT = 5
HUBER_DISCS = 5
#: A position that is won by so much counts half, since close games matter most.
DECIDED_DISCS = 32
#: A product has no gradient unless both its factors are above 0.
INITIAL_BIAS = 0.3


@dataclass
class Weights:
    """A vector for each row, and the parts of a head for each ply, from 60 empties down."""

    vectors: Tensor
    heads: dict[str, Tensor]

    @classmethod
    def random(cls) -> "Weights":
        vectors = 0.003 * torch.randn(len(SLOT_OF_ROW), WIDTH)
        vectors[ROW_OF_SLOT[FIRST_COUNT_SLOT:][:COUNT_VALUES]] += INITIAL_BIAS
        heads = {name: 0.1 * torch.randn(shape) for name, shape in HEAD_SHAPES.items()}
        return cls(vectors, {name: it.expand(PLIES, -1, -1) for name, it in heads.items()})

    def for_play(self) -> tuple[Tensor, Tensor]:
        """The vectors and the heads as evaluation.cuh reads them."""
        paired = torch.arange(WIDTH).view(2, HALF).T.flatten()
        vectors = (self.vectors[:, paired] * VECTOR_UNITS + 128).round().byte()
        features = self.heads["features"].view(PLIES, 2, LANES, -1, HIDDEN + 1)
        sums = self.heads["sum"][:, paired].view(PLIES, LANES, -1)
        by_lane = torch.cat([features.permute(0, 2, 4, 1, 3).flatten(2), sums], 2)
        interleaved = by_lane.view(PLIES, LANES, -1, 4).transpose(1, 2).flatten(1)
        hidden_bias, output_bias = self.heads["bias"][:, 0].split([HIDDEN, 1], 1)
        rest = [hidden_bias, self.heads["hidden"][..., 0], output_bias.expand(-1, 4)]
        return vectors[torch.tensor(ROW_OF_SLOT)], torch.cat([interleaved, *rest], 1)


class Model:
    """Each head is a part of its own plus one that all share, which sees 60 times the samples."""

    def __init__(self, start: Weights, batch: int) -> None:
        self.vectors = start.vectors.clone()
        self.vectors.grad = self.gradient = torch.zeros_like(self.vectors)
        self.shared = {name: it.mean(0).requires_grad_() for name, it in start.heads.items()}
        self.own = {name: (it - it.mean(0)).requires_grad_() for name, it in start.heads.items()}
        self.row_of_slot = torch.tensor(ROW_OF_SLOT, dtype=torch.int32)
        epsilon = SAMPLE_GRADIENT / (PLIES * batch)
        groups: list[dict[str, object]] = [
            {"params": [self.vectors], "eps": epsilon, "weight_decay": 0.01},
            {"params": [*self.shared.values()], "weight_decay": 0.003},
            {"params": [*self.own.values()], "weight_decay": 0.02},
        ]
        self.optimizer = torch.optim.AdamW(groups, fused=True)

    def heads(self) -> dict[str, Tensor]:
        whole = {name: own + self.shared[name] for name, own in self.own.items()}
        return {name: it.clamp(-WEIGHT_LIMIT, WEIGHT_LIMIT) for name, it in whole.items()}

    def weights(self) -> Weights:
        return Weights(self.vectors, {name: it.detach() for name, it in self.heads().items()})

    def rows(self, boards: Tensor) -> Tensor:
        """The rows that each board adds up."""
        rows = torch.empty(*boards.shape[:-1], INPUTS, dtype=torch.int32)
        count = rows.numel() // INPUTS
        launch("find_rows", count, boards.contiguous(), self.row_of_slot, rows, count)
        return rows

    def sums(self, rows: Tensor) -> Tensor:
        sums = torch.empty(VIEWS, *rows.shape[:-1], WIDTH)
        count = rows.numel() // INPUTS
        launch("gather", count * WIDTH // 4, self.vectors, rows, sums, count)
        return sums

    def discs(self, sums: Tensor) -> Tensor:
        """The values of boards that are listed by ply."""
        heads = self.heads()
        first, second = torch.nn.functional.hardtanh(sums, 0, 2).chunk(2, -1)
        whole, corners = (first * second).split([1, VIEWS - 1])
        features = torch.cat([whole[0], corners.sum(0)], -1)
        totals = torch.baddbmm(heads["bias"], features, heads["features"])
        hidden, direct = totals.split([HIDDEN, 1], -1)
        output: Tensor = direct + sums[0] @ heads["sum"] + hidden.relu() @ heads["hidden"]
        return OUTPUT_DISCS * output[..., 0]

    def learn(self, rows: Tensor, labels: Tensor, weights: Tensor, rate: float) -> Tensor:
        """Takes a step at `rate` times the highest rate, and returns the errors before it."""
        count = labels.numel()
        sums = self.sums(rows).requires_grad_()
        values = self.discs(sums)
        errors = values.detach() - labels
        closeness = 1 / (1 + (values.detach() / DECIDED_DISCS).square())
        slopes = errors.clamp(-HUBER_DISCS, HUBER_DISCS) * weights * closeness / count
        torch.autograd.backward(values, slopes)
        assert sums.grad is not None
        launch("scatter", count * WIDTH // 4, self.gradient, rows, sums.grad.contiguous(), count)
        for group in self.optimizer.param_groups:
            group["lr"] = RATE * rate
        self.optimizer.step()
        self.vectors.clamp_(-VECTOR_LIMIT, VECTOR_LIMIT)
        self.gradient.zero_()
        for part in [*self.shared.values(), *self.own.values()]:
            part.grad = None
        return errors
