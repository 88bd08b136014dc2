"""The same work through each way in: the command line, Python, the page's API, GTP and NBoard.

    cargo install --path . && pip install .
    python benches/doors.py

It prints seconds on one thread, for a usual input and a larger one. A program's time includes its
start, but the server and Python are already running. Each is credited with its best round.
"""

import json
import os
import random
import subprocess
import tempfile
import time
import urllib.request
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from pathlib import Path

import plywood_games as ply

ROUNDS = 2
DOORS = ("command line", "Python", "API", "GTP", "NBoard")

Doors = dict[str, Callable[[], object]]


def run(command: str, text: str = "") -> str:
    words = [*command.split(), "--threads", "1"]
    return subprocess.run(words, input=text, text=True, capture_output=True, check=True).stdout


class Server:
    def __init__(self, *flags: str) -> None:
        words = ["ply-web", "--port", "0", "--threads", "1", *flags]
        self.process = subprocess.Popen(words, stdout=subprocess.PIPE, text=True)
        assert self.process.stdout is not None
        self.url = self.process.stdout.readline().strip()

    def close(self) -> None:
        self.process.kill()

    def ask(self, route: str, **question: object) -> bytes:
        body = json.dumps(question).encode() if question else None
        return self.send(route, body, "application/json")

    def upload(self, route: str, path: str) -> bytes:
        head = f'--part\r\nContent-Disposition: form-data; name="file"; filename="{path}"\r\n\r\n'
        body = head.encode() + Path(path).read_bytes() + b"\r\n--part--\r\n"
        return self.send(route, body, "multipart/form-data; boundary=part")

    def send(self, route: str, body: bytes | None, kind: str) -> bytes:
        request = urllib.request.Request(f"{self.url}/api/v1/{route}", body, {"Content-Type": kind})
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as answer:
            return bytes(answer.read())


def played(game: str, moves: int, player: str) -> ply.State:
    state = ply.State(game)
    while len(state.moves) < moves and state.legal_moves:
        state.play(state.choose(player) or "pass")
    return state


def a_move(server: Server, state: ply.State, game: str, player: str) -> Doors:
    moves = state.moves
    plays = "".join(f"play {'bw'[ply % 2]} {move}\n" for ply, move in enumerate(moves))
    size = "boardsize 9\n" if game == "go" else ""
    gtp = f"{size}{plays}genmove {'bw'[len(moves) % 2]}\n"
    return {
        "Python": lambda: state.choose(player),
        "API": lambda: server.ask("move", game={"name": game, "moves": moves}, player=player),
        "GTP": lambda: run(f"ply-{game} gtp --player {player}", gtp),
    }


def othello_move(server: Server, empties: int, player: str) -> Doors:
    state = played("othello", 60 - empties, "engine:depth=3")
    nboard = "nboard 2\n" + "".join(f"move {move}\n" for move in state.moves) + "go\n"
    return a_move(server, state, "othello", player) | {
        "NBoard": lambda: run(f"ply-othello nboard --player {player}", nboard)
    }


def midgame(server: Server, depth: int) -> Doors:
    return othello_move(server, 50, f"engine:depth={depth},book=none")


def endgame(server: Server, empties: int) -> Doors:
    state = played("othello", 60 - empties, "engine:depth=3")
    return othello_move(server, empties, f"engine:depth=1,exact={empties}") | {
        "command line": lambda: run(f"ply-othello solve --moves {''.join(state.moves)}"),
        "Python": lambda: ply.othello.solve(state, threads=1),
    }


def othello_review(server: Server, depth: int) -> Doors:
    moves = played("othello", 70, "engine:depth=3").moves
    return {
        "command line": lambda: run(f"ply-othello analyze - --depth {depth}", " ".join(moves)),
        "API": lambda: server.ask("review", game={"name": "othello", "moves": moves}, depth=depth),
    }


def go_move(server: Server, playouts: int) -> Doors:
    state = played("go", 10, "engine:playouts=20")
    return a_move(server, state, "go", f"engine:playouts={playouts}")


def go_review(server: Server, playouts: int) -> Doors:
    state = played("go", 20, "engine:playouts=20")
    game = {"name": "go", "moves": state.moves}
    return {
        "command line": lambda: run(f"ply-go analyze - --playouts {playouts}", state.write("sgf")),
        "API": lambda: server.ask("review", game=game, playouts=playouts),
    }


