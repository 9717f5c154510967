// `battisi players`, `battisi recovery` and `battisi card`.
#include <boost/asio/io_context.hpp>
#include <iostream>

#include "battisi/client/client.hpp"
#include "server/terminal/asking.hpp"
#include "server/terminal/commands.hpp"
#include "server/terminal/connect.hpp"
#include "server/terminal/json_output.hpp"
#include "server/terminal/wording.hpp"

namespace battisi::terminal {
namespace {

using namespace protocol;

struct PlayersOptions {
  ServerChoice server;
  std::optional<std::string> part_of_name;
  bool all = false;
  bool json = false;
};

struct RecoveryOptions {
  ServerChoice server;
  std::optional<std::string> name;
  std::optional<bool> revoke;
};

struct CardOptions {
  ServerChoice server;
  std::optional<std::string> name;
  std::optional<bool> is_new;
};

void print_person(const Person& person, bool as_json) {
  if (!as_json) {
    std::cout << person_line(person) << '\n';
    return;
  }
  boost::json::object line{{"id", printable(person.id)},
                           {"name", printable(person.name)},
                           {"connected", person.connected},
                           {"playing", person.playing},
                           {"bot", person.bot},
                           {"organiser", person.organiser.has_value()}};
  if (person.rating) {
    line["rating"] = *person.rating;
    line["provisional"] = person.provisional.has_value();
  }
  print_json(line);
}

int run_players(const PlayersOptions& options) {
  client::BlockingClient client = connect_as_guest(options.server);
  const Player own = client.connection().welcome.player;
  bool has_any = false;
  const auto print = [&](const PlayersPage& page) {
    for (const Person& person : page.players) {
      if (person.id == own.id && is_guest(own)) continue;
      print_person(person, options.json);
      has_any = true;
    }
  };
  const request::Players asked{.name = options.part_of_name, .online = !options.all};
  for_each_page(client, asked, print);
  if (!has_any && !options.json) std::cerr << "Nobody was found.\n";
  return 0;
}

// The old token is void once the client has answered the ping that follows the reply. A Client's
// handler has stored the new one by then, which a BlockingClient's caller could not promise.
RecoveryCode make_code(client::Connected& connection, const request::Recovery& asked) {
  boost::asio::io_context io{1};
  client::ClubReply reply;
  client::Client client{io.get_executor(),
                        {.addresses = {connection.address}, .token = connection.welcome.token},
                        {}};
  client.send_club(asked, [&](const client::ClubReply& answer) {
    reply = answer;
    if (const auto* made = std::get_if<RecoveryCode>(&answer); made != nullptr && made->token) {
      connection.welcome.token = *made->token;
      remember_player(connection);
    }
    // The reply to this comes after that ping, so the other devices are shut out by then.
    client.send(Ping{}, [&](const MessageBody& /*pong*/) { client.close(); });
  });
  io.run();
  if (const auto* error = std::get_if<Error>(&reply)) throw std::runtime_error{error->message};
  return std::get<RecoveryCode>(reply);
}

int run_recovery(const RecoveryOptions& options) {
  client::Connected connection = connect_as_player(options.server, options.name).connection();
  const RecoveryCode made = make_code(connection, {options.revoke});
  std::cout << code_text(made.code, connection.welcome.player.name);
  if (made.token) std::cout << "Every other device is shut out.\n";
  return 0;
}

int run_card(const CardOptions& options) {
  client::BlockingClient client = connect_as_player(options.server, options.name);
  const auto own = granted<OwnCard>(client, request::Card{options.is_new});
  std::cout << card_text(own.card, client.connection().welcome.player.name);
  return 0;
}

}  // namespace

flags::Command players_command() {
  const auto options = std::make_shared<PlayersOptions>();
  return {.name = "players",
          .help = "List who is on the server",
          .options = {server_option("SERVER", options->server),
                      pin_option(options->server),
                      {"--all", "", "Also those who are away", flags::turn_on(options->all)},
                      {"--find", "TEXT", "Only those with this in their name",
                       flags::text(options->part_of_name)},
                      flags::json_option(options->json)},
          .run = [options] { return run_players(*options); }};
}

flags::Command recovery_command() {
  const auto options = std::make_shared<RecoveryOptions>();
  return {.name = "recovery",
          .help = "Print a code that brings your player to another device",
          .options = {server_option("SERVER", options->server),
                      pin_option(options->server),
                      name_option(options->name),
                      {"--revoke", "", "Also shut out every other device that has the player",
                       flags::turn_on(options->revoke)}},
          .run = [options] { return run_recovery(*options); }};
}

flags::Command card_command() {
  const auto options = std::make_shared<CardOptions>();
  return {.name = "card",
          .help = "Print your card, which lets you in on any device",
          .options = {server_option("SERVER", options->server),
                      pin_option(options->server),
                      name_option(options->name),
                      {"--new", "", "Replace it", flags::turn_on(options->is_new)}},
          .run = [options] { return run_card(*options); }};
}

}  // namespace battisi::terminal
