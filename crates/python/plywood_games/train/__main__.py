"""The command line of the trainers."""

import argparse
import dataclasses
import importlib.util
import signal
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from .othello import settings as othello
from .resnet import settings as resnet

PROGRAM = "python -m plywood_games.train"
WITHOUT_A_GPU = "`ply-othello train network --selfplay --seconds S --out FILE` needs no GPU"
#: The rules that are flags, beside the size.
RULES = {"go": {"komi": "the usual komi [7.5]"}, "tictactoe": {"k": "the marks in a line [3]"}}


def number_in(kind: Callable[[str], float], least: float, most: float) -> Callable[[str], float]:
    def number(text: str) -> float:
        if not least <= (value := kind(text)) <= most:
            raise argparse.ArgumentTypeError(f"{text} is not from {least} to {most}")
        return value

    return number


def parser() -> argparse.ArgumentParser:
    example = f"Example: {PROGRAM} go --size 5 --seconds 600 --out my.safetensors"
    parser = argparse.ArgumentParser(PROGRAM, epilog=example)
    commands = parser.add_subparsers(required=True, dest="command")

    def command(name: str, about: str) -> Callable[..., object]:
        flag = commands.add_parser(name, help=about, description=about).add_argument
        flag("--seconds", type=number_in(float, 1, 10**8), required=True, help="how long to train")
        flag("--out", type=Path, required=True, metavar="FILE", help="the network file to write")
        flag("--from", dest="start", metavar="FILE", help="go on from this network")
        flag("--seed", type=number_in(int, 0, 2**32 - 1), help="[1]")
        return flag

    for game in resnet.GAMES:
        flag = command(game, f"teach a network for `puct:net=` to play {game}")
        if game in RULES:
            flag("--size", nargs="+", help="one or more boards, such as 9 or 7x5")
        for rule, about in RULES.get(game, {}).items():
            flag(f"--{rule}", help=about)
        flag("--blocks", type=number_in(int, 1, 40), help="[8 on a GPU, or else 3]")
        widths = range(resnet.CHANNEL_STEP, resnet.MAX_WIDTH + 1, resnet.CHANNEL_STEP)
        flag("--width", type=int, choices=widths, metavar="N", help="the channels [64, or else 32]")
        flag("--simulations", type=number_in(int, 2, 10_000), help="for a move [32, or else 24]")
        flag(
            "--games", type=number_in(int, 1, 10**6), help="at once on a board [2048, or else 256]"
        )

    flag = command("othello-network", "teach the Othello engine's own network, on an NVIDIA GPU")
    flag("--depth", type=number_in(int, 2, othello.MAX_DEPTH), help="plies [2; with --from, 4]")
    flag("--exact", type=number_in(int, 1, othello.MAX_EXACT), help="empties [10; with --from, 13]")
    flag("--rate", type=number_in(float, 0.001, 10), help="a factor [1; with --from, 0.08]")
    return parser


def report(line: str) -> None:
    print(line, flush=True)


def train_othello_network(out: Path, seconds: float, given: dict[str, Any]) -> None:
    import torch

    if not torch.cuda.is_available():
        raise ValueError(f"PyTorch finds no NVIDIA GPU; {WITHOUT_A_GPU}")
    if not importlib.util.find_spec("cupy"):
        raise ValueError(f"it needs CuPy, built for CUDA {torch.version.cuda} as PyTorch is")
    from .othello.training import train

    usual = othello.Settings.usual(seconds, given.get("start"))
    train(dataclasses.replace(usual, **given), out, "cuda", report)


def train_resnet(game: str, out: Path, seconds: float, given: dict[str, Any]) -> None:
    import torch

    from .resnet.training import train

    if "start" in given and given.keys() & {"blocks", "width"}:
        raise ValueError("the network of --from decides the blocks and the width")
    device = torch.accelerator.current_accelerator(check_available=True) or torch.device("cpu")
    rules = {rule: given.pop(rule) for rule in RULES.get(game, {}) if rule in given}
    boards = [rules | {"size": size} for size in given.pop("size", [])] or [rules]
    # A GPU evaluates one set of games while the cores search in the other.
    boards *= 2 if device.type == "cuda" and len(boards) == 1 else 1
    usual = resnet.Settings.usual(game, seconds, device.type != "cpu")
    train(dataclasses.replace(usual, boards=boards, **given), out, str(device), report)


def main() -> int:
    given = {name: it for name, it in vars(parser().parse_args()).items() if it is not None}
    command, out, seconds = (given.pop(name) for name in ("command", "out", "seconds"))
    is_resnet = command in resnet.GAMES
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        if not all(map(importlib.util.find_spec, ["torch", "safetensors"])):
            other_way = "" if is_resnet else f"; {WITHOUT_A_GPU}"
            raise ValueError(f"it needs the extra `plywood-games[train]`{other_way}")
        if is_resnet:
            train_resnet(command, out, seconds, given)
        else:
            train_othello_network(out, seconds, given)
    except (OSError, ValueError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print("stopped: the same command goes on from the last checkpoint", file=sys.stderr)
        return 130
    return 0


if __name__ == "__main__":
    sys.exit(main())
