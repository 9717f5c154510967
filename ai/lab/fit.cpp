#include "ai/lab/fit.hpp"

#include <algorithm>
#include <cmath>

#include "ai/symmetry.hpp"

// Unoptimised, Clang leaves out inline functions that only the clones call.
#if defined(__x86_64__) && !defined(__SANITIZE_THREAD__) && !defined(__clang__)
#define BATTISI_WIDE_VECTORS [[gnu::target_clones("avx512f", "avx2", "default")]]
#else
#define BATTISI_WIDE_VECTORS
#endif

namespace battisi::lab {
namespace {

using namespace ai::layout;

constexpr std::size_t batch_size = 512;
constexpr std::size_t warm_up_batches = 200;

constexpr float one_at(std::size_t index) {
  return static_cast<float>(index < first_head ? unit_one : head_one);
}

// What a forward pass leaves for the backward one.
struct Pass {
  std::array<std::size_t, ai::feature::most_at_once> rows;
  std::size_t active = 0;
  std::size_t head = 0;
  std::array<float, wide> units;
  std::array<float, narrow> levels;
  float value = 0;
};

BATTISI_WIDE_VECTORS void forward(const float* weights, const Sample& sample, Pass& pass) {
  const Position& position = sample.position;
  ai::for_each_feature(position, Rules{}.draw_turns - position.quiet, sample.role, [&](int row) {
    pass.rows[pass.active++] = static_cast<std::size_t>(row) * wide;
  });
  std::array<float, wide> units{};
  for (std::size_t row = 0; row < pass.active; ++row) {
    for (std::size_t unit = 0; unit < wide; ++unit) units[unit] += weights[pass.rows[row] + unit];
  }
  for (float& unit : units) unit = std::min(std::max(unit, 0.0F), 1.0F);
  pass.units = units;
  pass.head = head_of(position);
  const float* head = weights + pass.head;
  const int lead = count(position.mover) - count(position.enemy);
  float output = head[output_bias] + static_cast<float>(ai::bead_score * lead) / ai::score_scale;
  for (std::size_t next = 0; next < narrow; ++next) {
    float sum = head[narrow_biases + next];
    for (std::size_t unit = 0; unit < wide; ++unit) sum += units[unit] * head[next * wide + unit];
    pass.levels[next] = std::clamp<float>(sum, 0, narrow_ceiling);
    output += pass.levels[next] * head[output_weights + next];
  }
  pass.value = std::tanh(output);
}

// With cross-entropy as the loss, the slope at the output is just `error`.
BATTISI_WIDE_VECTORS void backward(const float* __restrict weights, const Pass& pass, float error,
                                   float* __restrict gradient) {
  const float* head = weights + pass.head;
  float* head_gradient = gradient + pass.head;
  std::array<float, wide> slopes{};
  head_gradient[output_bias] += error;
  for (std::size_t next = 0; next < narrow; ++next) {
    if (pass.levels[next] <= 0) continue;
    head_gradient[output_weights + next] += error * pass.levels[next];
    if (pass.levels[next] >= narrow_ceiling) continue;
    const float slope = error * head[output_weights + next];
    head_gradient[narrow_biases + next] += slope;
    for (std::size_t unit = 0; unit < wide; ++unit) {
      head_gradient[next * wide + unit] += slope * pass.units[unit];
      slopes[unit] += slope * head[next * wide + unit];
    }
  }
  for (std::size_t unit = 0; unit < wide; ++unit) {
    slopes[unit] = pass.units[unit] * (1 - pass.units[unit]) > 0 ? slopes[unit] : 0;
  }
  for (std::size_t row = 0; row < pass.active; ++row) {
    for (std::size_t unit = 0; unit < wide; ++unit) gradient[pass.rows[row] + unit] += slopes[unit];
  }
}

BATTISI_WIDE_VECTORS void adam_step(float* __restrict weights, float* __restrict gradient,
                                    float* __restrict momentum, float* __restrict variance,
                                    float rate) {
  constexpr float floor = 1e-12F;  // Keeps unused weights' averages clear of denormal numbers.
  for (std::size_t index = 0; index < size; ++index) {
    const float slope = gradient[index] + floor;
    gradient[index] = 0;
    momentum[index] += 0.1F * (slope - momentum[index]);
    variance[index] += 0.002F * (slope * slope - variance[index]);
    weights[index] -= rate * momentum[index] / std::sqrt(variance[index] + 1e-6F);
  }
  constexpr float row_limit = float{largest_row_weight} / unit_one;
  constexpr float head_limit = float{largest_head_weight} / head_one;
  for (std::size_t index = 0; index < first_head; ++index) {
    weights[index] = std::min(std::max(weights[index], -row_limit), row_limit);
  }
  for (std::size_t index = first_head; index < size; ++index) {
    weights[index] = std::min(std::max(weights[index], -head_limit), head_limit);
  }
}

}  // namespace

Fitter::Fitter(Random& random) {
  for (std::size_t index = 0; index < size; ++index) {
    const bool in_rows = index < first_head;
    weights_[index] = static_cast<float>(random.between(-100, 100)) / 1000 + (in_rows ? 0.01F : 0);
    if (!in_rows && (index - first_head) % head_size / narrow == narrow_biases / narrow) {
      weights_[index] = 0.3F;  // So that no unit starts dead.
    }
  }
}

Fitter::Fitter(const ai::Network& network) {
  for (std::size_t index = 0; index < size; ++index) {
    weights_[index] = static_cast<float>(network.weights[index]) / one_at(index);
  }
}

void Fitter::fit(std::span<const Sample> samples, std::size_t draws, float rate, Random& random) {
  const std::size_t batches = draws / batch_size;
  std::vector<Sample> batch(batch_size);
  for (std::size_t done = 0; done < batches; ++done) {
    for (Sample& sample : batch) sample = random.pick(samples);  // The cache misses overlap.
    for (Sample& sample : batch) {
      const auto symmetry = static_cast<unsigned>(random.next() % ai::symmetries);
      sample.position.mover = ai::reflected(sample.position.mover, symmetry);
      sample.position.enemy = ai::reflected(sample.position.enemy, symmetry);
      Pass pass;
      forward(weights_.data(), sample, pass);
      backward(weights_.data(), pass, pass.value - sample.value, gradient_.data());
    }
    const float rising = static_cast<float>(done + 1) / warm_up_batches;
    const float falling = static_cast<float>(batches - done) / static_cast<float>(batches);
    adam_step(weights_.data(), gradient_.data(), momentum_.data(), variance_.data(),
              rate * std::min(rising, falling));
  }
}

double Fitter::error(std::span<const Sample> samples) const {
  double total = 0;
  for (const Sample& sample : samples) {
    Pass pass;
    forward(weights_.data(), sample, pass);
    total += std::pow(pass.value - sample.value, 2);
  }
  return total / static_cast<double>(samples.size());
}

std::unique_ptr<ai::Network> Fitter::rounded() const {
  auto network = std::make_unique<ai::Network>();
  for (std::size_t index = 0; index < size; ++index) {
    network->weights[index] =
        static_cast<std::int16_t>(std::lround(weights_[index] * one_at(index)));
  }
  return network;
}

}  // namespace battisi::lab
