// Cuts a file of JSON into one piece for each game, so that it is read in constant memory and a
// broken game spoils no other. The games may be lines, printed over many lines, or items of a list.
#pragma once

#include <optional>
#include <string>

#include "battisi/engine/record_reader.hpp"

namespace battisi::archive {

inline constexpr std::size_t max_json_depth = 32;

struct JsonPiece {
  std::string text;  // It may not be JSON at all.
  std::size_t line = 0;
};

class JsonSplitter {
 public:
  explicit JsonSplitter(TextInput& input) : input_(input) {}

  // Nothing at the end of the file.
  std::optional<Expected<JsonPiece, RecordError>> next();

 private:
  void skip_to_value();
  bool skip_comment();
  Expected<JsonPiece, RecordError> take_value(JsonPiece piece);

  TextInput& input_;
  bool in_list_ = false;
};

}  // namespace battisi::archive
