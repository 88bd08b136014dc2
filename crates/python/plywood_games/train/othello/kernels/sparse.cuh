// The vectors as they learn, in floats. A thread has four of a sample's numbers, and the sums are
// laid out by view and then by sample.

constexpr int QUADS = WIDTH / 4;

KERNEL find_rows(const Board* boards, const int* row_of_slot, int* rows, int count) {
  FOR_EACH(sample, count) {
    Digits it(boards[sample]);
    const int slots[INPUTS] = {SLOT_OF_EACH_INPUT};
#pragma unroll
    for (int input = 0; input < INPUTS; input++) rows[sample * INPUTS + input] = row_of_slot[slots[input]];
  }
}

KERNEL gather(const float4* vectors, const int* rows, float4* sums, int count) {
  constexpr int VIEWS_OF[INPUTS] = {VIEWS_OF_EACH_INPUT};
  const long long quads = 1ll * count * QUADS;
  FOR_EACH(index, quads) {
    float4 totals[VIEWS] = {};
#pragma unroll
    for (int input = 0; input < INPUTS; input++) {
      long long row = __ldg(rows + index / QUADS * INPUTS + input);
      float4 vector = __ldg(vectors + row * QUADS + index % QUADS);
#pragma unroll
      for (int view = 0; view < VIEWS; view++)
        if (VIEWS_OF[input] >> view & 1) add(totals[view], vector);
    }
#pragma unroll
    for (int view = 0; view < VIEWS; view++) sums[view * quads + index] = totals[view];
  }
}

// Adds the gradient by the sums to that by the vectors. Each ply has equally many samples.
KERNEL scatter(float4* gradient, const int* rows, const float4* by_sums, int count) {
  constexpr int VIEWS_OF[INPUTS] = {VIEWS_OF_EACH_INPUT};
  const long long quads = 1ll * count * QUADS;
  FOR_EACH(index, quads) {
    // Samples of one ply share many rows and would wait for each other, so neighbours take other plies.
    long long turn = index / QUADS, quad = index % QUADS;
    long long sample = turn % PLIES * (count / PLIES) + turn / PLIES;
    float4 slopes[VIEWS];
#pragma unroll
    for (int view = 0; view < VIEWS; view++) slopes[view] = by_sums[view * quads + sample * QUADS + quad];
    if (slopes[0].x == 0 && slopes[0].y == 0) continue;
#pragma unroll
    for (int input = 0; input < INPUTS; input++) {
      float4 slope = {};
#pragma unroll
      for (int view = 0; view < VIEWS; view++)
        if (VIEWS_OF[input] >> view & 1) add(slope, slopes[view]);
      atomicAdd(gradient + 1ll * __ldg(rows + sample * INPUTS + input) * QUADS + quad, slope);
    }
  }
}
