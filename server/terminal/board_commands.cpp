#include "server/terminal/board_commands.hpp"

#include <fmt/core.h>

#include <utility>

#include "battisi/engine/notation.hpp"
#include "battisi/engine/text.hpp"
#include "server/terminal/typed_move.hpp"
#include "server/terminal/wording.hpp"

namespace battisi::terminal {
namespace {

using namespace protocol;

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

void BoardCommands::obey(const std::string& word, const std::string& argument) {
  if (is_any_of(word, {"moves", "legal"})) return show_moves();
  if (word == "flip") return screen_.flip();
  if (word == "board") return screen_.show_board_again();
  auto request = request_for(word, lower_case(argument));
  // An offer or its answer might mean something else by the time the link is back.
  if (!request || (!is_any_of(word, {"resign", "end"}) && !game_.check_online())) return;
  if (!game_.is_online()) screen_.say("That will be sent when the link is back.");
  game_.ask(std::move(*request), [this](const MessageBody& reply) { show_hint(reply); });
}

void BoardCommands::play(const std::string& line) {
  if (const auto reason = why_no_move(game_.state())) return screen_.say(*reason);
  auto requests = requests_for_move(line, game_.copy());
  if (!requests) return screen_.say(requests.error().message);
  if (!game_.is_online()) screen_.say("That will be sent when the link is back.");
  for (request::Body& request : *requests) game_.ask(std::move(request));
}

void BoardCommands::show_moves() {
  if (game_.state().legal.empty())
    return screen_.say(why_no_move(game_.state()).value_or("There is no legal move."));
  auto lines = legal_move_lines(game_.copy().played.state());
  lines.insert(lines.begin(), "Legal moves for " + side_text(game_.state().position.turn) + ":");
  screen_.show_page(std::move(lines));
}

void BoardCommands::show_hint(const MessageBody& reply) {
  const auto* hint = std::get_if<Hint>(&reply);
  if (hint == nullptr || hint->game != game_.state().game || hint->seq != game_.state().seq) return;
  std::string text = "Hint: " + as_typed(hint->path, game_.copy().played.state()) + ".";
  if (!hint->threatened.empty()) text += " Under threat:";
  for (const Point point : hint->threatened) text += " " + point_text(point);
  screen_.say(text);
}

std::optional<OfferKind> BoardCommands::offer_to_answer() const {
  if (!screen_.game()) return std::nullopt;
  const GameState& state = game_.state();
  return state.offer && !plays(state.you, state.offer->by) ? std::optional{state.offer->kind}
                                                           : std::nullopt;
}

void BoardCommands::take_shown_game() {
  if (!offer_in_mind_) offer_in_mind_ = offer_to_answer();
}

void BoardCommands::end_line() {
  offer_in_mind_ = std::exchange(answered_, false) ? std::nullopt : offer_to_answer();
}

// Says why, if there is none.
std::optional<request::Body> BoardCommands::request_for(const std::string& word,
                                                        const std::string& argument) {
  const GameState& state = game_.state();
  if (word == "end") return game_.copy().end_chain();
  if (word == "hint") return request::Hint{game_.id()};
  if (word == "resume") return request::Resume{game_.id()};
  if (word == "claim") return request::Claim{game_.id()};
  if (word == "abort") return request::Abort{game_.id()};
  if (word == "resign") return request::Resign{game_.id()};
  if (word == "guru")
    return request::SeatGuru{game_.id(), argument.empty() ? std::nullopt : std::optional{argument}};
  if (const auto kind = from_name<OfferKind>(word == "undo" ? "takeback" : word)) {
    answered_ = kind == offer_to_answer();
    return request::Offer{game_.id(), *kind};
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
    if (accepts) return request::Accept{game_.id(), state.offer->kind, state.seq};
    return request::Decline{game_.id(), state.offer->kind, state.seq};
  }
  return std::nullopt;
}

}  // namespace battisi::terminal
