// `battisi watch`: follows a game to its end.
#include <iostream>
#include <memory>

#include "battisi/protocol/codec.hpp"
#include "server/terminal/asking.hpp"
#include "server/terminal/commands.hpp"
#include "server/terminal/connect.hpp"
#include "server/terminal/line_reader.hpp"
#include "server/terminal/screen.hpp"
#include "server/terminal/wording.hpp"

namespace battisi::terminal {
namespace {

using namespace protocol;
using client::BlockingClient;

struct WatchOptions {
  ServerChoice server;
  std::optional<GameId> game;
  bool json = false;
};

GameId choose_watched(const std::vector<Listing>& games) {
  if (games.size() == 1 || !input_is_terminal()) return games.front().game;
  for (std::size_t index = 0; index < games.size(); ++index)
    std::cerr << "  " << index + 1 << ". " << pairing_text(games[index].game, games[index].players)
              << '\n';
  while (const auto answer = ask_line("Which game? [1]")) {
    if (const auto number = parse_integer(answer->empty() ? "1" : *answer, 1, std::ssize(games)))
      return games[static_cast<std::size_t>(*number - 1)].game;
  }
  throw std::runtime_error{"no game was chosen"};
}

std::vector<Listing> games_in_play(BlockingClient& client) {
  return granted<GamesPage>(client, request::List{.status = Status::playing, .follow = true}).games;
}

GameId find_game(BlockingClient& client) {
  if (const auto games = games_in_play(client); !games.empty()) return choose_watched(games);
  std::cerr << "No game is being played. Waiting for one to start.\n";
  for (;;) {
    const client::Event event = client.next();
    const auto* listing = std::get_if<Listing>(&event);
    if (listing != nullptr && listing->status == Status::playing) return listing->game;
    if (listing != nullptr) continue;
    // One may have started while the link was down.
    if (const auto games = games_in_play(client); !games.empty()) return games.front().game;
  }
}

// The game, if the event changed it. Throws if it can be followed no longer.
std::optional<client::GameCopy> change_in(const client::Event& event, const GameId& game) {
  if (const auto* closed = std::get_if<client::Closed>(&event))
    throw std::runtime_error{closed->reason};
  if (const auto* gone = std::get_if<client::GameGone>(&event); gone && gone->game == game)
    throw std::runtime_error{"the game is gone: " + gone->reason};
  // A remembered player hears of their own games too, and may be watching one.
  const auto* changed = std::get_if<client::GameChanged>(&event);
  if (changed == nullptr || changed->game.state.game != game) return std::nullopt;
  client::GameCopy copy = changed->game;
  copy.state.you.reset();
  return copy;
}

void print_states(BlockingClient& client, const GameId& id) {
  for (bool over = false; !over && std::cout;) {
    if (const auto game = change_in(client.next(), id)) {
      std::cout << encoded(Message{game->state}) << '\n' << std::flush;
      over = game->state.result.has_value();
    }
  }
}

void show_game(BlockingClient& client, const GameId& id) {
  Screen screen{false};
  while (!screen.game() || !screen.game()->state.result) {
    if (const auto event = client.next(Screen::tick)) {
      if (const auto game = change_in(*event, id)) screen.show(*game);
      if (const auto* lost = std::get_if<client::Disconnected>(&*event))
        screen.say("The connection is lost (" + lost->reason + "). Trying to return.");
      if (std::holds_alternative<client::Connected>(*event) && screen.game())
        screen.say("Connected again.");
    }
    screen.draw();
  }
}

int run_watch(const WatchOptions& options) {
  BlockingClient client = connect_as_guest(options.server, std::nullopt);
  const GameState watched =
      granted(client, request::Watch{options.game ? *options.game : find_game(client)});
  client.send(request::List{.follow = false});
  (options.json ? print_states : show_game)(client, watched.game);
  return 0;
}

}  // namespace

flags::Command watch_command() {
  const auto options = std::make_shared<WatchOptions>();
  return {
      .name = "watch",
      .help = "Follow a game to its end",
      .options = {server_or_game_option(options->server, options->game),
                  {"GAME", "", "Its id (default: one that is being played, or the next to start)",
                   flags::text(options->game)},
                  pin_option(options->server),
                  flags::json_option(options->json, "Print each state as one JSON object a line")},
      .run = [options] { return run_watch(*options); }};
}

}  // namespace battisi::terminal
