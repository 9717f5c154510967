#include "battisi/engine/record.hpp"

#include "battisi/engine/notation.hpp"
#include "battisi/engine/text.hpp"

namespace battisi {
namespace {

constexpr std::size_t line_width = 80;

void write_tag(std::string& text, std::string_view name, std::string_view value) {
  text.append("[").append(name).append(" \"");
  for (const char letter : printable(value)) {
    if (letter == '"' || letter == '\\') text += '\\';
    text += letter;
  }
  text += "\"]\n";
}

void write_wrapped(std::string& text, std::string_view word) {
  const std::size_t column = text.size() - text.rfind('\n') - 1;
  if (column > 0) text += column + 1 + word.size() > line_width ? '\n' : ' ';
  text += word;
}

}  // namespace

std::string record_text(const Record& record) {
  const Rules& rules = record.game.state().rules();
  std::string text;
  for (const Tag& tag : record.tags) write_tag(text, tag.name, tag.value);
  write_tag(text, "Result", score_text(record.result));
  if (record.result) write_tag(text, "Reason", name_of(record.result->reason));
  if (rules != Rules{}) write_tag(text, "Rules", rules_text(rules));
  if (record.game.start() != opening_under(rules)) {
    write_tag(text, "Position", position_text(record.game.start()));
  }
  text += '\n';

  std::size_t index = 0;
  for (const PlayedTurn& played : record.game.turns()) {
    const std::string number = index % 2 == 0 ? std::to_string(index / 2 + 1) + ". " : "";
    write_wrapped(text, number + path_text(played.turn.path));
    ++index;
  }
  write_wrapped(text, score_text(record.result));
  text += '\n';
  return text;
}

}  // namespace battisi
