// Alpha-beta as a loop with a stack of its own, and not a recursion, so that the threads of a warp
// meet at the expensive step whatever their depths are.

constexpr int INFINITE = 100 * DISC;

// The best move is -1 if the game is over.
struct Result {
  int value;
  short best, exploring;
};

// A frame that is ordering gives each move a key. It then searches them by their keys.
enum Stage : char { ORDERING, ORDERED, UNORDERED };

struct Frame {
  Board board;
  // The moves that have been neither searched nor given a key.
  u64 moves;
  int alpha, beta, best, keys;
  short square, best_square, depth;
  Stage stage;
  bool has_passed;

  // A forced pass is made at once. A finished game has no moves, and its value.
  static DEVICE Frame open(Board board, u64 moves, int alpha, int beta, int depth, bool is_ordered) {
    Stage stage = is_ordered ? ORDERING : UNORDERED;
    Frame frame = {board, moves, alpha, beta, -INFINITE, 0, 0, -1, (short)depth, stage, false};
    if (moves) return frame;
    frame.moves = empty_of(board) ? moves_of(pass(board)) : 0;
    if (frame.moves) {
      frame.board = pass(board), frame.alpha = -beta, frame.beta = -alpha, frame.has_passed = true;
    } else {
      frame.best = final_value(board), frame.stage = UNORDERED;
    }
    return frame;
  }

  DEVICE bool is_done() const { return best >= beta || !(moves || keys); }
  DEVICE int floor() const { return max(alpha, best); }
  // For the side that was to move before any pass.
  DEVICE int value() const { return has_passed ? -best : best; }

  // Takes the next move, from among the `preferred` if it can.
  DEVICE void take_move(u64 preferred) {
    square = lowest(moves & preferred ? moves & preferred : moves);
    moves ^= 1ull << square;
  }

  DEVICE void add_key(int* list, int score) { list[keys++] = score * 64 + square; }

  // Takes the move with the highest key, and returns its score.
  DEVICE int take_key(int* list) {
    int place = 0, highest = list[0];
    for (int i = 1; i < keys; i++)
      if (list[i] > highest) highest = list[i], place = i;
    list[place] = list[--keys];
    square = highest & 63;
    return highest >> 6;
  }

  // Hears the value of the move that was taken last.
  DEVICE void report(int value) {
    if (value > best) best = value, best_square = square;
  }
};
