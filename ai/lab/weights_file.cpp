#include "ai/lab/weights_file.hpp"

#include <fstream>
#include <stdexcept>

namespace battisi::lab {

std::unique_ptr<ai::Network> read_weights(const std::filesystem::path& path) {
  using namespace ai::layout;
  std::ifstream file{path};
  if (!file) throw std::runtime_error{"cannot open " + path.string()};
  file.ignore(200, '\n');
  auto network = std::make_unique<ai::Network>();
  for (std::size_t index = 0; index < size; ++index) {
    const int limit = index < first_head ? largest_row_weight : largest_head_weight;
    std::int16_t& weight = network->weights[index];
    if (!(file >> weight) || file.get() != ',' || std::abs(weight) > limit) {
      throw std::runtime_error{path.string() + ": weight " + std::to_string(index + 1) +
                               " is missing or out of range"};
    }
  }
  if (char more = 0; file >> more)
    throw std::runtime_error{path.string() + " has too many weights"};
  return network;
}

void write_weights(const std::filesystem::path& path, const ai::Network& network) {
  const std::filesystem::path draft = path.string() + ".part";
  std::ofstream file{draft};
  file << "// Made by `battisi-lab train`; docs/guru.md has the commands.\n";
  std::size_t written = 0;
  for (const std::int16_t weight : network.weights) {
    file << weight << (++written % ai::layout::wide == 0 ? ",\n" : ",");
  }
  file.close();
  if (!file) throw std::runtime_error{"cannot write " + draft.string()};
  std::filesystem::rename(draft, path);
}

}  // namespace battisi::lab
