#include "server/downloads/stored_events.hpp"

#include <fmt/core.h>

#include <limits>
#include <ostream>

#include "battisi/engine/text.hpp"
#include "protocol/causes.hpp"
#include "server/archive/game_export.hpp"
#include "server/scoring/progress.hpp"
#include "server/scoring/standings.hpp"
#include "server/store/query/game_scan.hpp"
#include "server/store/tables/event_rows.hpp"
#include "server/store/tables/game_rows.hpp"

namespace battisi::downloads {
namespace {

Expected<records::EventRecord, protocol::Error> event_called(store::Database& database,
                                                             std::string_view text) {
  auto id = records::parse_event_id(text);
  if (!id) {
    const auto found = store::list_events(database, {.most = 2, .name = std::string{text}}).events;
    if (!found.empty()) id = found[0].header.id;
    if (found.size() > 1) {
      return refusal(protocol::cause::ambiguous_event,
                     fmt::format("several events are called {}; give an id, such as {}",
                                 excerpt(text), event_id_text(*id)));
    }
  }
  if (auto event = id ? store::find_event(database, *id) : std::nullopt) return *std::move(event);
  return protocol::Error{protocol::ErrorCode::no_such_event, "there is no event " + excerpt(text)};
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

Expected<EventReport, protocol::Error> find_report(store::Database& database,
                                                   std::string_view id_or_name) {
  const store::Transaction snapshot{database, store::Access::read};
  auto event = event_called(database, trimmed(id_or_name));
  if (!event) return event.error();
  // The server saves the end just after the last result, unless it stops first.
  if (const auto due = scoring::due_change(*event); due.header) due.apply_to(*event);
  EventReport report{scoring::state_of(*event), scoring::standings_of(*event)};
  for (const records::PairingRecord& game : event->pairings) {
    report.pairings.push_back(scoring::shown_pairing(*event, game));
    if (game.is_in_play() && is_stored_as_paused(database, *game.game))
      report.pairings.back().paused = true;
  }
  return report;
}

EventReport read_report(store::Database& database, std::string_view id_or_name) {
  auto report = find_report(database, id_or_name);
  if (!report) throw std::runtime_error{report.error().message};
  return *std::move(report);
}

std::optional<records::GameRecord> stored_game(store::Database& database, const records::GameId& id,
                                               GamesLeftOut& left_out) {
  std::optional<records::GameRecord> game;
  if (auto why = store::damage_in([&] { game = store::find_archived_game(database, id); })) {
    left_out.damaged.push_back(*std::move(why));
  } else if (!game) {
    left_out.gone.push_back(id);
  }
  return game;
}

std::optional<records::GameRecord> played_game(store::Database& database,
                                               const protocol::Pairing& pairing,
                                               GamesLeftOut& left_out) {
  auto game = pairing.game ? stored_game(database, *pairing.game, left_out) : std::nullopt;
  if (game && !game->result && game->actions.empty()) game.reset();
  return game;
}

GamesLeftOut write_event_games(store::Database& database, const EventReport& report,
                               GameFormat format, std::ostream& out) {
  GamesLeftOut left_out;
  out << archive::export_heading(format);
  for (const protocol::Pairing& pairing : report.pairings) {
    if (!out) break;
    if (const auto game = played_game(database, pairing, left_out))
      out << archive::exported(*game, format);
  }
  return left_out;
}

}  // namespace battisi::downloads
