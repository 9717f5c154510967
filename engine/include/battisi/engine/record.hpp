// A game as a text record, in the style of PGN: tags, then numbered turns.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "battisi/engine/game.hpp"

namespace battisi {

struct Tag {
  std::string name;
  std::string value;

  friend bool operator==(const Tag&, const Tag&) = default;
};

struct Record {
  std::vector<Tag> tags;  // All but Result, Reason, Rules and Position, which the rest gives.
  Game game;
  std::optional<Result> result;
};

std::string record_text(const Record& record);

}  // namespace battisi
