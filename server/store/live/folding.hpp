// Moves the journal into the games' rows while play goes on, a few games before each commit.
#pragma once

#include <unordered_map>

#include "server/store/tables/journal.hpp"

namespace battisi::store {

// It remembers what the journal holds, so it need not read it.
class Folding {
 public:
  // Folded before one commit, beyond the games that the last commit added.
  static constexpr std::size_t games_at_once = 128;

  explicit Folding(std::int64_t most_rows) : most_rows_(most_rows) {}

  // The journal has rows that this has not been told of.
  void note_strange_rows() { has_strange_rows_ = true; }
  void note_committed(std::span<const records::Save> saves);
  // Does nothing until the journal is full. Gives the first damage that it went round.
  std::optional<std::string> step(Database& database);

 private:
  struct Tail {
    std::int64_t first_seq = 0;
    std::int64_t actions = 0;
    std::string bytes;
  };

  void append_some(Database& database);

  std::int64_t most_rows_;
  std::int64_t rows_ = 0;
  std::size_t games_added_ = 0;  // By the last commit.
  std::unordered_map<records::GameId, Tail> tails_;
  bool has_strange_rows_ = false;
};

}  // namespace battisi::store
