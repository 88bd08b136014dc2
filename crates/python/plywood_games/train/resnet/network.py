"""The network in floats. The crate plywood-resnet describes it, and runs it in integers."""

import math
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

import torch
from torch import Tensor
from torch.nn import functional

HEAD_WIDTH = 32
#: The last of each so many blocks pools.
POOLING_PERIOD = 3
TRUNK = "trunk.weight"

Weights: TypeAlias = dict[str, Tensor]


class Prediction(NamedTuple):
    """All but the margin are logits. The policy has the pass last."""

    policy: Tensor
    win: Tensor
    margin: Tensor
    ownership: Tensor


@dataclass(frozen=True)
class Shape:
    planes: int
    blocks: int
    width: int

    def tensors(self) -> dict[str, tuple[int, ...]]:
        """In the order of the file. A convolution is by output, row, column and input."""
        width, layers = self.width, 2 * self.blocks
        return {
            "stem.weight": (width, 3, 3, self.planes),
            "stem.bias": (width,),
            TRUNK: (layers, width, 3, 3, width),
            "trunk.bias": (layers, width),
            "pooling.weight": (self.blocks // POOLING_PERIOD, width, 2 * width),
            "head.weight": (HEAD_WIDTH, width),
            "head.bias": (HEAD_WIDTH,),
            "cells.weight": (2, HEAD_WIDTH),
            "summary.weight": (width, 3 * HEAD_WIDTH),
            "summary.bias": (width,),
            "outcome.weight": (3, width),
            "outcome.bias": (3,),
        }

    def random(self) -> Weights:
        """The outputs and the pooling start small, and so does what each block adds."""
        weights = {}
        for name, shape in self.tensors().items():
            layer, kind = name.split(".")
            gain = 0 if kind == "bias" else 0.1 if layer in ("pooling", "cells", "outcome") else 1.4
            # Only about four of a cell's planes are not zero.
            inputs = {"stem": 36, "trunk": 9 * self.width}.get(layer, shape[-1])
            weights[name] = torch.randn(shape) * gain / math.sqrt(inputs)
        weights[TRUNK] *= branch_scales(weights[TRUNK])
        return weights


def branch_scales(trunk: Tensor) -> Tensor:
    """With no normalisation, each block's second convolution must be small and learn slowly."""
    return trunk.new_tensor([1, 0.25]).repeat(len(trunk) // 2).view(-1, 1, 1, 1, 1)


def convolve(x: Tensor, weight: Tensor, bias: Tensor, residual: Tensor | None = None) -> Tensor:
    weight = weight.permute(0, 3, 1, 2)
    if x.is_cuda and x.dtype == torch.float16:
        # cuDNN does all of it in one pass, but gives no gradient.
        steps = ((1, 1), (1, 1), (1, 1), 1)
        if residual is None:
            return torch.cudnn_convolution_relu(x, weight, bias, *steps)
        return torch.cudnn_convolution_add_relu(x, weight, residual, 1.0, bias, *steps)
    y = functional.conv2d(x, weight, bias, padding=1)
    return (y if residual is None else y.add_(residual)).relu_()


def by_cell(x: Tensor) -> Tensor:
    return x.permute(0, 2, 3, 1).flatten(1, 2)


def forward(w: Weights, planes: Tensor) -> Prediction:
    side = math.sqrt(planes[0, 0].numel())
    layers = list(zip(w[TRUNK].unbind(), w["trunk.bias"].unbind(), strict=True))
    planes = planes.to(w[TRUNK].dtype, memory_format=torch.channels_last)
    # A GPU's convolutions want a multiple of eight channels.
    spare = -planes.shape[1] % 8
    stem = functional.pad(w["stem.weight"], (0, spare))
    x = convolve(functional.pad(planes, (0, 0, 0, 0, 0, spare)), stem, w["stem.bias"])
    for block in range(len(layers) // 2):
        inner = convolve(x, *layers[2 * block])
        if (block + 1) % POOLING_PERIOD == 0:
            pooled = torch.cat([by_cell(inner).mean(1), by_cell(inner).amax(1)], 1)
            biases = functional.linear(pooled, w["pooling.weight"][block // POOLING_PERIOD])
            x = x + biases[:, :, None, None]
        x = convolve(inner, *layers[2 * block + 1], x)
    head = functional.linear(by_cell(x), w["head.weight"], w["head.bias"]).relu_()
    moves, ownership = functional.linear(head, w["cells.weight"]).float().unbind(-1)
    mean = head.mean(1)
    pooled = torch.cat([mean, mean * ((side - 7) / 2), head.amax(1)], 1)
    summary = functional.linear(pooled, w["summary.weight"], w["summary.bias"]).relu_()
    outcome = functional.linear(summary, w["outcome.weight"], w["outcome.bias"]).float()
    passing, win, margin = outcome.unbind(1)
    return Prediction(torch.cat([moves, passing[:, None]], 1), win, 2 * side * margin, ownership)
