// `battisi players` and `battisi recovery`.
#include <iostream>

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
  for_each_page<PlayersPage>(client, asked, &request::Players::cursor, print);
  if (!has_any && !options.json) std::cerr << "Nobody was found.\n";
  return 0;
}

int run_recovery(const RecoveryOptions& options) {
  client::BlockingClient client = connect_as_player(options.server, options.name);
  const auto made = granted<RecoveryCode>(client, request::Recovery{options.revoke});
  client::Connected connection = client.connection();
  connection.welcome.token = made.token.value_or(connection.welcome.token);
  remember_player(connection);
  std::cout << code_text(made.code, connection.welcome.player.name);
  if (made.token) std::cout << "Every other device is shut out.\n";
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

}  // namespace battisi::terminal
