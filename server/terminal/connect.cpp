#include "server/terminal/connect.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <iostream>

#include "battisi/client/discovery.hpp"
#include "battisi/protocol/join_code.hpp"
#include "battisi/protocol/player_name.hpp"
#include "server/os/environment.hpp"
#include "server/records/game_id.hpp"
#include "server/terminal/line_reader.hpp"

namespace battisi::terminal {
namespace {

using client::BlockingClient;
using protocol::ErrorCode;

// A server to try, and what to add to the message if it is not there.
struct Target {
  client::Options options;
  std::string if_unreachable;
  bool is_guest = false;
};

const client::FoundServer& choose_server(const std::vector<client::FoundServer>& servers) {
  if (servers.size() == 1) return servers.front();
  for (std::size_t index = 0; index < servers.size(); ++index) {
    std::cerr << "  " << index + 1 << ". " << printable(servers[index].name) << "  "
              << address_text(servers[index].addresses.front()) << '\n';
  }
  while (const auto answer = ask_line("Which server? Type its number:")) {
    if (const auto number = parse_integer(*answer, 1, std::ssize(servers)))
      return servers[static_cast<std::size_t>(*number - 1)];
    if (!input_is_terminal()) break;
  }
  throw std::runtime_error{"there are several servers: give the address of one"};
}

Target locate(const ServerChoice& choice) {
  Target target{{.pin = choice.pin}};
  if (choice.visitor == Visitor::program) target.options.bot = true;
  if (choice.server) {
    target.options.addresses = {choice.server->address};
    if (!choice.pin) target.options.pin = choice.server->pin;
  } else if (const auto found = client::discover(target.options.timing.browse);
             found && !found->empty()) {
    const client::FoundServer& server = choose_server(*found);
    target.options.addresses = server.addresses;
    target.options.server_id = server.id;
  } else {
    target.options.addresses = {{"127.0.0.1"}};
    target.if_unreachable =
        (found ? "no server was found on this network" : found.error().message) +
        ", and none runs on this machine: give its HOST[:PORT] or join code";
  }
  return target;
}

// An advert names the server; a typed address is all there is to go by until the welcome.
std::vector<Visit> visits_to(const client::Options& options) {
  std::vector<Visit> visits =
      read_visits(visits_file(options.bot ? Visitor::program : Visitor::person));
  std::optional<std::string> id = options.server_id;
  const auto same =
      std::ranges::find(visits, address_text(options.addresses.front()), &Visit::address);
  if (!id && same != visits.end()) id = same->server_id;
  std::erase_if(visits, [&](const Visit& visit) { return visit.server_id != id; });
  return visits;
}

// Makes `options` those of a remembered player, if there is one.
bool recall_player(client::Options& options, const std::optional<std::string>& name) {
  for (const Visit& visit : visits_to(options)) {
    if (visit.token.empty() || visit.name != name.value_or(visit.name)) continue;
    options.name = visit.name;
    options.token = visit.token;
    mark_in_use(visit.token);
    return true;
  }
  return false;
}

std::string ask_pin() {
  while (const auto pin = ask_line("PIN:")) {
    if (protocol::is_pin(*pin)) return *pin;
    if (!input_is_terminal()) break;
    std::cerr << "A PIN is 4 digits.\n";
  }
  throw std::runtime_error{"this server needs its PIN of 4 digits: give --pin"};
}

std::string refusal_text(const protocol::Error& error) {
  std::string text = printable(error.message);
  if (error.tries_left) text += fmt::format(" (tries left: {})", *error.tries_left);
  if (error.retry) {
    const auto minutes = std::chrono::ceil<std::chrono::minutes>(*error.retry).count();
    text += fmt::format(" (try again in {} min)", minutes);
  }
  return text;
}

// For a guest who is turned away. It takes the place of no other program of this user's.
std::optional<BlockingClient> borrow_player(const client::Options& guest, std::string& refusal) {
  using namespace std::chrono_literals;
  // It gives up before its first retry, since `play` may have begun while the link was down.
  const client::Timing no_return{.first_retry = 1h, .give_up = 5s};
  bool is_any_in_use = false;
  for (const Visit& visit : visits_to(guest)) {
    if (visit.token.empty()) continue;
    if (!reserve_if_unused(visit.token)) {
      is_any_in_use = true;
      continue;
    }
    std::optional<BlockingClient> client;
    try {
      client.emplace(client::Options{.addresses = guest.addresses,
                                     .server_id = guest.server_id,
                                     .token = visit.token,
                                     .timing = no_return,
                                     .says_ready = true});  // So no board starts for it.
    } catch (const client::ConnectError&) {
      client.reset();  // The server has forgotten or banned this one.
    }
    mark_in_use(visit.token);
    if (client) return client;
  }
  if (is_any_in_use) refusal += ", and your player is in use in another terminal";
  return std::nullopt;
}

// Leaves in `target` the PIN that worked. The server's lockout bounds the loop.
BlockingClient enter(Target& target) {
  client::Options& options = target.options;
  const std::vector<Visit> visits = visits_to(options);
  const bool pin_was_given = options.pin.has_value();
  if (!pin_was_given && !visits.empty() && !visits.front().pin.empty())
    options.pin = visits.front().pin;
  for (;;) {
    try {
      return BlockingClient{options};
    } catch (const client::ConnectError& failure) {
      if (!failure.refusal && target.if_unreachable.empty()) throw;
      if (!failure.refusal) throw std::runtime_error{target.if_unreachable};
      const bool is_wrong = failure.refusal->code == ErrorCode::wrong_pin;
      std::string refusal = refusal_text(*failure.refusal);
      if (target.is_guest && !(is_wrong && pin_was_given)) {
        if (auto client = borrow_player(options, refusal)) {
          // Or trying it each time would get this address locked out.
          if (is_wrong) forget_pin(visits_file(), client->connection().welcome.server.id);
          return *std::move(client);
        }
      }
      const bool may_ask = failure.refusal->code == ErrorCode::pin_required ||
                           (is_wrong && (!pin_was_given || input_is_terminal()));
      if (!may_ask) throw std::runtime_error{refusal};
      if (is_wrong) std::cerr << refusal << '\n';
      options.pin = ask_pin();
    }
  }
}

void remember(const client::Connected& connection, const std::string& pin, bool as_player,
              Visitor visitor = Visitor::person) {
  const protocol::Welcome& welcome = connection.welcome;
  Visit visit{welcome.server.id, address_text(connection.address), pin};
  if (as_player) {
    visit.name = welcome.player.name;
    visit.token = welcome.token;
  }
  try {
    record_visit(visits_file(visitor), visit);
    if (as_player) mark_in_use(visit.token);
  } catch (const std::system_error& error) {
    std::cerr << "battisi: cannot remember this server: " << printable(error.what()) << '\n';
  }
}

std::string login_name() {
  const auto name = protocol::checked_name(os::environment("USER"));
  return name ? *name : "Player";
}

// Under the login name alone, a guest would make the player of that name ambiguous.
std::string guest_name() {
  const auto name = protocol::checked_name(login_name() + " (guest)");
  return name ? *name : "Guest";
}

Expected<std::string> parse_pin(std::string_view text) {
  if (protocol::is_pin(text)) return std::string{text};
  return Problem{"a PIN is 4 digits"};
}

}  // namespace

flags::Option server_option(const std::string& name, ServerChoice& choice) {
  return {name, name.starts_with('-') ? "SERVER" : "",
          "HOST[:PORT], a join code or a browser address",
          flags::parsed(choice.server, client::parse_destination)};
}

flags::Option server_or_game_option(ServerChoice& choice, std::optional<protocol::GameId>& game) {
  flags::Option option = server_option("SERVER", choice);
  option.set = [as_server = option.set, as_game = flags::text(game)](std::string_view text) {
    // In upper case only, which tells it from a host's name.
    return records::parse_game_id(text) == text ? as_game(text) : as_server(text);
  };
  return option;
}

flags::Option pin_option(ServerChoice& choice) {
  return {"--pin", "NNNN", "The server's PIN (default: the remembered one, or ask)",
          flags::parsed(choice.pin, parse_pin)};
}

flags::Option name_option(std::optional<std::string>& name) {
  return {"--name", "NAME", "Who plays (default: whoever last played there, or your login)",
          flags::parsed(name, protocol::checked_name)};
}

BlockingClient connect_with_code(const ServerChoice& choice, const std::string& code) {
  Target target = locate(choice);
  target.options.code = code;
  BlockingClient client = enter(target);
  const protocol::Welcome welcome = client.connection().welcome;
  client::Options known{.addresses = target.options.addresses, .server_id = welcome.server.id};
  if (recall_player(known, welcome.player.name) && known.token != welcome.token) {
    std::cerr << "battisi: this takes the place of a remembered player of the same name. If that "
                 "was another one, an organiser can merge the two.\n";
  }
  remember(client.connection(), "", true);
  return client;
}

BlockingClient connect_as_player(const ServerChoice& choice,
                                 const std::optional<std::string>& name) {
  Target target = locate(choice);
  target.options.name = name.value_or(login_name());
  recall_player(target.options, name);
  BlockingClient client = enter(target);
  const client::Connected first = client.connection();
  const bool is_newcomer = first.welcome.token != target.options.token;

  if (is_newcomer && target.options.token) {
    std::cerr << "battisi: this server no longer knows the remembered player, who may have moved "
                 "to another device, so you are a new one. Their card brings the old one back.\n";
  }

  // The welcome may show a server that is known under another address.
  client::Options known = target.options;
  known.server_id = first.welcome.server.id;
  if (is_newcomer && recall_player(known, name) && known.token != target.options.token) {
    known.server_id = target.options.server_id;
    client = BlockingClient{known};
  }
  remember(client.connection(), is_newcomer ? target.options.pin.value_or("") : "", true,
           choice.visitor);
  return client;
}

BlockingClient connect_as_guest(const ServerChoice& choice, std::optional<client::Millis> give_up) {
  Target target = locate(choice);
  target.is_guest = true;
  target.options.name = guest_name();
  target.options.timing.give_up = give_up;
  BlockingClient client = enter(target);
  const client::Connected connection = client.connection();
  if (is_guest(connection.welcome.player))
    remember(connection, target.options.pin.value_or(""), false);
  return client;
}

bool is_guest(const protocol::Player& player) { return player.name == guest_name(); }

void remember_player(const client::Connected& connection, Visitor visitor) {
  remember(connection, "", true, visitor);
}

}  // namespace battisi::terminal
