#include "server/terminal/event_report.hpp"

#include <algorithm>

#include "battisi/engine/text.hpp"
#include "server/records/appearance.hpp"
#include "server/records/event_records.hpp"
#include "server/terminal/wording.hpp"

namespace battisi::terminal {

const protocol::Pairing* BoardGames::next_game() const {
  for (const protocol::Pairing& game : games) {
    if (!game.score) return &game;
  }
  return nullptr;
}

bool BoardGames::has_score() const {
  return std::ranges::any_of(games, [](const auto& game) { return game.score.has_value(); });
}

protocol::Points BoardGames::points_of(const std::string& entrant) const {
  protocol::Points points;
  for (const protocol::Pairing& game : games) {
    if (game.score)
      points.halves += (game.red == entrant ? game.score->red : game.score->blue).halves;
  }
  return points;
}

std::optional<protocol::Unplayed> BoardGames::unplayed() const {
  const bool is_unplayed =
      std::ranges::all_of(games, [](const auto& game) { return game.unplayed.has_value(); });
  return is_unplayed ? first().unplayed : std::nullopt;
}

std::vector<BoardGames> boards_in(const EventReport& report) {
  std::vector<BoardGames> boards;
  for (auto first = report.pairings.begin(); first != report.pairings.end();) {
    const auto end = std::find_if(first, report.pairings.end(), [&](const auto& game) {
      return game.round != first->round || game.board != first->board;
    });
    boards.push_back({{first, end}});
    first = end;
  }
  return boards;
}

std::vector<TieBreak> tie_breaks_of(protocol::EventFormat format) {
  using enum TieBreak;
  switch (format) {
    case protocol::EventFormat::swiss: return {buchholz, sonneborn_berger, beads};
    case protocol::EventFormat::round_robin: return {sonneborn_berger, beads};
    case protocol::EventFormat::knockout: break;
  }
  return {};
}

EntrantNames::EntrantNames(std::span<const protocol::Standing> standings) {
  std::map<std::string, int> bearers;
  for (const protocol::Standing& each : standings) ++bearers[records::appearance_of(each.name)];
  for (const protocol::Standing& each : standings) {
    const bool needs_id =
        bearers[records::appearance_of(each.name)] > 1 && !records::level_of(each.id);
    names_[each.id] =
        needs_id ? player_text({each.id, each.name}) : entrant_text(each.id, each.name);
  }
}

std::string EntrantNames::of(const std::string& entrant) const {
  const auto found = names_.find(entrant);
  return found == names_.end() ? printable(entrant) : found->second;
}

std::string entrant_text(const std::string& id, const std::string& name) {
  return records::level_of(id) ? printable(name) : person_text(name);
}

}  // namespace battisi::terminal
