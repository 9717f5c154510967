#include "server/terminal/seating.hpp"

#include <iostream>

#include "battisi/engine/text.hpp"
#include "server/report/phrases.hpp"
#include "server/terminal/asking.hpp"
#include "server/terminal/current_game.hpp"
#include "server/terminal/line_reader.hpp"
#include "server/terminal/wording.hpp"

namespace battisi::terminal {
namespace {

using namespace protocol;
using client::BlockingClient;

GameState seated(BlockingClient& client, request::Body request) {
  auto reply = client.ask(std::move(request));
  if (reply) return *std::move(reply);
  const bool too_many = reply.error().code == ErrorCode::too_many_games;
  throw std::runtime_error{reply.error().message +
                           (too_many ? "; go on with one and resign it" : "")};
}

std::optional<TimeControl> control_of(const request::Create& wanted, const Defaults& defaults) {
  if (!wanted.clock) return defaults.clock;
  const auto* control = std::get_if<TimeControl>(&*wanted.clock);
  return control != nullptr ? std::optional{*control} : std::nullopt;
}

struct GameOnOffer {
  GameId game;
  std::string text;
};

std::vector<GameOnOffer> on_offer(const std::vector<GameState>& states) {
  std::vector<GameOnOffer> games;
  games.reserve(states.size());
  for (const GameState& state : states)
    games.push_back(
        {state.game, pairing_text(state.game, state.players) + ", " + report::terms_text(state)});
  return games;
}

// Enter or y takes the first game, and n none.
std::optional<GameId> choose_game(const std::vector<GameOnOffer>& games, std::string_view heading,
                                  const std::string& question) {
  if (games.empty()) return std::nullopt;
  std::cout << heading << '\n';
  for (std::size_t index = 0; index < games.size(); ++index)
    std::cout << "  " << index + 1 << ". " << games[index].text << '\n';
  for (;;) {
    const auto line = ask_line(question + (games.size() == 1 ? " [Y/n]" : " [number, or n]"));
    const std::string answer = lower_case(line.value_or(""));
    if (line && (answer.empty() || answer == "y" || answer == "yes")) return games.front().game;
    if (answer == "n" || answer == "no") return std::nullopt;
    if (const auto number = parse_integer(answer, 1, std::ssize(games)))
      return games[static_cast<std::size_t>(*number - 1)].game;
    if (!line || !input_is_terminal())
      throw std::runtime_error{
          "expected y, n or a game's number; --new or --join skips the question"};
  }
}

std::vector<GameState> unfinished_games(BlockingClient& client) {
  std::vector<GameState> games;
  const Welcome welcome = client.connection().welcome;
  for (const GameId& id : welcome.games) {
    if (auto state = client.ask(request::Sync{id}); state && !state->result)
      games.push_back(*state);
  }
  return games;
}

std::vector<GameOnOffer> open_challenges(BlockingClient& client) {
  std::ignore = client.ask<Pong>(Ping{});  // Those that follow the welcome have come by then.
  std::vector<GameOnOffer> games;
  while (const auto news = client.next_news(Millis{0})) {
    if (const auto* challenge = std::get_if<Challenged>(&*news)) {
      games.push_back({challenge->game, printable(challenge->game) + "  " +
                                            report::player_text(challenge->from) + ", " +
                                            report::terms_text(*challenge)});
    } else if (const auto* closed = std::get_if<ChallengeClosed>(&*news)) {
      std::erase_if(games, [&](const GameOnOffer& each) { return each.game == closed->game; });
    } else if (const auto* entry = std::get_if<Entry>(&*news)) {
      std::cout << entry_text(*entry) << '\n';
    } else if (const std::string text = news_text(*news); !text.empty()) {
      std::cout << text << '\n';
    }
  }
  return games;
}

// The newest page of them, oldest first, where the creator is there to play.
std::vector<GameState> open_games(BlockingClient& client) {
  std::vector<GameState> games;
  const auto page = client.ask<GamesPage>(request::List{.status = Status::waiting});
  if (!page) return games;
  for (const Listing& listing : page->games) {
    const auto state = client.ask(request::Sync{listing.game});
    if (!state || state->you || state->status != Status::waiting) continue;
    const auto& host = state->players.red ? state->players.red : state->players.blue;
    if (host && host->connected) games.insert(games.begin(), *state);
  }
  return games;
}

bool fits(const GameState& state, const request::Create& wanted, const Defaults& defaults) {
  Rules usual = defaults.rules.applied_to({});
  if (wanted.rated && defaults.contest_stall) usual.stall = *defaults.contest_stall;
  const Rules rules = wanted.rules.value_or(RuleChoices{}).applied_to(usual);
  const bool side_is_taken = (wanted.side == SideChoice::red && state.players.red) ||
                             (wanted.side == SideChoice::blue && state.players.blue);
  const auto clock = control_of(wanted, defaults);
  const bool clock_fits = state.clock ? clock == state.clock->control : !clock;
  const auto strict = wanted.rated ? wanted.rated : wanted.strict;
  return state.rules == rules && clock_fits && state.patient == wanted.patient &&
         state.kind.strict == strict && state.kind.rated == wanted.rated &&
         state.kind.turn_limit == wanted.turn_limit && !side_is_taken &&
         state.position == Position::opening(state.position.turn);
}

// Two people who ask for the same terms should meet, not wait side by side.
GameId meet_anyone(BlockingClient& client, const request::Create& wanted) {
  const Defaults defaults = client.connection().welcome.defaults;
  const std::vector<GameState> open = open_games(client);
  for (const GameState& game : open) {
    if (fits(game, wanted, defaults) && client.ask(request::Join{game.game})) return game.game;
  }
  if (wanted.rules || wanted.clock || wanted.side || wanted.think || wanted.pace || wanted.seed ||
      wanted.strict || wanted.rated || wanted.turn_limit || wanted.nodes)
    return seated(client, wanted).game;
  const auto chosen = input_is_terminal()
                          ? choose_game(on_offer(open), "Waiting for an opponent:", "Join?")
                          : std::nullopt;
  return seated(client, request::Join{chosen, wanted.patient}).game;
}

GameId sit_down(BlockingClient& client, const GameId& game) {
  const GameState state = seated(client, request::Join{game});
  if (state.pause == Pause::agreed && !state.paused_by_organiser && is_solitary(state))
    seated(client, request::Resume{game});
  return state.game;
}

}  // namespace

GameId take_seat(BlockingClient& client, const GameChoice& choice) {
  if (choice.join) return sit_down(client, *choice.join);
  if (choice.challenge)
    return granted(client, request::Challenge{*choice.challenge, choice.game}).game;
  if (!choice.fresh) {
    if (const auto game =
            choose_game(on_offer(unfinished_games(client)), "Unfinished:", "Go on with it?"))
      return sit_down(client, *game);
  }
  // A script's lines were not written for this question.
  if (!choice.fresh && input_is_terminal()) {
    if (const auto game = choose_game(open_challenges(client), "Challenges to you:", "Accept?"))
      return sit_down(client, *game);
  }
  const request::Create& game = choice.game;
  if (game.opponent == Opponent::open && !game.position && game.listed != false)
    return meet_anyone(client, game);
  return seated(client, game).game;
}

}  // namespace battisi::terminal
