#include "server/terminal/review_wording.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "battisi/engine/notation.hpp"
#include "server/terminal/json_output.hpp"
#include "server/terminal/wording.hpp"

namespace battisi::terminal {
namespace {

std::string cost_text(const protocol::ReviewedTurn& turn) {
  if (turn.mistake == protocol::Mistake::lost_game) return "lost the game";
  if (turn.mistake == protocol::Mistake::lost_win) return "threw away a win";
  const int beads = turn.beads.value_or(0);
  if (beads == 0) return "could have lost the game";
  return beads == 1 ? "cost a bead" : fmt::format("cost {} beads", beads);
}

std::vector<std::uint32_t> worst_of(const ReviewedGame& game, Side side) {
  std::vector<std::uint32_t> worst = game.key_turns.worst;
  std::erase_if(worst, [&](std::uint32_t index) { return game.turns[index].side != side; });
  return worst;
}

std::string key_turns_text(const ReviewedGame& game) {
  std::string text;
  if (const auto index = game.key_turns.decided)
    text = fmt::format(" Turn {} decided the game.", *index + 1);
  for (const Side side : both_sides) {
    std::string numbers;
    for (const std::uint32_t index : worst_of(game, side))
      numbers += fmt::format("{}{}", numbers.empty() ? "" : ", ", index + 1);
    if (!numbers.empty()) text += fmt::format(" {}'s worst: {}.", side_text(side), numbers);
  }
  return text.empty() ? text : " " + text + "\n";
}

}  // namespace

std::string line_text(std::span<const Path> line) {
  std::string text;
  for (const Path& path : line) text += (text.empty() ? "" : ", ") + path_text(path);
  return text;
}

std::pair<std::string, std::string> mark_text(const ReviewedGame& game, std::size_t index) {
  const protocol::ReviewedTurn& turn = game.turns[index];
  return {fmt::format("Turn {}: {}'s {} {}", index + 1, side_text(turn.side),
                      path_text(game.played[index].path), cost_text(turn)),
          "better was " + path_text(turn.better.value_or(Path{}))};
}

std::string grade_text(const ReviewedGame& game, std::size_t index) {
  return fmt::format("A {}{}", name_of(game.turns[index].grade.value_or(protocol::Grade::mistake)),
                     index == game.key_turns.decided ? ", which decided the game" : "");
}

std::string review_text(const ReviewedGame& game) {
  std::string text = key_turns_text(game);
  for (std::size_t index = 0; index < game.turns.size(); ++index) {
    const protocol::ReviewedTurn& turn = game.turns[index];
    if (!turn.mistake) continue;
    const auto [what, better] = mark_text(game, index);
    text += fmt::format("  {}; {}\n    {}.", what, better, grade_text(game, index));
    if (turn.line && !turn.line->empty())
      text += " Best play goes on " + line_text(*turn.line) + ".";
    text += '\n';
  }
  return text.empty() ? "  No turn was found to lose beads or the game.\n" : text;
}

boost::json::object turn_json(const ReviewedGame& game, std::size_t index) {
  const protocol::ReviewedTurn& turn = game.turns[index];
  boost::json::object json{{"turn", index + 1},
                           {"side", name_of(turn.side)},
                           {"path", path_json(game.played[index].path)},
                           {"score", turn.score}};
  if (turn.outlook) json["outlook"] = *turn.outlook;
  if (turn.sealed) json["sealed"] = true;
  if (!turn.mistake) return json;
  json["mistake"] = name_of(*turn.mistake);
  json["beads"] = turn.beads.value_or(0);
  json["better"] = path_json(turn.better.value_or(Path{}));
  if (turn.better_score) json["better_score"] = *turn.better_score;
  if (turn.grade) json["grade"] = name_of(*turn.grade);
  if (turn.cost) json["cost"] = *turn.cost;
  if (turn.line) json["line"] = line_json(*turn.line);
  if (index == game.key_turns.decided) json["decided"] = true;
  const std::vector<std::uint32_t> worst = worst_of(game, turn.side);
  if (const auto place = std::ranges::find(worst, index); place != worst.end())
    json["worst"] = place - worst.begin() + 1;
  return json;
}

}  // namespace battisi::terminal
