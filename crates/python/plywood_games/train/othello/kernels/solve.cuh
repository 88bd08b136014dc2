// The exact search: fewest replies first, and near the end by parity alone.

constexpr int MAX_EMPTIES = 16, MIN_ORDERED_EMPTIES = 6;

DEVICE u64 odd_quadrants(u64 empty) {
  u64 odd = 0;
#pragma unroll
  for (int i = 0; i < 4; i++) {
    u64 quadrant = 0x0f0f0f0full << (4 * (i & 1) + 32 * (i >> 1));
    odd |= __popcll(empty & quadrant) & 1 ? quadrant : 0;
  }
  return odd;
}

DEVICE int random_move(u64 moves, u64 seed, int game) {
  for (int skip = uniform(seed, game, 0) * __popcll(moves); skip > 0; skip--) moves &= moves - 1;
  return lowest(moves);
}

// Some games take far longer than others, so threads take them from the counter `taken`.
KERNEL solve(const Board* boards, Result* results, int games, u64 seed, int* taken) {
  Frame stack[MAX_EMPTIES + 1], frame = {};
  int keys[MAX_EMPTIES + 1][MAX_EMPTIES];
  int game = -1, ply = -1;
  for (;;) {
    while (game < games) {
      if (ply < 0) {
        if ((game = atomicAdd(taken, 1)) >= games) break;
        frame = Frame::open(boards[game], moves_of(boards[game]), -64 * DISC, 64 * DISC, 0, true);
        results[game].exploring = random_move(frame.moves, seed, game);
        ply = 0;
      }
      if (frame.stage == ORDERING && !frame.moves) frame.stage = ORDERED;
      if (!frame.is_done()) break;
      int value = frame.value();
      if (--ply < 0) {
        results[game].value = value, results[game].best = frame.best_square;
      } else {
        frame = stack[ply];
        frame.report(-value);
      }
    }
    if (!__any_sync(WHOLE_WARP, game < games)) break;
    if (game >= games) continue;
    u64 odd = odd_quadrants(empty_of(frame.board));
    if (frame.stage == ORDERED) frame.take_key(keys[ply]);
    else frame.take_move(odd);
    Board child = play(frame.board, frame.square);
    u64 replies = moves_of(child);
    if (frame.stage == ORDERING) {
      int mobility = __popcll(replies) + __popcll(replies & CORNERS);
      frame.add_key(keys[ply], has(odd, frame.square) + has(CORNERS, frame.square) - 2 * mobility);
    } else {
      stack[ply++] = frame;
      bool is_ordered = empties_of(child) >= MIN_ORDERED_EMPTIES;
      frame = Frame::open(child, replies, -frame.beta, -frame.floor(), 0, is_ordered);
    }
  }
}
