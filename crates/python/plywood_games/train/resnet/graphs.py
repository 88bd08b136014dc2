"""CUDA graphs. A small network's many short kernels would otherwise wait for Python."""

from collections.abc import Callable

import torch


def captured(work: Callable[[], object], device: torch.device) -> Callable[[], object]:
    """The same work, which must touch the same memory each time. On a GPU it is done twice now."""
    if device.type != "cuda":
        return work
    graph = torch.cuda.CUDAGraph()
    torch.cuda.synchronize()
    with torch.cuda.stream(torch.cuda.Stream()):
        work()
        work()
    torch.cuda.synchronize()
    with torch.cuda.graph(graph):
        work()
    return graph.replay
