"""The loop: a simulation in every game, a step of descent when one is due, and now and then a save."""

import dataclasses
import json
import math
import zlib
from collections.abc import Callable
from pathlib import Path
from time import monotonic

import safetensors
import safetensors.torch
import torch

from ... import SelfPlay, _native
from . import network_file, progress
from .evaluation import Evaluation
from .learner import Learner
from .network import Shape
from .replay import Replay
from .settings import Settings

CHECKPOINT_KEY = "plywood_resnet_checkpoint"
CHECKPOINT_VERSION = "1"
SAVE_SECONDS = 30
#: Matches take at most this share of the time, and there are at most about its inverse of them.
MEASURING_SHARE = 0.05
#: The simulations between one taking of samples and of new weights and the next.
CYCLE = 16
WARM_UP_STEPS = 200
#: The last share of the time, over which the rate falls to its least.
DECAY = 0.6
LEAST_PACE = 0.03
#: At the full rate a trained network would forget much.
PACE_FROM_A_START = 0.5


def train(settings: Settings, out: Path, device: str, report: Callable[[str], None]) -> None:
    """Writes the network to `out`, and beside it a chart, and a checkpoint to go on from."""
    checkpoint, chart = (out.with_name(f"{out.name}.{it}") for it in ("checkpoint", "svg"))
    for path in (out, checkpoint):
        _native.check_resnet_output(path, [settings.start] if settings.start else [])
    torch.backends.cudnn.benchmark = True
    torch.manual_seed(settings.seed)
    with torch.device(device):
        training = Training(settings, checkpoint, chart)
        training.run(report)
    _native.write_atomic(out, training.network())
    checkpoint.unlink()


class Training:
    """A checkpoint has the learner's state and no samples, so a resumed run first plays for those."""

    def __init__(self, settings: Settings, checkpoint: Path, chart: Path) -> None:
        self.settings, self.checkpoint, self.chart = settings, checkpoint, chart
        start = _native.read_resnet(settings.game, settings.start) if settings.start else b""
        self.fingerprint = json.dumps(dataclasses.asdict(settings) | {"start": zlib.crc32(start)})
        self.shapes = [SelfPlay(settings.game, 1, **it).shape for it in settings.boards]
        shape = Shape(self.shapes[0][1], settings.blocks, settings.width)
        weights = network_file.from_bytes(start) if start else shape.random()
        self.learner = Learner({name: torch.as_tensor(it) for name, it in weights.items()})
        self.spent, self.steps = 0.0, 0
        self.history: list[progress.Scores] = []
        if checkpoint.exists():
            self.resume()

    def network(self) -> bytes:
        return network_file.to_bytes(self.learner.means(), self.settings.game)

    def resume(self) -> None:
        def refusal(cause: object) -> ValueError:
            return ValueError(f"{self.checkpoint}: {cause}")

        try:
            with safetensors.safe_open(self.checkpoint, "torch") as file:
                metadata = file.metadata()
            state = safetensors.torch.load_file(self.checkpoint)
        except safetensors.SafetensorError as cause:
            raise refusal(f"is a damaged checkpoint: {cause}") from None
        if metadata.get(CHECKPOINT_KEY) != CHECKPOINT_VERSION:
            raise refusal("is not a checkpoint that this release of Plywood can read")
        if metadata.get("crc32") != checksum(state, metadata.get("progress", "")):
            raise refusal("is a damaged checkpoint: its contents do not match its checksum")
        if metadata.get("settings") != self.fingerprint:
            raise refusal(
                "holds an unfinished training with other settings; "
                "give the same ones to resume it, or remove it"
            )
        self.spent, self.history = json.loads(metadata["progress"])
        for name, tensor in self.learner.state.items():
            tensor.detach().copy_(state[name])
        self.learner.publish()

    def save(self) -> None:
        state = {name: it.detach().cpu() for name, it in self.learner.state.items()}
        done = json.dumps([self.spent, self.history])
        metadata = {"settings": self.fingerprint, "progress": done, "crc32": checksum(state, done)}
        contents = safetensors.torch.save(state, {CHECKPOINT_KEY: CHECKPOINT_VERSION} | metadata)
        _native.write_atomic(self.checkpoint, contents)

    def run(self, report: Callable[[str], None]) -> None:
        settings = self.settings
        boards = [self.start_games(board) for board in range(len(settings.boards))]
        begun, saved = monotonic() - self.spent, self.spent
        next_match = self.spent + MEASURING_SHARE * settings.seconds
        try:
            while self.spent < settings.seconds:
                self.cycle(boards)
                self.spent = monotonic() - begun
                if self.spent >= min(next_match, settings.seconds):
                    report(self.measure([replay for _, replay in boards]))
                    taken = monotonic() - begun - self.spent
                    pause = max(taken / MEASURING_SHARE, MEASURING_SHARE * settings.seconds)
                    next_match = self.spent + pause
                if self.spent - saved > SAVE_SECONDS:
                    self.save()
                    saved = self.spent
        finally:
            self.save()

    def start_games(self, board: int) -> tuple[Evaluation, Replay]:
        settings = self.settings
        # A resumed run must not play the same games again.
        seed = zlib.crc32(repr([settings.seed, board, self.spent]).encode())
        share = min(1, math.prod(self.shapes[0]) / math.prod(self.shapes[board]))
        games, rules = math.ceil(share * settings.games), settings.boards[board]
        play = SelfPlay(settings.game, games, simulations=settings.simulations, seed=seed, **rules)
        replay = Replay(play, self.learner, settings.capacity, settings.batch)
        return Evaluation(play, self.learner.playing), replay

    def cycle(self, boards: list[tuple[Evaluation, Replay]]) -> None:
        decay = max(LEAST_PACE, min(1, (1 - self.spent / self.settings.seconds) / DECAY))
        highest = PACE_FROM_A_START if self.settings.start else 1
        self.learner.pace.fill_(highest * decay * min(1, (self.steps + 1) / WARM_UP_STEPS))
        for _ in range(CYCLE):
            for evaluation, replay in boards:
                self.steps += replay.learn()
                evaluation.step()
        for _, replay in boards:
            replay.collect()
        self.learner.publish()

    def measure(self, replays: list[Replay]) -> str:
        scores = progress.scores(self.network(), self.settings.game, self.settings.boards[0])
        self.history.append([self.spent, *scores])
        _native.write_atomic(self.chart, progress.chart(self.history).encode())
        samples, loss = sum(it.added for it in replays), float(replays[0].loss)
        results = progress.describe(self.history[-1])
        return f"{self.spent:.0f} s: {samples:,} samples, loss {loss:.2f}; {results}"


def checksum(state: dict[str, torch.Tensor], done: str) -> str:
    tensors = (state[name].numpy().tobytes() for name in sorted(state))
    return str(zlib.crc32(b"".join([*tensors, done.encode()])))
