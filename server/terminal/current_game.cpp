#include "server/terminal/current_game.hpp"

#include <algorithm>

#include "server/report/phrases.hpp"

namespace battisi::terminal {

using namespace protocol;

bool is_solitary(const GameState& state) {
  const auto is_guru = [](const std::optional<Seat>& seat) { return seat && seat->guru; };
  return state.you == You::both || is_guru(state.players.red) || is_guru(state.players.blue);
}

bool CurrentGame::check_online() {
  if (!is_online_) screen_.say("Not connected. Only a move or resign can wait for the link.");
  return is_online_;
}

void CurrentGame::ask(request::Body request, OnReply on_reply) {
  asked_.push_back({client_.ask_later(std::move(request)), std::move(on_reply)});
}

std::size_t CurrentGame::replies_ready() const {
  const auto first_due = std::ranges::find_if(asked_, [](const Asked& each) {
    return each.reply.wait_for(Millis{0}) != std::future_status::ready;
  });
  return static_cast<std::size_t>(first_due - asked_.begin());
}

void CurrentGame::take_replies(std::size_t count) {
  for (; count > 0; --count, asked_.pop_front()) {
    const MessageBody reply = asked_.front().reply.get();
    if (const auto* error = std::get_if<Error>(&reply)) {
      tell_refusal(*error);
    } else if (asked_.front().on_reply) {
      asked_.front().on_reply(reply);
    }
  }
}

void CurrentGame::tell_refusal(const Error& error) {
  screen_.say("Refused: " + error.message + ".");
}

void CurrentGame::go_on_to(GameId next) {
  id_ = std::move(next);
  ask(request::Sync{id_});
}

void CurrentGame::change_to(const Expected<GameState, Error>& next) {
  if (!next) return tell_refusal(next.error());
  if (next->game == id_) return;
  if (const std::string parting = leave(); !parting.empty()) screen_.say(parting);
  id_ = next->game;
}

// The client's destructor waits a moment for what is sent here.
std::string CurrentGame::leave() {
  if (is_between_games()) return {};
  const GameState& state = copy().state;
  if (!is_online_) {
    return std::string{asked_.empty() ? "" : "What you typed offline may not have arrived. "} +
           "Run battisi play to return to the game.";
  }
  if (state.status == Status::waiting) {
    client_.send(request::Abort{state.game});
    return "Nobody had joined, so the game is called off.";
  }
  if (state.kind.strict && state.status == Status::playing)
    return "The game is strict, so the clocks run on. Run battisi play to return.";
  if (is_solitary(state)) {
    // Or the clock would run on.
    if (state.status == Status::playing) client_.send(request::Offer{state.game, OfferKind::pause});
    return "The game is kept. Run battisi play to go on.";
  }
  if (state.status == Status::paused) return "The game stays paused. Run battisi play to return.";
  if (state.patient) {
    return "Run battisi play to return. If you stay away long on your own turn, your opponent may "
           "claim the game.";
  }
  return "Run battisi play within " +
         report::time_text(client_.connection().welcome.limits.reconnect) +
         (state.clock ? ", or you lose the game." : ", or your opponent may claim the game.");
}

}  // namespace battisi::terminal
