#include "server/control/edit_messages.hpp"

#include <boost/algorithm/hex.hpp>
#include <boost/json/parse.hpp>
#include <boost/json/serialize.hpp>
#include <boost/json/value_from.hpp>
#include <boost/json/value_to.hpp>

#include "battisi/engine/text.hpp"
#include "server/control/report.hpp"
#include "server/records/overloaded.hpp"
#include "server/store/schema.hpp"
#include "server/store/tables/game_columns.hpp"

namespace battisi::control {
namespace {

namespace json = boost::json;
using namespace store;

json::object edit_object(const Edit& edit) {
  return std::visit(
      Overloaded{
          [](const ImportGames& import) {
            std::string bytes;
            for (const records::GameRecord& game : import.games) append_game_bytes(bytes, game);
            return json::object{{"type", "import_games"}, {"games", boost::algorithm::hex(bytes)}};
          },
          [](const LinkRematches& each) {
            return json::object{{"type", "link_rematches"},
                                {"links", json::value_from(each.links)}};
          },
          [](const Flush& /*flush*/) { return json::object{{"type", "flush"}}; },
          [](const DeleteGame& each) {
            return json::object{{"type", "delete_game"},
                                {"game", each.game},
                                {"before", each.entry_before.value_or(0)}};
          },
          [](const RevokeToken& each) {
            return json::object{
                {"type", "revoke_token"}, {"player", each.player}, {"now", each.now.count()}};
          },
          [](const BlankSeats& each) {
            return json::object{{"type", "blank_seats"},
                                {"red", each.side == Side::red},
                                {"entries", json::value_from(each.entries)}};
          },
          [](const BlankPlayer& each) {
            return json::object{{"type", "blank_player"}, {"player", each.player}};
          },
          [](const EmptyLog& /*empty*/) { return json::object{{"type", "empty_log"}}; }},
      edit);
}

ImportGames games_from_hex(const json::string& hex) {
  std::string bytes;
  boost::algorithm::unhex(hex.begin(), hex.end(), std::back_inserter(bytes));
  ImportGames import;
  for (std::string_view rest = bytes; !rest.empty();) import.games.push_back(take_game_bytes(rest));
  return import;
}

Edit edit_from(const json::value& request) {
  if (request.at("schema") != migrations().size()) throw StoreError{other_version};
  const auto number = [&](const char* key) { return request.at(key).as_int64(); };
  const json::string& type = request.at("type").as_string();
  if (type == "import_games") return games_from_hex(request.at("games").as_string());
  if (type == "link_rematches")
    return LinkRematches{json::value_to<decltype(LinkRematches::links)>(request.at("links"))};
  if (type == "flush") return Flush{};
  if (type == "delete_game")
    return DeleteGame{json::value_to<std::string>(request.at("game")), number("before")};
  if (type == "revoke_token") return RevokeToken{number("player"), records::Millis{number("now")}};
  if (type == "blank_seats") {
    return BlankSeats{request.at("red").as_bool() ? Side::red : Side::blue,
                      json::value_to<std::vector<std::int64_t>>(request.at("entries"))};
  }
  if (type == "blank_player") return BlankPlayer{number("player")};
  if (type == "empty_log") return EmptyLog{};
  throw StoreError{"battisid knows no request " + excerpt(type)};
}

}  // namespace

std::string edit_request(const Edit& edit) {
  json::object request = edit_object(edit);
  request["schema"] = migrations().size();
  return json::serialize(request);
}

AnsweredEdit answer_edit(Database& database, std::string_view request) {
  try {
    const EditResult result = apply_edit(database, edit_from(json::parse(request)), Writer::daemon);
    return {json::serialize(json::object{{"added", result.counts.added},
                                         {"updated", result.counts.updated},
                                         {"known", result.counts.known},
                                         {"ids", json::value_from(result.ids)},
                                         {"was_kept_waiting", result.was_kept_waiting}}),
            result.deleted};
  } catch (const std::exception& error) {
    const auto* of_store = dynamic_cast<const StoreError*>(&error);
    return {
        json::serialize(json::object{{"error", printable(error.what())},
                                     {"is_damage", of_store != nullptr && of_store->is_damage()}})};
  }
}

EditResult edit_result(std::string_view reply) {
  const json::value result = json::parse(reply);
  if (const json::value* error = result.as_object().if_contains("error")) {
    const auto message = json::value_to<std::string>(*error);
    throw result.at("is_damage").as_bool() ? damage(message) : StoreError{message};
  }
  return {{result.at("added").as_int64(), result.at("updated").as_int64(),
           result.at("known").as_int64()},
          json::value_to<std::vector<records::GameId>>(result.at("ids")),
          result.at("was_kept_waiting").as_bool()};
}

}  // namespace battisi::control
