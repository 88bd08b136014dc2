"""Weights as the engine's file has them. docs/self-play.md describes it."""

import zlib

import safetensors.torch
import torch

from .network import TRUNK, Shape, Weights

FORMAT = {"plywood_resnet": "1"}
MAX_WEIGHT = 127


def to_bytes(weights: Weights, game: str) -> bytes:
    """`weights` are in the order of `Shape.tensors`."""
    tensors = {}
    for name, numbers in weights.items():
        tensors[name] = numbers = numbers.detach().float().cpu().contiguous()
        if name == TRUNK:
            scales = numbers.abs().amax((2, 3, 4), keepdim=True).clamp(min=1e-12) / MAX_WEIGHT
            tensors[name] = (numbers / scales).round().to(torch.int8)
            tensors["trunk.scale"] = scales.flatten(1)
    checksum = zlib.crc32(b"".join(it.numpy().tobytes() for it in tensors.values()))
    tensors["crc32"] = torch.tensor([checksum], device="cpu")
    return safetensors.torch.save(tensors, FORMAT | {"game": game})


def from_bytes(contents: bytes) -> Weights:
    """The weights in a file that the engine has checked."""
    tensors = safetensors.torch.load(contents)
    tensors[TRUNK] = tensors[TRUNK] * tensors["trunk.scale"][..., None, None, None]
    return {name: tensors[name] for name in Shape(0, 0, 0).tensors()}
