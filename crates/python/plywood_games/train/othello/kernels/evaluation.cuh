// The network as it plays. Four threads, its lanes, share a position: each reads 16 bytes of every
// vector, which are eight pairs of factors.

constexpr int WIDTH = 64, HIDDEN = 16, OUTPUT_DISCS = 8;
constexpr int LANES = 4, LANE_WIDTH = WIDTH / LANES, LANE_PAIRS = LANE_WIDTH / 2;
// A head, in float4s. The lanes' weights come first, interleaved: those of each hidden unit, and the
// output's for the features and for the sum. Then come the hidden units' biases, the output's weights
// for those units, and its bias.
constexpr int LANE_WEIGHTS = (HIDDEN + 2) * LANE_WIDTH / 4;
constexpr int HEAD_SIZE = LANES * LANE_WEIGHTS + 2 * HIDDEN / 4 + 1;

#ifdef HOST
constexpr int THREADS_A_POSITION = 1;
#else
constexpr int THREADS_A_POSITION = LANES;
#endif

struct Network {
  const uint4* vectors;
  const float4* heads;
};

// What the expressions for the slots read.
struct Digits {
  Board board;
  u64 empty, own_moves, other_moves;

  DEVICE Digits(Board of)
      : board(of), empty(empty_of(of)), own_moves(moves_of(of)), other_moves(moves_of(pass(of))) {}
  DEVICE int disc(int square) const { return has(board.own, square) - has(board.other, square); }
  DEVICE int access(int square) const {
    return has(empty, square) + has(own_moves, square) + 2 * has(other_moves, square);
  }
};

// Sixteen sums of bytes, two to a word.
struct Sum {
  u32 words[8] = {};

  DEVICE void add(uint4 bytes) {
    const u32 parts[4] = {bytes.x, bytes.y, bytes.z, bytes.w};
#pragma unroll
    for (int i = 0; i < 4; i++) {
      words[2 * i] += parts[i] & 0x00ff00ff;
      words[2 * i + 1] += parts[i] >> 8 & 0x00ff00ff;
    }
  }

  DEVICE void add(const Sum& more) {
#pragma unroll
    for (int i = 0; i < 8; i++) words[i] += more.words[i];
  }

  // Each of the `count` bytes had 128 added, and 256 stands for 1.
  DEVICE float number(int index, int count) const {
    u32 word = words[index / 4 * 2 + index % 2];
    return (index & 2 ? word >> 16 : word & 0xffff) * (1.f / 256) - 0.5f * count;
  }

  DEVICE float factor(int index, int count) const {
    return fminf(fmaxf(number(index, count), 0.f), 2.f);
  }

  DEVICE float product(int pair, int count) const {
    return factor(2 * pair, count) * factor(2 * pair + 1, count);
  }
};

// Bit 0 of `views` is the whole board, and the next four are the corners.
constexpr int VIEWS = 5;

DEVICE void add_to_views(Sum* sums, int views, const Sum& region) {
#pragma unroll
  for (int view = 0; view < VIEWS; view++)
    if (views >> view & 1) sums[view].add(region);
}

DEVICE float dot(const float4* weights, const float* inputs) {
  float sum = 0;
#pragma unroll
  for (int i = 0; i < LANE_WIDTH; i += 4, weights += LANES) {
    float4 four = __ldg(weights);
    sum += four.x * inputs[i] + four.y * inputs[i + 1] + four.z * inputs[i + 2] + four.w * inputs[i + 3];
  }
  return sum;
}

// Adds one lane's share of each hidden unit to `totals`, and of the output to the last of them.
DEVICE void add_lane(const uint4* vectors, const float4* head, Board board, int lane, float* totals) {
  Digits it(board);
  Sum sums[VIEWS];
#define INPUT(slot) region.add(__ldg(vectors + lane + (slot) * LANES));
#define REGION(views, inputs) { Sum region; inputs add_to_views(sums, views, region); }
  EACH_REGION

  float features[LANE_WIDTH] = {}, whole[LANE_WIDTH];
#pragma unroll
  for (int pair = 0; pair < LANE_PAIRS; pair++) {
    features[pair] = sums[0].product(pair, INPUTS);
#pragma unroll
    for (int corner = 1; corner < VIEWS; corner++)
      features[LANE_PAIRS + pair] += sums[corner].product(pair, CORNER_INPUTS);
  }
#pragma unroll
  for (int i = 0; i < LANE_WIDTH; i++) whole[i] = sums[0].number(i, INPUTS);
#pragma unroll
  for (int unit = 0; unit <= HIDDEN; unit++) totals[unit] += dot(head + unit * LANE_WIDTH + lane, features);
  totals[HIDDEN] += dot(head + (HIDDEN + 1) * LANE_WIDTH + lane, whole);
}

// Every thread of a warp must call this together.
DEVICE int evaluate(Network network, Board board) {
  const float4* head = network.heads + (PLIES - min(max(empties_of(board), 1), PLIES)) * HEAD_SIZE;
  float totals[HIDDEN + 1] = {};
#ifdef HOST
  for (int lane = 0; lane < LANES; lane++) add_lane(network.vectors, head, board, lane, totals);
#else
  add_lane(network.vectors, head, board, THREAD % LANES, totals);
#pragma unroll
  for (int distance = 1; distance < LANES; distance *= 2)
#pragma unroll
    for (int unit = 0; unit <= HIDDEN; unit++)
      totals[unit] += __shfl_xor_sync(WHOLE_WARP, totals[unit], distance);
#endif
  const float* biases = (const float*)(head + LANES * LANE_WEIGHTS);
  float output = totals[HIDDEN] + __ldg(biases + 2 * HIDDEN);
#pragma unroll
  for (int unit = 0; unit < HIDDEN; unit++)
    output += fmaxf(totals[unit] + __ldg(biases + unit), 0.f) * __ldg(biases + HIDDEN + unit);
  return (int)rintf(fminf(fmaxf(OUTPUT_DISCS * output, -64.f), 64.f) * DISC);
}
