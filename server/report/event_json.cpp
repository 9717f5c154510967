// Written as text, since Boost.JSON would print 2.5 points as 2.5E0.
#include "server/report/event_files.hpp"

#include <fmt/core.h>

#include "battisi/engine/text.hpp"
#include "server/report/standing_columns.hpp"

namespace battisi::report {
namespace {

using namespace protocol;

std::string text_or_null(const std::optional<std::string>& text) {
  return text ? in_quotes(*text) : "null";
}

std::string flag_field(std::string_view key, std::optional<bool> flag) {
  return flag ? fmt::format(R"(,"{}":{})", key, *flag) : "";
}

template <class Item, class Write>
std::string list_json(const std::vector<Item>& items, Write write) {
  std::string list;
  for (const Item& item : items) list.append(list.empty() ? "" : ",").append(write(item));
  return '[' + list + ']';
}

std::string event_fields(const EventState& event) {
  return fmt::format(R"("event":{},"name":{},"date":{},"format":"{}","status":"{}","round":{},)"
                     R"("entrants":{}{})",
                     in_quotes(event.event), in_quotes(event.name), in_quotes(event.date),
                     name_of(event.format), name_of(event.status), event.round, event.entrants,
                     flag_field("paused", event.paused) +
                         flag_field("real_boards", event.real_boards) +
                         flag_field("pinned", event.pinned));
}

std::string standing_json(const Standing& standing, const std::map<std::string, Elo>& elo) {
  std::string json = fmt::format(
      R"({{"rank":{},"id":{},"name":{},"points":{},"buchholz":{},"sonneborn_berger":{},"beads":{})",
      standing.rank, in_quotes(standing.id), in_quotes(standing.name), points_text(standing.points),
      points_text(standing.buchholz), points_text(standing.sonneborn_berger), standing.beads);
  if (standing.looks) json += fmt::format(R"(,"looks":{})", *standing.looks);
  if (const auto found = elo.find(standing.id); found != elo.end()) {
    const auto& [value, low, high] = found->second;
    json += fmt::format(R"(,"elo":{},"elo_low":{},"elo_high":{})", value, low, high);
  }
  return json + flag_field("left", standing.left) + '}';
}

std::string pairing_json(const Pairing& game) {
  const std::string score = game.score ? fmt::format("[{},{}]", points_text(game.score->red),
                                                     points_text(game.score->blue))
                                       : "null";
  std::string json =
      fmt::format(R"({{"round":{},"board":{},"number":{},"red":{},"blue":{},"game":{},"score":{})",
                  game.round, game.board, game.number, in_quotes(game.red), text_or_null(game.blue),
                  text_or_null(game.game), score);
  if (game.unplayed) json += R"(,"unplayed":)" + in_quotes(name_of(*game.unplayed));
  if (game.winner) json += R"(,"winner":)" + in_quotes(*game.winner);
  if (game.decided) json += R"(,"decided":)" + in_quotes(*game.decided);
  return json + flag_field("own_ruling", game.own_ruling) + flag_field("paused", game.paused) +
         flag_field("tie_break", game.tie_break) + '}';
}

}  // namespace

std::string event_json(const EventState& event) { return '{' + event_fields(event) + '}'; }

std::string report_json(const EventReport& report) {
  const auto with_elo = [&](const Standing& each) { return standing_json(each, report.elo); };
  return fmt::format(R"({{{},"standings":{},"pairings":{}}})", event_fields(report.state),
                     list_json(report.standings, with_elo),
                     list_json(report.pairings, pairing_json));
}

}  // namespace battisi::report
