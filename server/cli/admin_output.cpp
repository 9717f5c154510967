#include "server/cli/admin_output.hpp"

#include <fmt/core.h>

#include <boost/json/parse.hpp>
#include <iostream>

#include "battisi/engine/text.hpp"
#include "battisi/protocol/codec.hpp"
#include "server/records/calendar.hpp"
#include "server/report/phrases.hpp"
#include "server/terminal/json_output.hpp"
#include "server/terminal/wording.hpp"

namespace battisi::cli {
namespace {

using report::player_text;

std::string listing_line(const protocol::Listing& listing) {
  return fmt::format(
      "{:<8} {}, {}", name_of(listing.status),
      terminal::pairing_text(listing.game, listing.players),
      report::terms_text(listing.rules, listing.clock, listing.patient.has_value(), listing.kind));
}

bool is_about_board(const protocol::LogEntry& entry) {
  return entry.action == "event_result" || entry.action == "event_reopen";
}

std::string detail_text(const protocol::LogEntry& entry) {
  std::string detail = printable(entry.detail.value());
  if (entry.action == "event_next") return "round " + detail;
  if (entry.action == "event_start") return "board " + detail;
  if (entry.action == "restore") return "to entry " + detail;
  if (!is_about_board(entry)) return detail;
  // Such as "2.3.1 red".
  if (const auto space = detail.find(' '); space != detail.npos) detail.insert(space, ":");
  for (const auto* next_part : {", board ", ", game "}) {
    if (const auto dot = detail.find('.'); dot != detail.npos) detail.replace(dot, 1, next_part);
  }
  return "round " + detail;
}

std::string log_line(const protocol::LogEntry& entry) {
  std::string line = fmt::format(
      "{} {}  {}: {}", records::date_text(entry.time), records::time_text(entry.time).substr(0, 8),
      entry.by ? player_text(*entry.by) : "the operator", printable(entry.action));
  if (entry.event) line += " " + printable(*entry.event);
  // A ruling is known by its game or its board.
  const bool is_ruling = is_about_board(entry) || (entry.game && entry.action != "pair");
  if (entry.player && !is_ruling) line += " " + player_text(*entry.player);
  std::string_view link = entry.player ? " v " : " ";
  if (entry.action == "merge") link = " into ";
  if (entry.action == "rename") link = " from ";
  if (entry.other && !is_ruling) line.append(link).append(player_text(*entry.other));
  if (entry.game) line += " " + printable(*entry.game);
  return entry.detail ? line + " " + detail_text(entry) : line;
}

std::string done_text(const protocol::Done& done, std::string_view words) {
  constexpr std::size_t group_of_key = 4;
  if (done.code && done.player) return terminal::code_text(*done.code, done.player->name);
  if (done.key) {
    return terminal::grouped(*done.key, group_of_key) +
           "\nWhoever enters this key on the web board becomes an organiser. Print it, and keep it "
           "safe.\n"
           "Any earlier key is void.\n";
  }
  const std::string subject = done.player ? player_text(*done.player)
                                          : printable(done.game.value_or(done.event.value_or("")));
  return fmt::format(fmt::runtime(words), subject) + '\n';
}

// The player's fields are beside the rest, as in a line of `players`.
boost::json::object flattened(boost::json::object reply) {
  reply.erase("v");
  reply.erase("type");
  if (const auto* player = reply.if_contains("player")) {
    const boost::json::object fields = player->as_object();
    reply.erase("player");
    reply.insert(fields.begin(), fields.end());
  }
  return reply;
}

protocol::MessageLine decoded_reply(const std::string& reply) {
  auto message = protocol::decode_message_line(reply);
  if (!message) throw std::runtime_error{control::other_version};
  return *std::move(message);
}

}  // namespace

std::optional<protocol::Error> refusal_in(const std::string& reply) {
  const protocol::MessageLine message = decoded_reply(reply);
  const auto* error = message.body.get_if<protocol::Error>();
  return error != nullptr ? std::optional{*error} : std::nullopt;
}

protocol::MessageLine granted_reply(const std::string& reply) {
  protocol::MessageLine message = decoded_reply(reply);
  if (const auto* error = message.body.get_if<protocol::Error>())
    throw std::runtime_error{error->message};
  return message;
}

std::optional<std::int64_t> AdminOutput::print(const std::string& reply, std::string_view done) {
  using namespace protocol;
  const MessageLine message = granted_reply(reply);
  const boost::json::object fields = boost::json::parse(reply).as_object();
  const auto print_item = [&](const char* list, std::size_t index, const std::string& line) {
    has_printed_ = true;
    if (json_) return terminal::print_json(fields.at(list).at(index).as_object());
    std::cout << line << '\n';
  };
  if (const auto* page = message.body.get_if<GamesPage>()) {
    for (std::size_t index = 0; index < page->games.size(); ++index)
      print_item("games", index, listing_line(page->games[index]));
    return page->next;
  }
  if (const auto* page = message.body.get_if<PlayersPage>()) {
    for (std::size_t index = 0; index < page->players.size(); ++index) {
      if (players_shown_.insert(page->players[index].id).second)
        print_item("players", index, terminal::person_line(page->players[index]));
    }
    return page->next;
  }
  if (const auto* page = message.body.get_if<LogPage>()) {
    for (std::size_t index = 0; index < page->entries.size(); ++index)
      print_item("entries", index, log_line(page->entries[index]));
    return page->next;
  }
  if (json_) {
    terminal::print_json(flattened(fields));
  } else if (const auto* door = message.body.get_if<DoorState>()) {
    std::cout << fmt::format("The door is {} to newcomers. PIN: {}\n",
                             door->open ? "open" : "closed", door->pin.value_or("none"));
  } else {
    std::cout << done_text(granted_as<Done>(reply), done);
  }
  return std::nullopt;
}

}  // namespace battisi::cli
