"""Weights as the engine's file has them. docs/othello-network.md describes it."""

import zlib

import numpy as np
import safetensors.numpy
import torch
from torch import Tensor

from .inputs import ROW_OF_SLOT, SLOT_OF_ROW
from .model import HIDDEN, VECTOR_UNITS, WEIGHT_UNITS, WIDTH, Weights

BIAS_UNITS = VECTOR_UNITS * WEIGHT_UNITS
#: The engine's shift rounds down, and so much more in a bias makes it round to the nearest.
ROUNDING = WEIGHT_UNITS // 2
#: About five discs everywhere, until they are measured.
UNKNOWN_SIGMAS = [1.6, 0, 0, 0, 0, 0]

#: With so many vectors, and all but the commonest in even numbers, a file compresses to under
#: 10 MB and has the same error.
MAX_VECTORS = 220_000
COMMON_VECTORS = 30_000


def from_bytes(contents: bytes) -> Weights:
    """The weights in a file that the engine has checked."""
    tensors = {name: torch.tensor(it) for name, it in safetensors.numpy.load(contents).items()}
    if tensors["vectors"].shape[1] != WIDTH:
        raise ValueError("it is of format 1, from which only `ply-othello train network` goes on")
    vectors = torch.zeros(len(SLOT_OF_ROW), WIDTH)
    vectors[torch.tensor(ROW_OF_SLOT)[tensors["slots"]]] = tensors["vectors"] / VECTOR_UNITS
    output = tensors["output.weight"][..., None] / WEIGHT_UNITS
    of_sum, of_features, of_hidden = output.split([WIDTH, WIDTH, HIDDEN], 1)
    biases = torch.cat([tensors["hidden.bias"], tensors["output.bias"][:, None]], 1)
    heads = {
        "features": torch.cat([tensors["hidden.weight"].mT / WEIGHT_UNITS, of_features], 2),
        "bias": (biases[:, None] - ROUNDING) / BIAS_UNITS,
        "sum": of_sum,
        "hidden": of_hidden,
    }
    return Weights(vectors, {name: it.flip(0).contiguous() for name, it in heads.items()})


def to_bytes(weights: Weights, **metadata: str) -> bytes:
    vectors = (weights.vectors * VECTOR_UNITS).round().cpu().numpy()
    rows = np.flatnonzero(vectors.any(1))
    heads = {name: it.flip(0).cpu().numpy() for name, it in weights.heads.items()}
    features = heads["features"]
    output = np.concatenate([heads["sum"], features[..., HIDDEN:], heads["hidden"]], 1)[..., 0]
    biases = (heads["bias"][:, 0] * BIAS_UNITS).round() + ROUNDING
    tensors = {
        "slots": (SLOT_OF_ROW[rows], "<i4"),
        "vectors": (vectors[rows], "i1"),
        "hidden.weight": ((features[..., :HIDDEN].swapaxes(1, 2) * WEIGHT_UNITS).round(), "<i2"),
        "hidden.bias": (biases[:, :HIDDEN], "<i4"),
        "output.weight": ((output * WEIGHT_UNITS).round(), "<i2"),
        "output.bias": (biases[:, HIDDEN], "<i4"),
        "sigmas": (np.array(UNKNOWN_SIGMAS), "<f4"),
    }
    arrays = {name: np.ascontiguousarray(it, dtype) for name, (it, dtype) in tensors.items()}
    checksum = zlib.crc32(b"".join(it.tobytes() for it in arrays.values()))
    arrays["crc32"] = np.array([checksum], "<i8")
    return safetensors.numpy.save(arrays, {"plywood_network": "2", **metadata})


def pruned(weights: Weights, uses: Tensor) -> Weights:
    """The vectors that matter most, given how often each was used."""
    numbers = weights.vectors * VECTOR_UNITS
    importance = (uses + 0.1) * numbers.square().sum(1)
    numbers[importance.argsort(descending=True)[MAX_VECTORS:]] = 0
    rare = uses.argsort(descending=True)[COMMON_VECTORS:]
    # A number that lies between two even ones goes towards 0, and so stays within the limit.
    numbers[rare] = 2 * (numbers[rare] / 2 + 0.499 * numbers[rare].sign()).trunc()
    return Weights(numbers / VECTOR_UNITS, weights.heads)
