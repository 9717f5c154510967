#include "server/report/event_report.hpp"

#include <algorithm>
#include <stdexcept>

#include "battisi/engine/text.hpp"
#include "server/records/appearance.hpp"
#include "server/records/event_records.hpp"
#include "server/report/phrases.hpp"

namespace battisi::report {

std::size_t EventReport::row_of(const std::string& entrant) const {
  const auto found = std::ranges::find(standings, entrant, &protocol::Standing::id);
  if (found != standings.end()) return static_cast<std::size_t>(found - standings.begin());
  throw std::runtime_error{"event " + state.event + " is damaged: " + excerpt(entrant) +
                           " is paired, but not entered"};
}

const protocol::Pairing* BoardGames::next_game() const {
  for (const protocol::Pairing& game : games) {
    if (!game.score) return &game;
  }
  return nullptr;
}

bool BoardGames::has_score() const {
  return std::ranges::any_of(games, [](const auto& game) { return game.score.has_value(); });
}

bool BoardGames::has_own_ruling() const {
  return std::ranges::any_of(games, [](const auto& game) { return game.own_ruling.has_value(); });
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

EntrantNames::EntrantNames(std::span<const protocol::Standing> standings) {
  std::map<protocol::Looks, int> bearers;
  for (const protocol::Standing& each : standings) ++bearers[records::looks_of(each.name)];
  for (const protocol::Standing& each : standings) {
    const bool needs_id = bearers[records::looks_of(each.name)] > 1 && !records::level_of(each.id);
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

}  // namespace battisi::report
