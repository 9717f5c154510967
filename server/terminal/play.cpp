// `battisi play`: a game in the terminal.
#include <iostream>
#include <memory>

#include "battisi/engine/notation.hpp"
#include "battisi/protocol/player_name.hpp"
#include "server/flags/game_terms.hpp"
#include "server/report/event_text.hpp"
#include "server/terminal/asking.hpp"
#include "server/terminal/commands.hpp"
#include "server/terminal/connect.hpp"
#include "server/terminal/play_session.hpp"
#include "server/terminal/seating.hpp"

namespace battisi::terminal {
namespace {

using namespace protocol;

struct PlayOptions {
  ServerChoice server;
  std::optional<std::string> name;
  std::optional<std::string> code;
  std::optional<std::string> event;
  GameChoice choice;
  bool guru = false;
  bool self = false;
  bool unlisted = false;
};

GameChoice wish_of(const PlayOptions& options) {
  GameChoice choice = options.choice;
  request::Create& game = choice.game;
  game = flags::with_stall_settled(game);
  const bool guru = options.guru || game.level;
  if (guru && options.self) throw flags::UsageError{"--self leaves no seat for the Guru"};
  const bool describes_a_game = guru || options.self || options.unlisted || game.patient ||
                                game.side || choice.challenge || game.strict || game.rated ||
                                game.turn_limit || game.nodes || game.rules || game.clock ||
                                game.position;
  if (choice.join && describes_a_game) {
    throw flags::UsageError{
        "--join takes a game as it is, so it goes with no option for a new one"};
  }
  if (options.event && (describes_a_game || choice.join || game.no_show))
    throw flags::UsageError{"--event has games of its own, so it goes with no option for another"};
  if (choice.challenge && (guru || options.self))
    throw flags::UsageError{"--challenge leaves no seat for the Guru or yourself"};
  if (options.code && options.name)
    throw flags::UsageError{"--code says who plays, so leave out --name"};
  game.opponent = guru ? Opponent::guru : (options.self ? Opponent::self : Opponent::open);
  if (game.level) game.level = lower_case(*game.level);
  if (options.unlisted) game.listed = false;
  return choice;
}

int run_play(const PlayOptions& options) {
  const GameChoice choice = wish_of(options);
  client::BlockingClient client = options.code ? connect_with_code(options.server, *options.code)
                                               : connect_as_player(options.server, options.name);
  const Welcome welcome = client.connection().welcome;
  std::cout << "Connected to " << printable(welcome.server.name) << " as "
            << printable(welcome.player.name) << ".\n";
  const auto [words, finished_event] =
      options.event
          ? play_event(client, granted<Entry>(client, request::EnterEvent{*options.event}))
          : play_game(client, take_seat(client, choice));
  if (!words.empty()) std::cout << words << '\n';
  if (finished_event) {
    std::cout << final_rank_text(ask_for_report(client, *finished_event),
                                 client.connection().welcome.player.id);
  }
  return 0;
}

}  // namespace

flags::Command play_command() {
  const auto options = std::make_shared<PlayOptions>();
  request::Create& game = options->choice.game;
  return {.name = "play",
          .help = "Play anyone on the server, the Guru, or both seats",
          .options = flags::with_terms_options(
              game, {server_option("SERVER", options->server),
                     pin_option(options->server),
                     name_option(options->name),
                     {"--code", "CODE", "Become the player whose card or recovery code this is",
                      flags::text(options->code)},
                     {"--challenge", "PLAYER", "Invite this player, by id or name",
                      flags::text(options->choice.challenge)},
                     {"--guru", "", "Play the Guru", flags::turn_on(options->guru)},
                     {"--level", "L", "Play the Guru at this level, such as easy, medium or hard",
                      flags::text(game.level)},
                     {"--self", "", "Take both seats", flags::turn_on(options->self)},
                     {"--join", "GAME", "Sit down at this game", flags::text(options->choice.join)},
                     {"--event", "EVENT", "Enter this event, by id or name, and play all its games",
                      flags::text(options->event)},
                     {"--new", "", "Do not offer to go on with unfinished games",
                      flags::turn_on(options->choice.fresh)},
                     {"--side", "S", either_of(all_names<SideChoice>), flags::word(game.side)},
                     {"--position", "P", "Start here instead of at the opening",
                      flags::parsed(game.position, parse_position)},
                     {"--unlisted", "", "Keep the game out of other players' lists",
                      flags::turn_on(options->unlisted)},
                     {"--think-ms", "N", "Lower the Guru's thinking time",
                      flags::number(game.think, 0, TimeControl::longest.count())},
                     {"--pace-ms", "N", "The least time before each of the Guru's hops",
                      flags::number(game.pace, 0, longest_pace.count())},
                     {"--seed", "N", "Fixes the Guru's noise and the toss",
                      flags::number(game.seed, 0, std::numeric_limits<std::int64_t>::max())}}),
          .run = [options] { return run_play(*options); }};
}

}  // namespace battisi::terminal
