// `battisi review`: what the server's Guru makes of a finished game.
#include <iostream>
#include <thread>

#include "server/terminal/asking.hpp"
#include "server/terminal/commands.hpp"
#include "server/terminal/connect.hpp"
#include "server/terminal/json_output.hpp"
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

void print_turn_json(std::size_t index, const Turn& turn, const ReviewedTurn& reviewed) {
  boost::json::object line{{"turn", index + 1},
                           {"side", name_of(turn.side)},
                           {"path", path_json(turn.path)},
                           {"score", reviewed.score}};
  if (reviewed.mistake) {
    line["mistake"] = name_of(*reviewed.mistake);
    line["beads"] = reviewed.beads.value_or(0);
    line["better"] = path_json(reviewed.better.value_or(Path{}));
  }
  print_json(line);
}

int run_review(const ReviewOptions& options) {
  if (!options.game) throw flags::UsageError{"name the game, by its id"};
  client::BlockingClient client = connect_as_guest(options.server);
  const GameState state = granted(client, request::Sync{*options.game});
  if (!state.result) throw std::runtime_error{"only a finished game can be reviewed"};
  std::vector<Turn> turns;
  const HistoryPage history = all_granted(client, request::History{state.game});
  for (const TimedTurn& timed : history.turns) turns.push_back(timed.turn);
  if (!options.json) std::cout << pairing_text(state.game, state.players) << '\n';

  ReviewReader reader{client, state.game, turns.size()};
  bool has_marks = false;
  for (std::size_t shown = 0; !reader.is_done() && std::cout.flush();) {
    if (const auto error = reader.read_on()) throw std::runtime_error{error->message};
    for (; shown < reader.turns().size(); ++shown) {
      const ReviewedTurn& reviewed = reader.turns()[shown];
      if (options.json) {
        print_turn_json(shown, turns[shown], reviewed);
      } else if (reviewed.mistake) {
        std::cout << "  " << mark_text(shown, turns[shown], reviewed) << '\n';
      }
      has_marks = has_marks || reviewed.mistake;
    }
    std::this_thread::sleep_for(review_poll);
  }
  if (!options.json && !has_marks) std::cout << "  " << no_marks_text << '\n';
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
