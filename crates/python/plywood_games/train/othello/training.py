"""The loop: a round of games with the newest weights, and then a pass over their positions."""

import dataclasses
import json
import zlib
from collections.abc import Callable
from pathlib import Path
from time import monotonic

import numpy as np
import safetensors
import torch
from torch import Tensor

from ... import _native
from . import games, network_file
from .inputs import INPUTS
from .model import PLIES, Model, Weights
from .settings import Settings

SAVE_SECONDS = 30
#: While the network knows little, short rounds let what is known of the end travel back sooner.
SHORT_ROUNDS = 24
SHORT_ROUND_SHARE = 8
WARM_UP_STEPS = 200
#: The last share of the time, over which the rate falls to zero.
DECAY = 0.7
#: The first plies have few positions, which would otherwise be learnt by heart at the others' cost.
FULL_WEIGHT_PLY = 12
#: The uses of the rows are counted in one step out of so many.
COUNTING_STRIDE = 16


def train(settings: Settings, out: Path, device: str, report: Callable[[str], None]) -> None:
    """Writes the network to `out`, and meanwhile a checkpoint beside it, from which it goes on."""
    checkpoint = out.with_name(f"{out.name}.checkpoint")
    for path in (out, checkpoint):
        _native.check_network_output(path, [settings.start] if settings.start else [])
    torch.backends.cuda.matmul.allow_tf32 = True
    torch.manual_seed(settings.seed)
    with torch.device(device):
        training = Training(settings, checkpoint)
        training.run(report)
        weights = network_file.pruned(training.model.weights(), training.uses)
    report("measuring its scale and its sigmas")
    _native.write_network(out, network_file.to_bytes(weights), settings.measuring_games)
    checkpoint.unlink()


class Training:
    """A checkpoint is a network's file with every vector, and the progress in its metadata."""

    def __init__(self, settings: Settings, checkpoint: Path) -> None:
        self.settings, self.checkpoint = settings, checkpoint
        start = _native.read_network(settings.start) if settings.start else b""
        self.fingerprint = json.dumps(dataclasses.asdict(settings) | {"start": zlib.crc32(start)})
        self.spent, self.round, self.steps = 0.0, 0, 0
        if checkpoint.exists():
            start = self.resume()
        try:
            weights = network_file.from_bytes(start) if start else Weights.random()
        except ValueError as error:
            raise ValueError(f"{settings.start}: {error}") from None
        self.model = Model(weights, settings.batch)
        self.uses = torch.zeros(len(weights.vectors))

    def resume(self) -> bytes:
        contents = _native.read_network(self.checkpoint)
        with safetensors.safe_open(self.checkpoint, "numpy") as file:
            metadata = file.metadata()
        if metadata.get("settings") != self.fingerprint:
            raise ValueError(
                f"{self.checkpoint}: holds an unfinished training with other settings; "
                "give the same ones to resume it, or remove it"
            )
        self.spent, self.round = json.loads(metadata["progress"])
        return contents

    def save(self) -> None:
        metadata = {"settings": self.fingerprint, "progress": json.dumps([self.spent, self.round])}
        _native.write_atomic(
            self.checkpoint, network_file.to_bytes(self.model.weights(), **metadata)
        )

    def run(self, report: Callable[[str], None]) -> None:
        """At least one round, since that is what tells which vectors matter."""
        seconds = self.settings.seconds
        begun, saved = monotonic() - self.spent, self.spent
        learning = 0.0
        while True:
            self.round += 1
            samples = self.play()
            # Reading the result waits for the GPU.
            positions = int(samples.weights.sum())
            played = monotonic() - begun
            duration = played - self.spent + learning
            is_last = self.spent + 1.5 * duration > seconds
            shares = (self.spent / seconds, 1 if is_last else (self.spent + duration) / seconds)
            error = self.learn(samples, *shares)
            self.spent = monotonic() - begun
            learning = self.spent - played
            if is_last or self.spent - saved > SAVE_SECONDS:
                self.save()
                saved = self.spent
            report(f"{self.spent:.0f} s: {positions:,} new samples, missed by {error:.3f} discs")
            if is_last:
                return

    def play(self) -> games.Samples:
        settings = self.settings
        is_short = settings.start is None and self.round <= SHORT_ROUNDS
        count = max(settings.games // (SHORT_ROUND_SHARE if is_short else 1), settings.batch)
        seed = settings.seed << 32 | self.round
        return games.play(self.model.weights(), count, settings.depth, settings.exact, seed)

    def learn(self, samples: games.Samples, first_share: float, last_share: float) -> float:
        """Goes from one share of the schedule to the other, and returns the mean error."""
        emphasis = (torch.arange(PLIES)[:, None] / FULL_WEIGHT_PLY).clamp(0.05, 1)
        columns = (samples.boards, samples.labels, samples.weights * emphasis)
        batches = list(zip(*(it.split(self.settings.batch, 1) for it in columns), strict=True))
        shares = np.linspace(first_share, last_share, len(batches), endpoint=False)
        total_error = torch.zeros(())
        for (boards, labels, weights), share in zip(batches, shares.tolist(), strict=True):
            rows = self.model.rows(boards)
            if self.steps % COUNTING_STRIDE == 0:
                self.count_uses(rows, weights)
            self.steps += 1
            schedule = min(self.steps / WARM_UP_STEPS, 1) * min(max(1 - share, 0) / DECAY, 1)
            errors = self.model.learn(rows, labels, weights, self.settings.rate * schedule)
            total_error += (errors.abs() * weights).sum()
        return float(total_error / columns[2].sum())

    def count_uses(self, rows: Tensor, weights: Tensor) -> None:
        self.uses.index_add_(0, rows.flatten(), weights.flatten().repeat_interleave(INPUTS))
