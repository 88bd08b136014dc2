"""A CodinGame bot for Othello. With a file's name, it takes `evaluate` from there."""

import runpy
import sys

TABLE = [
    [100, -20, 10, 5, 5, 10, -20, 100],
    [-20, -50, -2, -2, -2, -2, -50, -20],
    [10, -2, -1, -1, -1, -1, -2, 10],
    [5, -2, -1, -1, -1, -1, -2, 5],
    [5, -2, -1, -1, -1, -1, -2, 5],
    [10, -2, -1, -1, -1, -1, -2, 10],
    [-20, -50, -2, -2, -2, -2, -50, -20],
    [100, -20, 10, 5, 5, 10, -20, 100],
]


def by_table(own: int, other: int) -> float:
    return sum(TABLE[i // 8][i % 8] * ((own >> i & 1) - (other >> i & 1)) for i in range(64))


def worth(own: int, other: int, move: str) -> float:
    column, row = ord(move[0]) - ord("a"), int(move[1]) - 1
    gained = 1 << 8 * row + column
    for right, down in [(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1)]:
        x, y, run = column + right, row + down, 0
        while 0 <= x < 8 and 0 <= y < 8 and other >> 8 * y + x & 1:
            x, y, run = x + right, y + down, run | 1 << 8 * y + x
        if 0 <= x < 8 and 0 <= y < 8 and own >> 8 * y + x & 1:
            gained |= run
    return -float(evaluate(other & ~gained, own | gained))


evaluate = runpy.run_path(sys.argv[1])["evaluate"] if len(sys.argv) > 1 else by_table
me, size = input(), int(input())
while True:
    cells = "".join(input() for _ in range(size))
    own = sum(1 << i for i, cell in enumerate(cells) if cell == me)
    other = sum(1 << i for i, cell in enumerate(cells) if cell not in (me, "."))
    print(max([input() for _ in range(int(input()))], key=lambda move: worth(own, other, move)))
