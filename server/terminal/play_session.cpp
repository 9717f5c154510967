// The session's loop. play_session_commands.cpp has what the typed lines mean.
#include "server/terminal/play_session.hpp"

#include <utility>

#include "battisi/engine/notation.hpp"
#include "battisi/engine/text.hpp"
#include "server/report/phrases.hpp"
#include "server/terminal/connect.hpp"
#include "server/terminal/typed_move.hpp"
#include "server/terminal/wording.hpp"

namespace battisi::terminal {
namespace {

using namespace protocol;

constexpr Millis reply_poll{10};

bool is_guru(const std::optional<Seat>& seat) { return seat && seat->guru; }

std::string hint_text(const Hint& hint, const State& state) {
  std::string text = "Hint: " + as_typed(hint.path, state) + ".";
  if (!hint.threatened.empty()) text += " Under threat:";
  for (const Point point : hint.threatened) text += " " + point_text(point);
  return text;
}

}  // namespace

bool is_solitary(const GameState& state) {
  return state.you == You::both || is_guru(state.players.red) || is_guru(state.players.blue);
}

PlaySession::PlaySession(client::BlockingClient& client, GameId game)
    : client_(client), id_(std::move(game)), token_(client.connection().welcome.token) {}

PlaySession::PlaySession(client::BlockingClient& client, const Entry& entry)
    : PlaySession(client, GameId{}) {
  follow(entry);
  take_entry(entry);
}

PlaySession::Parting PlaySession::run() {
  if (!id_.empty()) screen_.say(first_words);
  while (!leaving_) {
    take_events();
    go_on_with_event();
    if (scripted_ || !line_ || leaving_) draw();
    if (leaving_) break;
    const bool ready = is_ready_for_input();
    if (ready && line_ && !must_hold(*line_)) {
      obey(*std::exchange(line_, std::nullopt));
      offer_in_mind_ = std::exchange(answered_, false) ? std::nullopt : offer_to_answer();
      continue;
    }
    if (ready && !line_ && input_.has_ended()) break;
    const auto woken =
        poller_.wait(client_, ready && !line_, is_reply_due() ? reply_poll : Screen::tick);
    leaving_ = woken.interrupted;
    if (woken.input) line_ = input_.read_byte();
    if (woken.input && line_ && !scripted_) screen_.line_entered();
  }
  return event_ ? leave_event() : Parting{leave()};
}

void PlaySession::draw() {
  const bool holds_prompt = leaving_ || (online_ && is_reply_due());
  if (id_.empty()) return screen_.draw_notes(holds_prompt);
  screen_.draw(holds_prompt);
}

// A script is all there at once, so it is read no faster than the game goes.
bool PlaySession::is_ready_for_input() const {
  if (!is_shown()) return false;
  if (!scripted_ || id_.empty()) return true;
  const GameState& state = game().state;
  return !is_reply_due() && !(online_ && state.status == Status::playing &&
                              is_guru(state.players[state.position.turn]));
}

bool PlaySession::must_hold(std::string_view line) const {
  if (!scripted_) return false;
  if (is_between_games()) return event_ && (looks_like_move(line) || lower_case(line) == "resign");
  const GameState& state = game().state;
  return looks_like_move(line) &&
         (state.status == Status::waiting ||
          (state.status == Status::playing && !plays(state.you, state.position.turn)));
}

std::optional<OfferKind> PlaySession::offer_to_answer() const {
  if (!screen_.game()) return std::nullopt;
  const GameState& state = game().state;
  return state.offer && !plays(state.you, state.offer->by) ? std::optional{state.offer->kind}
                                                           : std::nullopt;
}

void PlaySession::ask(request::Body request) {
  replies_.push_back(client_.ask_later(std::move(request)));
}

void PlaySession::take_events() {
  std::vector<MessageBody> replies;
  for (; !replies_.empty() && replies_.front().wait_for(Millis{0}) == std::future_status::ready;
       replies_.pop_front()) {
    replies.push_back(replies_.front().get());
  }
  while (const auto event = client_.next(Millis{0})) take(*event);
  while (const auto news = client_.next_news(Millis{0})) take_news(*news);
  for (const MessageBody& reply : replies) take_reply(reply);
  read_review();
}

void PlaySession::take(const client::Event& event) {
  if (const auto* changed = std::get_if<client::GameChanged>(&event)) {
    const GameState& state = changed->game.state;
    if (state.game != id_) return;
    if (state.result && screen_.game() && !game().state.result &&
        changed->game.played.start() == opening_under(state.rules))
      look_for_wins(state);
    screen_.show(changed->game);
    follow_event_of(state);
    if (!offer_in_mind_) offer_in_mind_ = offer_to_answer();
    if (!state.rematch) return;
    id_ = *state.rematch;
    screen_.say("The rematch begins.");
    ask(request::Sync{id_});
  } else if (const auto* connected = std::get_if<client::Connected>(&event)) {
    if (!std::exchange(online_, true)) {
      screen_.say("Connected again.");
      check_event();
    }
    if (std::exchange(token_, connected->welcome.token) != connected->welcome.token)
      remember_player(*connected);
  } else if (const auto* lost = std::get_if<client::Disconnected>(&event)) {
    online_ = false;
    screen_.say("The connection is lost (" + lost->reason + "). Trying to return.");
  } else if (const auto* refused = std::get_if<client::Refused>(&event)) {
    take_reply(refused->error);
  } else if (const auto* gone = std::get_if<client::GameGone>(&event); gone && gone->game == id_) {
    throw std::runtime_error{"the game is gone: " + gone->reason};
  } else if (const auto* closed = std::get_if<client::Closed>(&event)) {
    if (!closed->refusal || closed->refusal->code != ErrorCode::replaced || closed->refusal->cause)
      throw std::runtime_error{closed->reason};
    throw std::runtime_error{
        "this player has connected from somewhere else; a second player needs another --name"};
  }
}

void PlaySession::take_reply(const MessageBody& reply) {
  if (const auto* error = std::get_if<Error>(&reply))
    screen_.say("Refused: " + error->message + ".");
  if (const auto* latest = std::get_if<GamesPage>(&reply)) suggest_next_level(*latest);
  const auto* hint = std::get_if<Hint>(&reply);
  if (hint != nullptr && hint->game == game().state.game && hint->seq == game().state.seq)
    screen_.say(hint_text(*hint, game().played.state()));
}

// The client's destructor waits a moment for what is sent here.
std::string PlaySession::leave() {
  if (!screen_.game() || game().state.result) return {};
  const GameState& state = game().state;
  if (!online_) {
    return std::string{replies_.empty() ? "" : "What you typed offline may not have arrived. "} +
           "Run battisi play to return to the game.";
  }
  if (state.status == Status::waiting) {
    client_.send(request::Abort{state.game});
    return "Nobody had joined, so the game is called off.";
  }
  if (state.kind.strict && state.status == Status::playing)
    return "The game is strict, so the clocks run on. Run battisi play to return.";
  if (is_solitary(state)) {
    // Or the clock would run on, and a game without a move would be aborted.
    if (state.status == Status::playing) client_.send(request::Offer{state.game, OfferKind::pause});
    return "The game is kept. Run battisi play to go on.";
  }
  if (state.status == Status::paused) return "The game stays paused. Run battisi play to return.";
  return "Run battisi play within " +
         report::time_text(client_.connection().welcome.limits.reconnect) +
         (state.clock && !state.patient ? ", or you lose the game."
                                        : ", or your opponent may claim the game.");
}

}  // namespace battisi::terminal