def go_count(_: Server, side: int) -> Doors:
    return {
        "command line": lambda: run(f"ply-go count {side} {side}"),
        "Python": lambda: ply.go.count(side, side, threads=1),
    }


def go_solve(_: Server, rows: int) -> Doors:
    state = ply.State("go", size=f"4x{rows}", komi=0, rules="tromp-taylor", suicide=False)
    return {
        "command line": lambda: run(f"ply-go solve 4 {rows}"),
        "Python": lambda: ply.go.solve(state, threads=1),
    }


def in_a_row(_: Server, columns: int) -> Doors:
    state = ply.State("tictactoe", size=f"{columns}x7", k=5)
    return {
        "command line": lambda: run(f"ply-tictactoe solve --size {columns}x7 --k 5"),
        "Python": lambda: ply.tictactoe.solve(state, threads=1),
    }


def edit_distance(_: Server, length: int) -> Doors:
    a, b = ("".join(random.Random(seed).choices("abcdefgh", k=length)) for seed in (1, 2))
    Path("a").write_text(a)
    Path("b").write_text(b)
    return {
        "command line": lambda: run("ply-dp edit a b"),
        "Python": lambda: ply.dp.edit_distance(a, b),
    }


def match(_: Server, games: int) -> Doors:
    return {
        "command line": lambda: run(f"ply-match run othello random random --games {games}"),
        "Python": lambda: ply.match("othello", ["random", "random"], games=games, threads=1),
    }


def match_folder(games: int) -> str:
    run(f"ply-match run othello random random --games {games} --out match-{games}")
    return f"match-{games}"


def match_report(_: Server, games: int) -> Doors:
    folder = match_folder(games)

    def watch() -> None:
        with closing(Server("--match", folder)) as server:
            server.ask("match")

    return {
        "command line": lambda: run(f"ply-match report {folder}"),
        "Python": lambda: ply.read_match(folder),
        "API": watch,
    }


def archive(server: Server, games: int) -> Doors:
    path = f"{games}.ggf"
    run(f"ply-match export {match_folder(games)} --out {path}")
    return {
        "command line": lambda: run(f"ply-othello explore --archive {path}"),
        "Python": lambda: ply.read_games(path),
        "API": lambda: server.upload("archive", path),
    }


def evaluation(_: Server, games: int) -> Doors:
    path = f"{games}.samples"
    run(f"ply-othello selfplay --games {games} --depth 1 --exact 4 --eval patterns --out {path}")
    return {
        "command line": lambda: run(f"ply-othello eval --samples {path}"),
        "Python": lambda: ply.othello.evaluate(ply.othello.read_samples(path)),
    }


WORK: list[tuple[str, Callable[[Server, int], Doors], int, int]] = [
    ("an Othello move at depth {}", midgame, 26, 34),
    ("solving {} empties", endgame, 22, 25),
    ("reviewing Othello at depth {}", othello_review, 8, 16),
    ("evaluating the samples of {} games", evaluation, 3_000, 30_000),
    ("a Go move of {} simulations", go_move, 500, 5_000),
    ("reviewing 20 moves of Go at {} simulations", go_review, 40, 400),
    ("counting Go of side {}", go_count, 9, 11),
    ("solving Go on 4 by {}", go_solve, 4, 5),
    ("solving five in a row on 7 by {}", in_a_row, 7, 8),
    ("the edit distance of {} characters", edit_distance, 50_000, 200_000),
    ("a match of {} games", match, 5_000, 50_000),
    ("the figures of a match of {} games", match_report, 20_000, 200_000),
    ("reading {} games", archive, 20_000, 200_000),
]


def rounds(work: Callable[[], object]) -> Iterator[float]:
    for _ in range(ROUNDS):
        start = time.perf_counter()
        work()
        yield time.perf_counter() - start


def main() -> None:
    print("| work |", " | ".join(DOORS), "|")
    with tempfile.TemporaryDirectory() as folder, closing(Server()) as server:
        os.chdir(folder)
        for name, prepare, *sizes in WORK:
            every = map(partial(prepare, server), sizes)
            times = [{door: min(rounds(work)) for door, work in doors.items()} for doors in every]
            cells = (", ".join(f"{it[door]:.2f}" for it in times if door in it) for door in DOORS)
            title = name.format(" and ".join(f"{size:,}" for size in sizes))
            print(f"| {title} |", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main()
