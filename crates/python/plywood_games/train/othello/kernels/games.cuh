// Which move a game takes, and the labels of its positions. Both follow othello-learn's play.rs,
// which gives the reasons.

constexpr int MIN_OPENING_PLIES = 4, MAX_OPENING_PLIES = 18, EARLY_PLIES = 24, CLEAR_LEAD = 6 * DISC;
constexpr float EARLY_CHANCE = 0.15f, LATE_CHANCE = 0.03f;
constexpr float LEADER_SLIP_CHANCE = 0.4f, SLIP_CHANCE = 0.12f;
constexpr float SHARED_ERROR = 0.5f;
// One that the choice of an exploring move has not used.
constexpr int FREE_DRAW = 100;

// Plays the best move or the exploring one, and leaves the one that it played as `exploring`.
KERNEL advance(const Board* boards, Result* results, Board* next, int games, int ply, u64 game_seed, u64 ply_seed) {
  FOR_EACH(game, games) {
    Board board = next[game] = boards[game];
    Result& result = results[game];
    if (result.best < 0) continue;
    int value = result.value;
    if (!moves_of(board)) board = pass(board), value = -value;
    int opening_plies = MIN_OPENING_PLIES + (MAX_OPENING_PLIES - MIN_OPENING_PLIES) * uniform(game_seed, game, 0);
    float slip_chance = uniform(game_seed, game, 1) * (value > CLEAR_LEAD ? LEADER_SLIP_CHANCE : SLIP_CHANCE);
    float chance = slip_chance + (ply < EARLY_PLIES ? EARLY_CHANCE : LATE_CHANCE);
    if (ply >= opening_plies && uniform(ply_seed, game, FREE_DRAW) >= chance) result.exploring = result.best;
    next[game] = play(board, result.exploring);
  }
}

// TD(lambda), back from the solved end. Each ply's samples are rotated by an amount of their own,
// so that a batch has only one position from a game.
KERNEL label(const Board* boards, const Result* results, Board* samples, float* labels, float* weights,
             int games, int exact, float lambda, u64 seed) {
  FOR_EACH(game, games) {
    float next_label = 0, next_searched = 0;
    for (long long ply = PLIES - 1; ply >= 0; ply--) {
      Board board = boards[ply * games + game];
      Result result = results[ply * games + game];
      bool must_pass = !moves_of(board);
      float searched = result.value / (float)DISC, sign = must_pass ? 1 : -1, surprise = 0;
      if (PLIES - ply > exact && result.best >= 0) {
        bool follows_search = result.exploring == result.best;
        surprise = follows_search ? sign * next_label - searched : SHARED_ERROR * sign * (next_label - next_searched);
      }
      next_label = fminf(fmaxf(searched + lambda * surprise, -64.f), 64.f);
      next_searched = searched;

      bool is_turned = must_pass && uniform(seed, game, ply) < 0.5f;
      long long place = ply * games + (game + ply * (games / PLIES)) % games;
      samples[place] = is_turned ? pass(board) : board;
      labels[place] = is_turned ? -next_label : next_label;
      weights[place] = empties_of(board) == PLIES - ply;
    }
  }
}
