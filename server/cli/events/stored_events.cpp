#include "server/cli/events/stored_events.hpp"

#include <fmt/core.h>

#include <limits>
#include <ostream>

#include "battisi/engine/text.hpp"
#include "server/records/text_record.hpp"
#include "server/scoring/progress.hpp"
#include "server/scoring/standings.hpp"
#include "server/store/query/game_scan.hpp"
#include "server/store/tables/event_rows.hpp"
#include "server/store/tables/game_rows.hpp"

namespace battisi::cli {
namespace {

std::optional<records::EventId> id_of_event(store::Database& database, std::string_view text) {
  if (const auto id = records::parse_event_id(text)) return id;
  const auto found = store::list_events(database, {.most = 2, .name = std::string{text}}).events;
  if (found.empty()) return std::nullopt;
  if (found.size() == 1) return found[0].header.id;
  throw std::runtime_error{fmt::format("several events are called {}; give an id, such as {}",
                                       excerpt(text), event_id_text(found[0].header.id))};
}

// A damaged game does not keep the standings from being shown.
bool is_stored_as_paused(store::Database& database, const records::GameId& id) {
  std::optional<records::GameRecord> game;
  store::damage_in([&] { game = store::find_game(database, id); });
  return game && game->status == records::Status::paused;
}

}  // namespace

std::vector<protocol::EventState> stored_events(store::Database& database) {
  std::vector<protocol::EventState> events;
  const records::EventListQuery all{.most = std::numeric_limits<std::size_t>::max()};
  for (const records::EventBrief& brief : store::list_events(database, all).events)
    events.push_back(scoring::state_of(brief));
  return events;
}

EventReport read_report(store::Database& database, std::string_view id_or_name) {
  const store::Transaction snapshot{database, store::Access::read};
  const auto id = id_of_event(database, trimmed(id_or_name));
  auto event = id ? store::find_event(database, *id) : std::nullopt;
  if (!event) throw std::runtime_error{"there is no event " + excerpt(id_or_name)};
  // The server saves the end just after the last result, unless it stops first.
  if (const auto due = scoring::due_change(*event); due.header) due.apply_to(*event);
  EventReport report{scoring::state_of(*event), scoring::standings_of(*event)};
  for (const records::PairingRecord& game : event->pairings) {
    report.pairings.push_back(scoring::shown_pairing(game));
    if (game.is_in_play() && is_stored_as_paused(database, *game.game))
      report.pairings.back().paused = true;
  }
  return report;
}

GamesLeftOut write_games(store::Database& database, const EventReport& report, std::ostream& out) {
  GamesLeftOut left_out;
  const auto write = [&](const records::GameId& id) {
    if (!store::find_game(database, id)) {
      ++left_out.gone;
      return;
    }
    const records::GameRecord record = store::archived_game(database, id);
    const Game game = records::replay(record);
    if (record.result || !game.actions().empty())
      out << record_text(records::text_record(record, game)) << '\n';
  };
  for (const protocol::Pairing& pairing : report.pairings) {
    if (!pairing.game || !out) continue;
    if (auto why = store::damage_in([&] { write(*pairing.game); }))
      left_out.damaged.push_back(*std::move(why));
  }
  return left_out;
}

}  // namespace battisi::cli
