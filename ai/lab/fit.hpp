// Fits the network's weights to samples: the same layers in floating point, trained with Adam.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "ai/lab/self_play.hpp"
#include "battisi/engine/random.hpp"

namespace battisi::lab {

class Fitter {
 public:
  explicit Fitter(Random& random);
  explicit Fitter(const ai::Network& network);

  // Learns from `draws` samples, each picked and reflected at random, at a rate that falls from
  // `rate` to nothing.
  void fit(std::span<const Sample> samples, std::size_t draws, float rate, Random& random);
  // The mean squared error of the expected result.
  double error(std::span<const Sample> samples) const;

  std::unique_ptr<ai::Network> rounded() const;

 private:
  using Weights = std::vector<float>;

  Weights weights_ = Weights(ai::layout::size);
  Weights gradient_ = Weights(ai::layout::size);
  Weights momentum_ = Weights(ai::layout::size);
  Weights variance_ = Weights(ai::layout::size);
};

}  // namespace battisi::lab
