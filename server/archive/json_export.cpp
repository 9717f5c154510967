#include "server/archive/json_export.hpp"

#include <algorithm>
#include <boost/json/monotonic_resource.hpp>
#include <boost/json/parse.hpp>
#include <boost/json/serialize.hpp>
#include <functional>

#include "battisi/engine/notation.hpp"
#include "battisi/protocol/codec.hpp"
#include "server/records/game_details.hpp"
#include "server/records/overloaded.hpp"
#include "server/records/views.hpp"

namespace battisi::archive {
namespace {

namespace json = boost::json;
using records::GameRecord;
using records::TimedAction;

// The codec knows a listing's fields, so they are the same here as on the wire.
json::object listing_object(const GameRecord& record, int ply, const json::storage_ptr& memory) {
  const std::string message = protocol::encoded(protocol::Message{listing_of(record, ply)});
  json::object listing = std::move(json::parse(message, memory).as_object());
  listing.stable_erase("v");
  listing.stable_erase("type");
  listing.stable_erase("event");  // Here it is a name, among the details.
  return listing;
}

template <class Items, class Number>
void add_numbers(json::object& object, std::string_view key, const Items& items, Number number) {
  json::array& numbers = object[key].emplace_array();
  numbers.reserve(items.size());
  for (const auto& item : items) numbers.emplace_back(std::invoke(number, item));
}

void add_times(json::object& game, const GameRecord& record) {
  game["created_synchronised"] = record.created.synchronised;
  game["finished"] = nullptr;
  game["finished_synchronised"] = nullptr;
  if (!record.finished) return;
  game["finished"] = record.finished->since_1970.count();
  game["finished_synchronised"] = record.finished->synchronised;
}

void add_details(json::object& game, const GameRecord& record) {
  game["origin"] = record.first_id().empty() ? json::value() : json::value(record.first_id());
  const Overloaded value_of{[](std::monostate /*none*/) { return json::value(); },
                            [](const auto& value) { return json::value(value); }};
  const auto add = [&](const records::Detail& detail, const auto& member) {
    game[detail.key] = std::visit(value_of, records::detail_value(member));
  };
  records::for_each_detail(add, record);
}

void add_turns(json::array& turns, const GameRecord& record, bool with_positions) {
  constexpr std::size_t usual_fields = 4;
  const Game game = records::replay(record);
  const std::span actions{game.actions()};
  State state{record.start, record.rules};
  Side side = record.start.turn;
  Path path;
  turns.reserve(actions.size());
  for (std::size_t first = 0; first < actions.size(); side = other(side)) {
    const std::size_t length = take_turn(actions.subspan(first), path);
    const auto timed = std::span{record.actions}.subspan(first, length);
    first += length;

    json::object& turn = turns.emplace_back(json::object_kind).get_object();
    turn.reserve(usual_fields);
    turn["side"] = name_of(side);
    add_numbers(turn, "path", path, &Point::number);
    add_numbers(turn, "ms", timed, &TimedAction::ms);
    if (std::ranges::any_of(timed, &TimedAction::nodes))
      add_numbers(turn, "nodes", timed, &TimedAction::nodes);
    if (first == actions.size() && game.state().chain()) turn["open"] = true;
    if (!with_positions) continue;
    for (const TimedAction& each : timed) state = *state.after(each.action);
    turn["position"] = position_text(state.position());
  }
}

}  // namespace

std::string listing_json(const GameRecord& record, int ply) {
  return json::serialize(listing_object(record, ply, {}));
}

std::string game_json(const GameRecord& record, bool with_positions) {
  constexpr std::size_t usual_bytes = 65536;
  json::monotonic_resource memory{usual_bytes};
  json::object game = listing_object(record, static_cast<int>(record.actions.size()), &memory);
  add_times(game, record);
  add_details(game, record);
  game["start"] = position_text(record.start);
  add_turns(game["turns"].emplace_array(), record, with_positions);
  return json::serialize(game);
}

}  // namespace battisi::archive
