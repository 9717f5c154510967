#include "ai/master/network.hpp"

#include <cstring>
#include <span>

namespace battisi::ai {
namespace {

using namespace layout;

// The compiler's own vector types, which become SSE, AVX2 or NEON.
using Lanes8 [[gnu::vector_size(16)]] = std::int16_t;
using Lanes16 [[gnu::vector_size(32)]] = std::int16_t;

using Units = std::array<std::int16_t, wide>;

// Sums the rows eight registers at a time, and clips the sums to between 0 and 1.
template <class Lanes>
[[gnu::always_inline]] inline void first_layer(std::span<const std::int16_t* const> rows,
                                               Units& units) {
  constexpr std::size_t lanes = sizeof(Lanes) / sizeof(std::int16_t);
  constexpr std::size_t registers = 8;
  for (std::size_t first = 0; first < wide; first += registers * lanes) {
    Lanes sums[registers];
#pragma GCC unroll 8
    for (Lanes& sum : sums) sum = Lanes{};
    for (const std::int16_t* row : rows) {
#pragma GCC unroll 8
      for (std::size_t each = 0; each < registers; ++each) {
        Lanes weights;
        std::memcpy(&weights, row + first + each * lanes, sizeof weights);
        sums[each] += weights;
      }
    }
#pragma GCC unroll 8
    for (std::size_t each = 0; each < registers; ++each) {
      const Lanes positive = sums[each] > 0 ? sums[each] : 0;
      const Lanes clipped = positive < unit_one ? positive : unit_one;
      std::memcpy(&units[first + each * lanes], &clipped, sizeof clipped);
    }
  }
}

template <class Lanes>
[[gnu::always_inline]] inline int infer(const Network& network, const Position& position,
                                        int turns_left, Role role) {
  std::array<const std::int16_t*, feature::most_at_once> rows;
  std::size_t active = 0;
  for_each_feature(position, turns_left, role, [&](int row) {
    rows[active++] = &network.weights[static_cast<std::size_t>(row) * wide];
  });
  alignas(64) Units units;
  first_layer<Lanes>({rows.data(), active}, units);

  const std::int16_t* head = &network.weights[head_of(position)];
  alignas(64) std::array<int, narrow> sums;
  for (std::size_t next = 0; next < narrow; ++next) {
    int sum = 0;
    for (std::size_t unit = 0; unit < wide; ++unit) sum += units[unit] * head[next * wide + unit];
    sums[next] = sum;
  }
  int output = head[output_bias] * unit_one;
#pragma GCC unroll 1  // Unrolled first, it would not be vectorised.
  for (std::size_t next = 0; next < narrow; ++next) {
    const int sum = sums[next] + head[narrow_biases + next] * unit_one;
    const int level = std::min(std::max(sum, 0), narrow_ceiling * unit_one * head_one) / head_one;
    output += level * head[output_weights + next];
  }
  return output / unit_one * score_scale / head_one +
         bead_score * (count(position.mover) - count(position.enemy));
}

#ifdef __x86_64__
[[gnu::target("avx2")]] int infer_with_avx2(const Network& network, const Position& position,
                                            int turns_left, Role role) {
  return infer<Lanes16>(network, position, turns_left, role);
}
#endif

}  // namespace

int infer_portably(const Network& network, const Position& position, int turns_left, Role role) {
  return infer<Lanes8>(network, position, turns_left, role);
}

Inference fastest_inference() {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx2")) return infer_with_avx2;
#endif
  return infer_portably;
}

const Network& trained_network() {
  static constexpr Network network{{
#include "ai/master/weights.inc"
  }};
  return network;
}

}  // namespace battisi::ai
