// Othello on bitboards, with a1 as the lowest bit.

constexpr int PLIES = 60;
// The units of a value that make a disc.
constexpr int DISC = 64;
constexpr u64 CORNERS = 0x8100000000000081ull;
constexpr u64 BESIDE_CORNERS = 0x42c300000000c342ull;
// A line that moves sideways cannot pass through a disc in the first or last column.
constexpr u64 INNER_COLUMNS = 0x7e7e7e7e7e7e7e7eull;

struct Board { u64 own, other; };

DEVICE int has(u64 set, int square) { return set >> square & 1; }
DEVICE int lowest(u64 set) { return __ffsll(set) - 1; }
DEVICE u64 empty_of(Board board) { return ~(board.own | board.other); }
DEVICE int empties_of(Board board) { return __popcll(empty_of(board)); }
DEVICE Board pass(Board board) { return {board.other, board.own}; }

template <int STEP> DEVICE u64 shift(u64 set) {
  return STEP > 0 ? set << (STEP & 63) : set >> (-STEP & 63);
}

// The runs of the opponent's discs that begin beside `from`.
template <int STEP> DEVICE u64 run(Board board, u64 from) {
  u64 discs = STEP % 8 ? board.other & INNER_COLUMNS : board.other;
  u64 pairs = discs & shift<STEP>(discs);
  u64 reached = discs & shift<STEP>(from);
  reached |= discs & shift<STEP>(reached);
  reached |= pairs & shift<2 * STEP>(reached);
  return reached | (pairs & shift<2 * STEP>(reached));
}

#define EACH_DIRECTION(F) (F(1) | F(-1) | F(8) | F(-8) | F(7) | F(-7) | F(9) | F(-9))

DEVICE u64 moves_of(Board board) {
#define BEYOND_RUNS(STEP) shift<STEP>(run<STEP>(board, board.own))
  return EACH_DIRECTION(BEYOND_RUNS) & empty_of(board);
}

template <int STEP> DEVICE u64 flipped(Board board, u64 move) {
  u64 line = run<STEP>(board, move);
  return shift<STEP>(line) & board.own ? line : 0;
}

DEVICE Board play(Board board, int square) {
  u64 move = 1ull << square;
#define FLIPPED(STEP) flipped<STEP>(board, move)
  u64 flips = EACH_DIRECTION(FLIPPED);
  return {board.other ^ flips, board.own | flips | move};
}

// The empty squares go to the winner.
DEVICE int final_value(Board board) {
  int lead = __popcll(board.own) - __popcll(board.other);
  return DISC * (lead + empties_of(board) * ((lead > 0) - (lead < 0)));
}
