// What differs between a GPU and a processor. With HOST the kernels are plain C++ on one thread,
// so that they can be tested anywhere.

typedef unsigned long long u64;
typedef unsigned int u32;

#ifdef HOST
#include <algorithm>
#include <cmath>
using std::max;
using std::min;
#define DEVICE inline
#define KERNEL extern "C" void
#define THREAD 0
#define THREADS 1
#define __popcll __builtin_popcountll
#define __ffsll __builtin_ffsll
#define __logf logf
#define __ldg(pointer) (*(pointer))
#define __any_sync(mask, condition) (condition)
struct uint4 { u32 x, y, z, w; };
struct float4 { float x, y, z, w; };
#else
#define DEVICE __device__ __forceinline__
#define KERNEL extern "C" __global__ void
#define THREAD (int)(blockIdx.x * blockDim.x + threadIdx.x)
#define THREADS (int)(gridDim.x * blockDim.x)
#endif

#define FOR_EACH(index, count) for (long long index = THREAD; index < (count); index += THREADS)

constexpr u32 WHOLE_WARP = ~0u;

DEVICE void add(float4& sum, float4 more) {
  sum.x += more.x, sum.y += more.y, sum.z += more.z, sum.w += more.w;
}

#ifdef HOST
DEVICE int atomicAdd(int* sum, int more) { return (*sum += more) - more; }
DEVICE void atomicAdd(float4* sum, float4 more) { add(*sum, more); }
#elif __CUDA_ARCH__ < 900
// Only from Hopper on is this one instruction.
DEVICE void atomicAdd(float4* sum, float4 more) {
  atomicAdd(&sum->x, more.x), atomicAdd(&sum->y, more.y);
  atomicAdd(&sum->z, more.z), atomicAdd(&sum->w, more.w);
}
#endif

// A number between 0 and 1 that depends on these three alone, by SplitMix64's mixing.
DEVICE float uniform(u64 seed, u64 game, u64 draw) {
  u64 bits = seed + game * 0x9e3779b97f4a7c15ull + draw * 0xc2b2ae3d27d4eb4full;
  bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9ull;
  bits = (bits ^ bits >> 27) * 0x94d049bb133111ebull;
  return ((bits >> 41) + 0.5f) / (1 << 23);
}
