"""The latest samples of one board, and the loss on a batch of them."""

import math

import torch
from torch import Tensor
from torch.nn import functional

from ... import SelfPlay
from .graphs import captured
from .learner import Learner
from .network import forward

#: How often a sample is learnt from.
REUSE = 3
#: Learning waits for so many batches of samples, or it would learn the first ones by heart.
FIRST_BATCHES = 8
#: The window of samples is a share of the capacity, and grows by a share of all that there were.
FIRST_WINDOW = 1 / 30
WINDOW_GROWTH = 1 / 6
#: Part of the policy's target is flatter, which teaches the order of the moves that are not best.
SOFT_SHARE = 0.1
WIN_WEIGHT = 1.5
MARGIN_WEIGHT = 2.0
OWNERSHIP_WEIGHT = 2.5


def cell_images(rows: int, columns: int, symmetries: int) -> Tensor:
    """For each symmetry, where each cell comes from, and last the pass."""
    cells = torch.arange(rows * columns).view(rows, columns)
    images = [it.flip(axes) for it in (cells, cells.T) for axes in ([], [1], [0], [0, 1])]
    stacked = torch.stack([it.flatten() for it in images[:symmetries]])
    return functional.pad(stacked, (0, 1), value=rows * columns)


class Replay:
    def __init__(self, play: SelfPlay, learner: Learner, capacity: int, batch: int) -> None:
        self.play, self.learner, self.capacity, self.batch = play, learner, capacity, batch
        _, _, rows, columns = play.shape
        self.images = cell_images(rows, columns, play.symmetries)
        self.columns = {
            name: torch.zeros(capacity, *it.shape[1:], dtype=self.type_of(name))
            for name, it in play.samples().items()
        }
        self.added = self.learnt = 0
        self.end, self.window = torch.zeros((), dtype=torch.int64), torch.ones(())
        self.loss = torch.zeros(())
        self.step = captured(self.one_step, self.loss.device)

    @staticmethod
    def type_of(column: str) -> torch.dtype:
        return torch.bool if column == "legal" else torch.float16

    def collect(self) -> None:
        """Takes the samples of the games that have ended."""
        samples = {name: it[-self.capacity :] for name, it in self.play.samples().items()}
        count = len(samples["value"])
        places = torch.arange(self.added, self.added + count) % self.capacity
        for name, column in self.columns.items():
            column[places] = torch.as_tensor(samples[name]).to(column.dtype)
        self.added += count
        self.end.fill_(self.added)
        window = FIRST_WINDOW * self.capacity + WINDOW_GROWTH * self.added
        self.window.fill_(min(self.capacity, self.added, window))

    def learn(self) -> bool:
        """Takes a step, if one is due."""
        is_due = self.added > FIRST_BATCHES * self.batch and self.learnt < REUSE * self.added
        if is_due:
            self.step()
            self.learnt += self.batch
        return is_due

    def one_step(self) -> None:
        ages = (torch.rand(self.batch) * (self.window - 0.01)).long()
        places = (self.end - 1 - ages) % self.capacity
        sample = {name: column[places] for name, column in self.columns.items()}
        image = self.images[torch.randint(len(self.images), (self.batch,))]
        cells, actions = image[:, :-1], image[:, : self.play.actions]
        planes = sample["planes"]
        planes = planes.flatten(2).gather(2, cells[:, None].expand(-1, planes.shape[1], -1))
        found = forward(self.learner.weights(), planes.view_as(sample["planes"]))

        is_illegal = ~sample["legal"].gather(1, actions)
        logs = found.policy[:, : self.play.actions].masked_fill(is_illegal, -1e4).log_softmax(1)
        policy = sample["policy"].gather(1, actions).float()
        policy = policy.lerp(functional.normalize(policy.sqrt(), p=1), SOFT_SHARE)
        owners = sample["ownership"].flatten(1).gather(1, cells).float()
        error = (found.margin - sample["margin"]) / (2 * math.sqrt(cells.shape[1]))
        entropy = functional.binary_cross_entropy_with_logits
        loss = (
            -(policy * logs).sum(1).mean()
            + WIN_WEIGHT * entropy(found.win, (sample["value"].float() + 1) / 2)
            + MARGIN_WEIGHT * functional.smooth_l1_loss(error, torch.zeros_like(error), beta=0.2)
            + OWNERSHIP_WEIGHT * entropy(found.ownership, (owners + 1) / 2)
        )
        self.learner.descend(loss)
        self.loss.lerp_(loss.detach(), 0.05)
