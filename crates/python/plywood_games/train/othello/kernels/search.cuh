// The search to a depth, with moves ordered by their static values.

constexpr int MAX_DEPTH = 8;
// No position that a game can reach has more.
constexpr int MAX_MOVES = 34;

// A draw from the softmax of the static values, at a temperature from low to very high.
DEVICE int exploring_move(const int* keys, int count, u64 seed, int game) {
  float kind = uniform(seed, game, 0);
  float temperature = DISC * (kind < 0.375f ? 1.5f : kind < 0.75f ? 4.f : 40.f);
  float highest = -1e9f;
  int square = 0;
  for (int i = 0; i < count; i++) {
    float gumbel = -__logf(1e-7f - __logf(uniform(seed, game, 1 + i)));
    float noisy = (keys[i] >> 6) + temperature * gumbel;
    if (noisy > highest) highest = noisy, square = keys[i] & 63;
  }
  return square;
}

// `depth` is at least 2. A move whose static value is `margin` outside the window is not searched.
KERNEL search(const uint4* vectors, const float4* heads, const Board* boards, Result* results,
              int games, int depth, int margin, u64 seed) {
  const int stride = THREADS / THREADS_A_POSITION;
  int game = THREAD / THREADS_A_POSITION - stride, ply = -1;
  short exploring = 0;
  Frame stack[MAX_DEPTH], frame = {};
  int keys[MAX_DEPTH][MAX_MOVES];
  Board child = {0, 0};
  for (;;) {
    bool needs_value = false;
    while (!needs_value && game < games) {
      if (ply < 0) {
        if ((game += stride) >= games) break;
        frame = Frame::open(boards[game], moves_of(boards[game]), -INFINITE, INFINITE, depth, true);
        ply = 0;
      }
      if (frame.stage == ORDERING && !frame.moves) {
        frame.stage = ORDERED;
        if (ply == 0) exploring = exploring_move(keys[0], frame.keys, seed, game);
      }
      if (frame.is_done()) {
        int value = frame.value();
        if (--ply < 0) {
          results[game] = {value, frame.best_square, exploring};
        } else {
          frame = stack[ply];
          frame.report(-value);
        }
      } else if (frame.stage != ORDERED) {
        frame.take_move(frame.moves & CORNERS ? CORNERS : ~BESIDE_CORNERS);
        needs_value = true;
      } else if (int guess = frame.take_key(keys[ply]); guess + margin < frame.floor()) {
        frame.report(guess + margin);
        frame.keys = 0;
      } else if (guess - margin > frame.beta) {
        frame.report(guess - margin);
      } else {
        Board next = play(frame.board, frame.square);
        stack[ply++] = frame;
        frame = Frame::open(next, moves_of(next), -frame.beta, -frame.floor(), frame.depth - 1, frame.depth > 2);
      }
    }
    if (!__any_sync(WHOLE_WARP, needs_value)) break;
    if (needs_value) child = play(frame.board, frame.square);
    int value = -evaluate({vectors, heads}, child);
    if (!needs_value) continue;
    if (frame.stage == ORDERING) frame.add_key(keys[ply], value);
    else frame.report(value);
  }
}
