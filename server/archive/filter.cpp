#include "server/archive/filter.hpp"

#include <algorithm>

#include "battisi/engine/text.hpp"
#include "server/records/appearance.hpp"
#include "server/records/event_records.hpp"
#include "server/records/views.hpp"

namespace battisi::archive {
namespace {

using records::GameRecord;

bool has_outcome(const GameRecord& game, Outcome outcome, Side own) {
  if (!game.result) return outcome == Outcome::unfinished;
  if (game.result->is_aborted()) return outcome == Outcome::aborted;
  if (!game.result->winner) return outcome == Outcome::draw;
  return outcome == (game.result->winner == Side::red ? Outcome::red : Outcome::blue) ||
         outcome == (game.result->winner == own ? Outcome::win : Outcome::loss);
}

bool is_of_event(const GameRecord& game, std::string_view event) {
  if (const auto id = records::parse_event_id(trimmed(event))) return game.event_id == id;
  return game.event && records::appearance_of(*game.event) == records::appearance_of(event);
}

bool is_within(const Filter& filter, protocol::Millis created) {
  if (!filter.since && !filter.before) return true;
  return created != protocol::Millis{} && created >= filter.since.value_or(created) &&
         (!filter.before || created < *filter.before);
}

bool faces_levels(const std::vector<std::string>& levels, const GameRecord& game, Side own) {
  const auto plays = [&](Side side, const std::string& level) {
    return game.seats[side] && game.seats[side]->guru == level;
  };
  return levels.empty() ||
         (plays(other(own), levels.back()) && (levels.size() == 1 || plays(own, levels.front())));
}

bool is_same_name(std::string_view a, std::string_view b) {
  return a.size() == b.size() && lower_case(a) == lower_case(b);
}

}  // namespace

Who Who::from_text(std::string_view text) {
  const std::string_view name = trimmed(text);
  std::string_view id = name;
  if (const std::size_t open = name.rfind(" ("); open != name.npos && name.ends_with(')'))
    id = name.substr(open + 2, name.size() - open - 3);
  return {records::parse_player_id(lower_case(id)), std::string{name}};
}

bool Who::sits_in(const std::optional<records::SeatRecord>& seat) const {
  if (!seat) return false;
  if (id) return seat->player == id;
  if (is_same_name(seat->name, name)) return true;
  return seat->guru && (is_same_name(seat->name + " (" + *seat->guru + ")", name) ||
                        is_same_name(std::string{records::guru_prefix} + *seat->guru, name));
}

Expected<Outcome> parse_outcome(std::string_view text) {
  if (text == "1-0") return Outcome::red;
  if (text == "0-1") return Outcome::blue;
  if (text == "1/2-1/2") return Outcome::draw;
  if (const auto outcome = from_name<Outcome>(lower_case(text))) return *outcome;
  return Problem{"expected " + either_of(all_names<Outcome>) + ", not " + excerpt(text)};
}

bool Filter::fits_side(const GameRecord& game, Side side) const {
  if (players.empty()) return faces_levels(levels, game, side);
  return players[0].sits_in(game.seats[side]) &&
         (players.size() < 2 || players[1].sits_in(game.seats[other(side)])) &&
         (faces_levels(levels, game, side) || faces_levels(levels, game, other(side)));
}

bool Filter::matches(const GameRecord& game) const {
  const auto fits = [&](Side side) {
    return fits_side(game, side) && (!outcome || has_outcome(game, *outcome, side));
  };
  return is_within(*this, game.created.since_1970) && std::ranges::any_of(both_sides, fits) &&
         (!reason || (game.result && public_result(*game.result).reason == reason)) &&
         (!event || is_of_event(game, *event)) &&
         (!position || PositionSearch{*position}.find_in(game));
}

}  // namespace battisi::archive
