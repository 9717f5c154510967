#include "server/referee/sessions/sessions.hpp"

#include <algorithm>
#include <cassert>

namespace battisi::referee {
namespace {

// "17-23", with a question mark for what is not a point: the log holds no other number of a
// client's.
std::string move_text(const protocol::RequestLine& request) {
  constexpr std::size_t most_points = 18;
  std::vector<int> path;
  if (const auto* move = request.body.get_if<request::Move>()) path = {move->from, move->to};
  if (const auto* turn = request.body.get_if<request::Turn>()) path = turn->path;
  if (path.empty()) return "the end of a chain";
  path.resize(std::min(path.size(), most_points));
  std::string text;
  for (const int number : path)
    text.append(text.empty() ? "" : "-")
        .append(Point::from_number(number) ? std::to_string(number) : "?");
  return text;
}

}  // namespace

std::optional<WaitingMove> as_move(const protocol::RequestLine& request) {
  const auto of = [](const auto* move) -> std::optional<WaitingMove> {
    const auto game = move != nullptr ? parse_game_id(move->game) : std::nullopt;
    return game ? std::optional{WaitingMove{*game, move->seq}} : std::nullopt;
  };
  if (auto move = of(request.body.get_if<request::Move>())) return move;
  if (auto move = of(request.body.get_if<request::Turn>())) return move;
  return of(request.body.get_if<request::EndChain>());
}

std::vector<WaitingMove>::const_iterator Session::move_in_flight() const {
  const auto asked = waiting_moves.empty() ? std::nullopt : as_move(*request);
  return std::ranges::find_if(waiting_moves, [&](const WaitingMove& each) {
    return asked && each.game == asked->game && each.seq == asked->seq;
  });
}

void Sessions::open(ConnectionId id, std::string address, std::string phone) {
  assert(!sessions_.contains(id) && "a connection's id is never used twice");
  sessions_.emplace(id,
                    std::make_unique<Session>(Session{id, std::move(address), std::move(phone)}));
}

void Sessions::erase(Session& session) {
  for (const GameId& game : std::vector{session.watching}) unwatch(session, game);
  follow_lobby(session, false);
  follow_people(session, false);
  follow_events(session, false);
  stop_awaiting_identity(session);
  if (session.player) by_player_.erase(session.player->id);
  sessions_.erase(ConnectionId{session.id});
}

Session* Sessions::find(ConnectionId id) {
  const auto found = sessions_.find(id);
  return found == sessions_.end() ? nullptr : found->second.get();
}

bool Sessions::awaits_identity_from_before(Instant moment) const {
  return !tokens_shown_.empty() && *tokens_shown_.begin() < moment;
}

void Sessions::await_identity(Session& session) {
  if (!session.showed_token) session.showed_token = *tokens_shown_.insert(context_.now);
}

void Sessions::stop_awaiting_identity(Session& session) {
  if (const auto since = std::exchange(session.showed_token, std::nullopt))
    tokens_shown_.erase(tokens_shown_.find(*since));
}

void Sessions::admit(Session& session, PlayerRecord player) {
  assert(!session.player && "a connection is welcomed once");
  assert(!by_player_.contains(player.id) && "a player has one connection");
  stop_awaiting_identity(session);
  by_player_[player.id] = session.id;
  session.player = std::move(player);
}

std::optional<ConnectionId> Sessions::connection_of(PlayerId player) const {
  const auto found = by_player_.find(player);
  return found == by_player_.end() ? std::nullopt : std::optional{found->second};
}

Session* Sessions::of_player(PlayerId player) {
  const auto connection = connection_of(player);
  return connection ? find(*connection) : nullptr;
}

std::vector<const Session*> Sessions::newest_players(std::optional<PlayerId> before,
                                                     std::size_t most, Among among) const {
  std::vector<const Session*> found;
  auto player = before ? by_player_.lower_bound(*before) : by_player_.end();
  while (player != by_player_.begin() && found.size() < most) {
    const Session& session = *sessions_.at((--player)->second);
    if (among == Among::all || !session.is_unlisted) found.push_back(&session);
  }
  return found;
}

std::vector<PlayerId> Sessions::listed_players() const {
  std::vector<PlayerId> ids;
  ids.reserve(by_player_.size());
  for (const auto& [player, connection] : by_player_) {
    if (!sessions_.at(connection)->is_unlisted) ids.push_back(player);
  }
  return ids;
}

void Sessions::finish_request(Session& session) {
  if (const auto move = session.move_in_flight(); move != session.waiting_moves.end())
    session.waiting_moves.erase(move);
  if (session.request->body.is<request::Offer>()) session.timely_offer.reset();
  context_.emit(Ready{session.id});
  session.request.reset();
}

void Sessions::reply(Session& session, protocol::AnyMessage body) {
  assert(session.request && "a request gets one reply");
  context_.send(session.id, std::move(body), std::move(session.request->id));
  finish_request(session);
}

void Sessions::reply(Session& session, std::shared_ptr<const SharedState> state,
                     protocol::OwnView own) {
  assert(session.request && "a request gets one reply");
  context_.emit(SendState{session.id, std::move(state), own, std::move(session.request->id)});
  finish_request(session);
}

void Sessions::refuse(Session& session, Error error) {
  // The code alone is logged, because the message may quote what the client sent.
  Note note{Severity::refusal, "refused", error.game, {}, std::string{name_of(error.code)}};
  note.detail.append(" from ").append(session.address);
  if (error.code == ErrorCode::illegal_move) note.detail += ", " + move_text(*session.request);
  if (session.player) note.player = session.player->id;
  context_.emit(std::move(note));
  stop_awaiting_identity(session);
  reply(session, std::move(error));
}

void Sessions::push_to_player(PlayerId player, protocol::AnyMessage body) {
  if (const auto to = connection_of(player)) push(*to, std::move(body));
}

LoadTerms Sessions::load_terms_for(const Session& session) {
  return {session.player ? Priority::ordinary : Priority::urgent,
          [this, id = session.id] { return sessions_.contains(id); }};
}

void Sessions::ask_for_receipt(Session& session, std::function<void()> then) {
  session.after_receipt = std::make_unique<std::function<void()>>(std::move(then));
  context_.emit(AskReceipt{session.id});
}

bool Sessions::watch(Session& session, const GameId& game) {
  if (std::ranges::find(session.watching, game) != session.watching.end()) return true;
  if (session.watching.size() == max_watched_games) return false;
  session.watching.push_back(game);
  watchers_.add(game, session.id);
  return true;
}

void Sessions::unwatch(Session& session, const GameId& game) {
  if (std::erase(session.watching, game) > 0) watchers_.remove(game, session.id);
}

}  // namespace battisi::referee
