// The session's games: which are followed, what is fetched, and when it is the player's move.
#include <algorithm>
#include <utility>

#include "session.hpp"

namespace battisi::client {
namespace {

using namespace protocol;

GameId game_of(const AnyRequest& body) {
  const auto id = [](const auto& request) -> GameId {
    if constexpr (requires { request.game.begin(); }) return request.game;
    return {};
  };
  return body.visit(id);
}

template <class Type>
bool asks(const std::optional<Pending>& request) {
  return request && request->line.body.is<Type>();
}

}  // namespace

const GameCopy* Session::game(const GameId& id) const {
  const auto found = games_.find(id);
  if (found == games_.end() || !found->second.game.is_whole()) return nullptr;
  return &found->second.game.copy();
}

int Session::ply_for(const AnyRequest& body) const {
  const auto found = games_.find(game_of(body));
  return found == games_.end() ? 0 : found->second.game.copy().state.ply;
}

void Session::on_state(const GameState& state, const std::optional<Pending>& request) {
  if (asks<request::Unwatch>(request) && !state.you) {
    return forget(state.game);
  }
  if (!state.you && !asks<request::Watch>(request) && !games_.contains(state.game)) return;
  Followed& followed = games_[state.game];
  followed.watched |= asks<request::Watch>(request);
  followed.last_heard = ++states_seen_;
  followed.game.take(state);
  announce(followed);
  if (state.result) forget_old_games();
}

void Session::announce(Followed& followed) {
  if (auto page = followed.game.take_wanted_page()) ask_internally(*page);
  if (!followed.game.is_whole()) return;
  const GameCopy& copy = followed.game.copy();
  const GameState& state = copy.state;
  tell(GameChanged{copy});
  const bool may_move = !state.legal.empty() && plays(state.you, state.position.turn) &&
                        !outbox_.is_resigning(state.game);
  if (may_move && followed.announced_seq != state.seq) {
    followed.announced_seq = state.seq;
    tell(YourMove{copy, followed.refusal});
    followed.refusal.reset();
  }
  release_replies(followed);
}

void Session::release_replies(Followed& followed) {
  for (Answer& reply : followed.held_replies) notices_.emplace_back(std::move(reply));
  followed.held_replies.clear();
}

void Session::forget(const GameId& id) {
  const auto found = games_.find(id);
  if (found == games_.end()) return;
  release_replies(found->second);
  games_.erase(found);
}

void Session::on_reply(Pending request, AnyMessage reply) {
  if (request.internal) return on_internal_reply(request.line.body, reply);
  const auto* error = reply.get_if<Error>();
  const auto* list = request.line.body.get_if<request::List>();
  if (list != nullptr && list->follow && error == nullptr)
    followed_list_ = *list->follow ? std::optional{*list} : std::nullopt;

  const auto found = games_.find(game_of(request.line.body));
  if (error != nullptr && found != games_.end() && is_action(request.line.body)) {
    Followed& followed = found->second;
    if (error->code == ErrorCode::illegal_move) {  // A fresh state follows.
      followed.announced_seq.reset();
      followed.refusal = *error;
    } else if (error->code == ErrorCode::stale_seq && request.sent_before &&
               followed.game.copy().state.ply > request.ply) {
      reply = followed.game.copy().state;  // The first copy had arrived.
    }
  }

  // So that whoever gets a state as a reply has already been told of it.
  const auto* state = reply.get_if<GameState>();
  if (state != nullptr && request.on_reply) {
    const auto game = games_.find(state->game);
    if (game != games_.end() && game->second.game.is_fetching()) {
      game->second.held_replies.push_back({std::move(request.on_reply), std::move(reply)});
      return;
    }
  }
  answer(std::move(request), std::move(reply));
}

void Session::on_internal_reply(const AnyRequest& request, const AnyMessage& reply) {
  const auto found = games_.find(game_of(request));
  if (found == games_.end()) return;
  Followed& followed = found->second;
  std::optional<std::string> trouble;
  if (const auto* page = reply.get_if<HistoryPage>()) {
    const bool was_whole = followed.game.is_whole();
    if (!followed.game.take(*page)) {
      trouble = "the server's history does not lead to its state";
    } else if (!was_whole) {
      announce(followed);
    }
  } else if (const auto* error = reply.get_if<Error>()) {
    if (error->code == ErrorCode::storage_unavailable) {
      followed.game.cancel_fetch();  // The game's next state starts another fetch.
      release_replies(followed);
    } else {
      trouble = error->message;
    }
  }
  if (!trouble) return;
  tell(GameGone{found->first, *trouble});
  forget(found->first);
}

void Session::renew_games(const Welcome& welcome) {
  for (const auto& [id, followed] : games_) {
    const bool is_coming = std::ranges::find(welcome.games, id) != welcome.games.end();
    if (is_coming || (followed.game.copy().state.result && followed.game.is_whole())) continue;
    if (followed.watched) {
      ask_internally(request::Watch{id});
    } else {
      ask_internally(request::Sync{id});  // It ended meanwhile, and another ended after it.
    }
  }
}

void Session::forget_old_games() {
  std::map<std::uint64_t, GameId> finished;
  for (const auto& [id, followed] : games_) {
    if (followed.game.copy().state.result) finished.emplace(followed.last_heard, id);
  }
  if (finished.size() > max_finished_games) forget(finished.begin()->second);
}

}  // namespace battisi::client
