#include "server/downloads/wire_filter.hpp"

#include "protocol/causes.hpp"

namespace battisi::downloads {
namespace {

using archive::Filter;
using archive::Who;
using protocol::request::Export;

std::string text_of(const Who& who) {
  return who.id ? records::player_id_text(*who.id) : std::string{Export::name_prefix} + who.name;
}

Who who_of(std::string_view text) {
  if (!text.starts_with(Export::name_prefix)) return Who::from_text(text);
  return {.name = std::string{text.substr(Export::name_prefix.size())}};
}

}  // namespace

Export request_for(const Filter& filter) {
  Export request{.event = filter.event,
                 .since = filter.since,
                 .before = filter.before,
                 .reason = filter.reason,
                 .position = filter.position};
  if (!filter.players.empty()) request.player = text_of(filter.players[0]);
  if (filter.players.size() > 1) request.opponent = text_of(filter.players[1]);
  if (filter.outcome) request.result = std::string{name_of(*filter.outcome)};
  if (!filter.levels.empty()) request.levels = filter.levels;
  return request;
}

Expected<Filter, protocol::Error> filter_of(const Export& request) {
  Filter filter;
  if (request.player) filter.players.push_back(who_of(*request.player));
  if (request.opponent) filter.players.push_back(who_of(*request.opponent));
  filter.event = request.event;
  filter.since = request.since;
  filter.before = request.before;
  filter.reason = request.reason;
  filter.levels = request.levels.value_or(filter.levels);
  filter.position = request.position;
  if (request.result) {
    const auto outcome = archive::parse_outcome(*request.result);
    if (!outcome) return bad_field("result", "is wrong: " + outcome.error().message);
    filter.outcome = *outcome;
  }
  if (request.opponent && !request.player) return bad_field("opponent", "needs a player");
  if (filter.levels.size() > 2) return bad_field("levels", "may be two at most");
  if (filter.asks_nobodys_result())
    return bad_field("result", "needs a player or a level, for a win or a loss");
  if (filter.since && filter.before && *filter.since >= *filter.before)
    return bad_field("since", "must be earlier than before");
  if (request.games && !filter.is_empty()) return bad_field("games", "cannot go with a filter");
  return filter;
}

protocol::Error bad_field(std::string field, const std::string& complaint) {
  std::string message = field + " " + complaint;
  return refusal(protocol::cause::bad_field, std::move(message), {.field = std::move(field)});
}

}  // namespace battisi::downloads
