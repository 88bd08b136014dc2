"""The command line of the trainers."""

import argparse
import dataclasses
import importlib.util
import signal
import sys
from collections.abc import Callable
from pathlib import Path

from .othello.settings import MAX_DEPTH, MAX_EXACT, Settings

EXAMPLE = "python -m plywood_games.train othello-network --seconds 600 --out my.safetensors"
WITHOUT_A_GPU = "`ply-othello train network --selfplay --seconds S --out FILE` needs no GPU"


def number_in(kind: Callable[[str], float], least: float, most: float) -> Callable[[str], float]:
    def number(text: str) -> float:
        if not least <= (value := kind(text)) <= most:
            raise argparse.ArgumentTypeError(f"{text} is not from {least} to {most}")
        return value

    return number


def parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("python -m plywood_games.train", epilog=f"Example: {EXAMPLE}")
    commands = parser.add_subparsers(required=True, dest="command")
    about = "teach the Othello engine's network by self-play, on an NVIDIA GPU"
    command = commands.add_parser("othello-network", help=about, epilog=f"Example: {EXAMPLE}")
    flag = command.add_argument
    flag("--seconds", type=number_in(float, 1, 10**8), required=True, help="how long to train")
    flag("--out", type=Path, required=True, metavar="FILE", help="the network file to write")
    flag("--from", dest="start", metavar="FILE", help="go on from this file, or from `network`")
    flag("--depth", type=number_in(int, 2, MAX_DEPTH), help="plies [default: 2; with --from, 4]")
    flag("--exact", type=number_in(int, 1, MAX_EXACT), help="empties [10; with --from, 14]")
    flag("--rate", type=number_in(float, 0.001, 10), help="a factor [1; with --from, 0.25]")
    flag("--seed", type=number_in(int, 0, 2**32 - 1), help="[1]")
    return parser


def check_machine() -> None:
    if not all(map(importlib.util.find_spec, ["torch", "safetensors"])):
        raise ValueError(f"it needs the extra `plywood-games[train]`; {WITHOUT_A_GPU}")
    import torch

    if not torch.cuda.is_available():
        raise ValueError(f"PyTorch finds no NVIDIA GPU; {WITHOUT_A_GPU}")
    if not importlib.util.find_spec("cupy"):
        raise ValueError(f"it needs CuPy, built for CUDA {torch.version.cuda} as PyTorch is")


def main() -> int:
    arguments = vars(parser().parse_args())
    given = {name: arguments[name] for name in ("depth", "exact", "rate", "seed")}
    usual = Settings.usual(arguments["seconds"], arguments["start"])
    settings = dataclasses.replace(usual, **{k: v for k, v in given.items() if v is not None})
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        check_machine()
        from .othello.training import train

        train(settings, arguments["out"], "cuda", lambda line: print(line, flush=True))
    except (OSError, ValueError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print("stopped: the same command goes on from the last checkpoint", file=sys.stderr)
        return 130
    return 0


if __name__ == "__main__":
    sys.exit(main())
