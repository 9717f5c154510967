// What the lines typed during a game mean.
#include <fmt/core.h>

#include <algorithm>

#include "battisi/engine/text.hpp"
#include "server/terminal/play_session.hpp"
#include "server/terminal/typed_move.hpp"
#include "server/terminal/wording.hpp"

namespace battisi::terminal {
namespace {

using namespace protocol;

constexpr auto help_page = words(
    "c4-c5       step; also c4c5, C4 c5 or 17 22", "c6xc4xe4    jump, naming each landing point",
    "end         stop a chain that could go on", "moves       list the legal moves",
    "hint        ask the Guru for a move", "undo        offer to take your turn back",
    "draw        offer a draw", "pause       offer a pause; resume ends it",
    "accept      agree to an offer; or decline", "claim       win against an absent player",
    "abort       call it off, before you move", "resign      give up the game",
    "rematch     play again; review shows your mistakes",
    "guru LEVEL  play the Guru; levels lists them", "players     who is here; also challenge NAME",
    "flip        turn the board over; board redraws it", "quit        leave; a Guru game is kept");

bool is_any_of(std::string_view word, std::initializer_list<std::string_view> choices) {
  return std::ranges::find(choices, word) != choices.end();
}

std::optional<std::string> why_no_move(const GameState& state) {
  switch (state.status) {
    case Status::waiting: return "The game has not begun.";
    case Status::paused: return "The game is paused.";
    case Status::finished: return "The game is over.";
    case Status::playing: break;
  }
  if (plays(state.you, state.position.turn)) return std::nullopt;
  return "It is not your turn: " + side_text(state.position.turn) + " is to move.";
}

}  // namespace

void PlaySession::obey(const std::string& line) {
  if (line.empty()) return;
  if (looks_like_move(line) && screen_.game()) return play(line);
  const std::string lower = lower_case(line);
  const std::string word = lower.substr(0, lower.find_first_of(" \t"));
  const std::string argument{trimmed(line.substr(word.size()))};
  if (obey_locally(word) || obey_about_event(word) || obey_about_people(word, argument)) return;
  if (!screen_.game()) return screen_.say("No game has begun yet. Type standings, help or quit.");
  if (obey_about_guru(word, argument)) return;
  auto request = request_for(word, lower_case(argument));
  if (!request) return;
  // An offer or its answer might mean something else by the time the link is back.
  if (!online_ && !is_any_of(word, {"resign", "end"})) return screen_.say(not_connected);
  if (!online_) screen_.say("That will be sent when the link is back.");
  ask(std::move(*request));
}

void PlaySession::play(const std::string& line) {
  if (const auto reason = why_no_move(game().state)) return screen_.say(*reason);
  auto requests = requests_for_move(line, game());
  if (!requests) return screen_.say(requests.error().message);
  if (!online_) screen_.say("That will be sent when the link is back.");
  for (request::Body& request : *requests) ask(std::move(request));
}

bool PlaySession::obey_locally(const std::string& word) {
  if (is_any_of(word, {"quit", "exit", "q"})) {
    leaving_ = true;
  } else if (is_any_of(word, {"help", "?", "h"})) {
    screen_.show_page({help_page.begin(), help_page.end()});
    if (event_) screen_.say(event_help);
  } else {
    return screen_.game() && show_of_game(word);
  }
  return true;
}

bool PlaySession::show_of_game(const std::string& word) {
  if (is_any_of(word, {"moves", "legal"})) {
    if (game().state.legal.empty()) {
      screen_.say(why_no_move(game().state).value_or("There is no legal move."));
      return true;
    }
    auto lines = legal_move_lines(game().played.state());
    lines.insert(lines.begin(), "Legal moves for " + side_text(game().state.position.turn) + ":");
    screen_.show_page(std::move(lines));
  } else if (word == "flip") {
    screen_.flip();
  } else if (word == "board") {
    screen_.show_board_again();
  } else {
    return false;
  }
  return true;
}

// Says why, if there is none.
std::optional<request::Body> PlaySession::request_for(const std::string& word,
                                                      const std::string& argument) {
  const GameState& state = game().state;
  if (word == "end") return game().end_chain();
  if (word == "hint") return request::Hint{id_};
  if (word == "resume") return request::Resume{id_};
  if (word == "claim") return request::Claim{id_};
  if (word == "abort") return request::Abort{id_};
  if (word == "resign") return request::Resign{id_};
  if (word == "guru")
    return request::SeatGuru{id_, argument.empty() ? std::nullopt : std::optional{argument}};
  if (const auto kind = from_name<OfferKind>(word == "undo" ? "takeback" : word)) {
    answered_ = kind == offer_to_answer();
    return request::Offer{id_, *kind};
  }

  const bool accepts = is_any_of(word, {"accept", "yes", "y"});
  if (!accepts && !is_any_of(word, {"decline", "no", "n"})) {
    screen_.say(excerpt(word) + " is not a move or a command. Type help.");
  } else if (!offer_to_answer()) {
    screen_.say("There is no offer to answer.");
  } else if (offer_in_mind_ != offer_to_answer()) {
    screen_.say(fmt::format("The offer has changed to a {}. Type accept or decline for that.",
                            name_of(state.offer->kind)));
  } else {
    answered_ = true;
    if (accepts) return request::Accept{id_, state.offer->kind, state.seq};
    return request::Decline{id_, state.offer->kind, state.seq};
  }
  return std::nullopt;
}

}  // namespace battisi::terminal
