#include "server/archive/json_export.hpp"

#include <algorithm>
#include <array>
#include <boost/json/monotonic_resource.hpp>
#include <boost/json/parse.hpp>
#include <boost/json/serialize.hpp>
#include <charconv>
#include <functional>
#include <limits>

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

// The turns are most of a game, and a tree of them would cost more than all the rest. So they are
// written straight, where there is room. Each writer gives the end of what it wrote.

constexpr std::size_t most_bytes_of_action =
    sizeof R"({"side":"blue","path":[17,22],"ms":[4294967295],"nodes":[4294967295],"open":true},)";
constexpr std::size_t most_bytes_of_position = sizeof R"(,"position":" r 200")" + grid_cells;

inline char* write_text(char* out, std::string_view text) {
  return std::ranges::copy(text, out).out;
}

template <class Items, class Number>
char* write_numbers(char* out, const Items& items, Number number) {
  constexpr int most_digits = std::numeric_limits<std::uint32_t>::digits10 + 1;
  *out++ = '[';
  for (const auto& item : items) {
    out = std::to_chars(out, out + most_digits, std::invoke(number, item)).ptr;
    *out++ = ',';
  }
  out[-1] = ']';
  return out;
}

// Flattened, so that each key is copied in an instruction or two.
[[gnu::flatten]] char* write_turns(char* out, const GameRecord& record, const Game& played,
                                   bool with_positions) {
  const std::span actions{played.actions()};
  State state{record.start, record.rules};
  Side side = record.start.turn;
  Path path;
  for (std::size_t first = 0; first < actions.size(); side = other(side)) {
    const std::size_t length = take_turn(actions.subspan(first), path);
    const auto timed = std::span{record.actions}.subspan(first, length);
    if (first > 0) *out++ = ',';
    first += length;

    out = write_text(write_text(out, R"({"side":")"), name_of(side));
    out = write_numbers(write_text(out, R"(","path":)"), path, &Point::number);
    out = write_numbers(write_text(out, R"(,"ms":)"), timed, &TimedAction::ms);
    if (std::ranges::any_of(timed, &TimedAction::nodes))
      out = write_numbers(write_text(out, R"(,"nodes":)"), timed, &TimedAction::nodes);
    if (first == actions.size() && played.state().chain()) out = write_text(out, R"(,"open":true)");
    if (with_positions) {
      for (const TimedAction& each : timed) state = *state.after(each.action);
      out = write_text(out, R"(,"position":")" + position_text(state.position()) + '"');
    }
    *out++ = '}';
  }
  return out;
}

// To the text of an object.
void add_turns(std::string& game, const GameRecord& record, const Game& played,
               bool with_positions) {
  game.pop_back();
  game += R"(,"turns":[)";
  const std::size_t start = game.size();
  const std::size_t room = most_bytes_of_action + (with_positions ? most_bytes_of_position : 0);
  game.resize(start + played.actions().size() * room);
  const char* end = write_turns(game.data() + start, record, played, with_positions);
  game.resize(static_cast<std::size_t>(end - game.data()));
  game += "]}";
}

}  // namespace

std::string listing_json(const GameRecord& record, int ply) {
  return json::serialize(listing_object(record, ply, {}));
}

std::string game_json(const GameRecord& record, const Game& played, bool with_positions) {
  constexpr std::size_t usual_fields = 64;
  std::array<unsigned char, 8192> usual_memory;
  json::monotonic_resource memory{usual_memory.data(), usual_memory.size()};
  json::object game = listing_object(record, static_cast<int>(record.actions.size()), &memory);
  game.reserve(usual_fields);
  add_times(game, record);
  add_details(game, record);
  game["start"] = position_text(record.start);
  std::string text = json::serialize(game);
  add_turns(text, record, played, with_positions);
  return text;
}

}  // namespace battisi::archive
