"""The evaluation of the leaves of one `SelfPlay`, which a GPU does while the cores do other work."""

import torch

from ... import SelfPlay
from .graphs import captured
from .network import Weights, forward


class Evaluation:
    def __init__(self, play: SelfPlay, weights: Weights) -> None:
        self.play, self.weights = play, weights
        self.planes = torch.zeros(play.shape)
        self.results = torch.zeros(play.shape[0], play.actions + 2)
        is_cuda = self.planes.is_cuda
        self.host_planes, self.host_results = (
            torch.zeros(it.shape, device="cpu", pin_memory=is_cuda)
            for it in (self.planes, self.results)
        )
        self.is_ready = torch.cuda.Event() if is_cuda else None
        self.evaluate = captured(self.predict, self.planes.device)
        self.begin()

    def predict(self) -> None:
        policy, win, margin, _ = forward(self.weights, self.planes)
        parts = [policy[:, : self.play.actions], (win / 2).tanh()[:, None], margin[:, None]]
        self.results.copy_(torch.cat(parts, 1))

    def begin(self) -> None:
        self.play.observe(self.host_planes.numpy())
        self.planes.copy_(self.host_planes, non_blocking=self.planes.is_cuda)
        self.evaluate()
        self.host_results.copy_(self.results, non_blocking=self.planes.is_cuda)
        if self.is_ready:
            self.is_ready.record()

    def step(self) -> None:
        """Takes the games to their next leaves, and begins to evaluate those."""
        if self.is_ready:
            self.is_ready.synchronize()
        results = self.host_results.numpy()
        self.play.step(results[:, :-2], results[:, -2], results[:, -1])
        self.begin()
