"""The descent: Muon for the trunk's convolutions and Adam for the rest."""

import torch
from torch import Tensor

from .network import TRUNK, Weights, branch_scales

MUON_RATE = 0.012
MUON_DECAY = 0.04
ADAM_RATE = 0.0015
ADAM_DECAY = 0.01
#: What plays is a running mean of the weights, in which a step has this share.
MEAN_SHARE = 0.015


def orthogonalised(matrices: Tensor) -> Tensor:
    """The Newton-Schulz iteration of Muon (Jordan and others, 2024), for many matrices at once."""
    x: Tensor = matrices / (matrices.norm(dim=(1, 2), keepdim=True) + 1e-12)
    x = x.bfloat16() if x.is_cuda else x
    for _ in range(5):
        gram = x @ x.mT
        polynomial = torch.baddbmm(gram, gram, gram, beta=-4.775, alpha=2.0315)
        x = torch.baddbmm(x, polynomial, x, beta=3.4445)
    return x


class Learner:
    """All but the trunk is one vector, so that a step is a few kernels."""

    def __init__(self, start: Weights) -> None:
        self.shapes = {name: it.shape for name, it in start.items()}
        self.scales = branch_scales(start[TRUNK])
        trunk = start[TRUNK] / self.scales
        rest = torch.cat([it.flatten() for name, it in start.items() if name != TRUNK])
        self.state = {
            "trunk": trunk.clone().requires_grad_(),
            "rest": rest.clone().requires_grad_(),
            "trunk.mean": trunk,
            "rest.mean": rest,
            "trunk.momentum": torch.zeros_like(trunk),
            "rest.momentum": torch.zeros_like(rest),
            "rest.variance": torch.full_like(rest, 1e-4),
        }
        #: The share of the highest rates.
        self.pace = rest.new_zeros(())
        dtype = torch.float16 if rest.is_cuda else torch.float32
        self.playing = {name: it.to(dtype, copy=True) for name, it in start.items()}

    def weights(self) -> Weights:
        """Those that learn."""
        trunk = self.state["trunk"]
        return self.named(
            trunk, self.state["rest"], torch.bfloat16 if trunk.is_cuda else trunk.dtype
        )

    def means(self) -> Weights:
        return self.named(self.state["trunk.mean"], self.state["rest.mean"], torch.float32)

    def named(self, trunk: Tensor, rest: Tensor, dtype: torch.dtype) -> Weights:
        sizes = [shape.numel() for name, shape in self.shapes.items() if name != TRUNK]
        parts = iter(rest.to(dtype).split(sizes))
        trunk = (trunk * self.scales).to(dtype)
        return {
            name: trunk if name == TRUNK else next(parts).view(shape)
            for name, shape in self.shapes.items()
        }

    def descend(self, loss: Tensor) -> None:
        state = self.state
        trunk, rest = state["trunk"], state["rest"]
        slopes = torch.autograd.grad(loss, [trunk, rest])
        trunk_slope, rest_slope = (it.nan_to_num(0, 0, 0) for it in slopes)
        with torch.no_grad():
            momentum = state["trunk.momentum"].lerp_(trunk_slope, 0.1)
            direction = orthogonalised(trunk_slope.lerp(momentum, 0.9).flatten(2)).view_as(trunk)
            trunk -= MUON_RATE * self.pace * (direction + MUON_DECAY * trunk)
            momentum = state["rest.momentum"].lerp_(rest_slope, 0.1)
            deviation = state["rest.variance"].lerp_(rest_slope.square(), 0.01).sqrt() + 1e-7
            rest -= ADAM_RATE * self.pace * (momentum / deviation + ADAM_DECAY * rest)
            state["trunk.mean"].lerp_(trunk, MEAN_SHARE)
            state["rest.mean"].lerp_(rest, MEAN_SHARE)

    def publish(self) -> None:
        """Lets the games go on with the latest means."""
        for name, mean in self.means().items():
            self.playing[name].copy_(mean)
