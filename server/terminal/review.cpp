// `battisi review`: what the server's Guru makes of a finished game.
#include <iostream>
#include <thread>

#include "server/terminal/asking.hpp"
#include "server/terminal/commands.hpp"
#include "server/terminal/connect.hpp"
#include "server/terminal/json_output.hpp"
#include "server/terminal/progress.hpp"
#include "server/terminal/review_reader.hpp"
#include "server/terminal/wording.hpp"

namespace battisi::terminal {
namespace {

using namespace protocol;

constexpr Millis review_poll{20};

struct ReviewOptions {
  ServerChoice server;
  std::optional<GameId> game;
  bool json = false;
};

int run_review(const ReviewOptions& options) {
  if (!options.game) throw flags::UsageError{"name the game, by its id"};
  client::BlockingClient client = connect_as_guest(options.server);
  const GameState state = granted(client, request::Sync{*options.game});
  if (!state.result) throw std::runtime_error{"only a finished game can be reviewed"};
  const HistoryPage history = all_granted(client, request::History{state.game});
  std::vector<Turn> turns;
  turns.reserve(history.turns.size());
  for (const TimedTurn& timed : history.turns) turns.push_back(timed.turn);
  if (!options.json) std::cout << pairing_text(state.game, state.players) << '\n';

  ReviewReader reader{client, state.game, std::move(turns)};
  const ReviewedGame& review = reader.review();
  Progress progress{"Reviewing"};
  for (; !reader.is_done() && std::cout.flush(); std::this_thread::sleep_for(review_poll)) {
    if (const auto error = reader.read_on()) throw std::runtime_error{error->message};
    progress.update(static_cast<double>(review.turns.size()) /
                    static_cast<double>(review.played.size() + 1));
  }
  progress.clear();
  if (!options.json) std::cout << review_text(review);
  for (std::size_t index = 0; options.json && index < review.turns.size(); ++index)
    print_json(turn_json(review, index));
  return 0;
}

}  // namespace

flags::Command review_command() {
  const auto options = std::make_shared<ReviewOptions>();
  return {
      .name = "review",
      .help = "Have the server's Guru review a finished game",
      .options = {server_or_game_option(options->server, options->game),
                  {"GAME", "", "Its id", flags::text(options->game)},
                  pin_option(options->server),
                  flags::json_option(options->json, "Print every turn, as one JSON object a line")},
      .run = [options] { return run_review(*options); }};
}

}  // namespace battisi::terminal
