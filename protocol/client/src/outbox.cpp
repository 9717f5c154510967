#include "outbox.hpp"

#include <algorithm>
#include <cassert>
#include <limits>
#include <utility>

#include "battisi/protocol/codec.hpp"

namespace battisi::client {
namespace {

using namespace protocol;

// A second copy of these changes nothing; an action's `seq` sees to that.
bool is_repeatable(const AnyRequest& body) {
  using namespace request;
  if (const auto* join = body.get_if<Join>()) return join->game.has_value();
  if (const auto* club = body.get_if<AnyClubRequest>()) {
    if (const auto* organisers = club->get_if<AnyAdminRequest>())
      return organisers->is<admin::Players, admin::Games, admin::Log>();
    return club->is<Players, Review, DeclineChallenge, Ratings, RatingHistory, Events,
                    request::Event, Standings, Pairings, EnterEvent>();
  }
  return is_action(body) ||
         body.is<Resign, Abort, Sync, Watch, Unwatch, request::Hint, History, Record, List, Ping>();
}

}  // namespace

bool is_action(const AnyRequest& body) {
  return body.is<request::Move, request::Turn, request::EndChain>();
}

std::optional<Error> Outbox::objection_to(const AnyRequest& body) const {
  if (body.is<request::Hello, request::Bye, Pong>())
    return Error{ErrorCode::not_allowed, "hello, pong and bye are the library's business"};
  if (pending_.size() >= max_waiting) {
    return Error{ErrorCode::rate_limited,
                 std::to_string(max_waiting) + " requests are already waiting for a reply"};
  }
  // The server could not read the id of such a line, so its refusal would match no request.
  std::string line;
  encode_served(body, std::numeric_limits<std::int64_t>::max(), line);
  if (line.size() > max_line_bytes)
    return Error{ErrorCode::line_too_long, "the request does not fit in 4096 bytes"};
  if (const auto decoded = decode_served(line); !decoded) return decoded.error().error;
  return std::nullopt;
}

void Outbox::add(Pending request) {
  assert(!request.in_flight && !request.sent_before);
  request.id = ++last_id_;
  pending_.push_back(std::move(request));
}

void Outbox::write_due(std::string& out) {
  for (std::size_t index = 0; index < std::min(pending_.size(), max_in_flight); ++index) {
    Pending& request = pending_[index];
    if (request.in_flight) continue;
    request.in_flight = true;
    encode_served(request.body, request.id, out);
    out += '\n';
  }
}

std::optional<Pending> Outbox::take_answered(const RequestId& re) {
  const auto found = std::ranges::find_if(
      pending_, [&](const Pending& each) { return each.in_flight && re == RequestId{each.id}; });
  if (found == pending_.end()) return std::nullopt;
  Pending answered = std::move(*found);
  pending_.erase(found);
  return answered;
}

std::vector<Pending> Outbox::link_lost() {
  std::vector<Pending> uncertain;
  for (Pending& request : take_all()) {
    if (request.internal) continue;  // The session asks afresh for what it still needs.
    if (request.in_flight) request.sent_before = true;
    request.in_flight = false;
    if (request.sent_before && !is_repeatable(request.body)) {
      uncertain.push_back(std::move(request));
    } else {
      pending_.push_back(std::move(request));
    }
  }
  return uncertain;
}

std::deque<Pending> Outbox::take_all() { return std::exchange(pending_, {}); }

bool Outbox::is_resigning(const GameId& game) const {
  return std::ranges::any_of(pending_, [&](const Pending& each) {
    const auto* resign = each.body.get_if<request::Resign>();
    return resign != nullptr && resign->game == game;
  });
}

bool Outbox::has_user_requests() const {
  return !std::ranges::all_of(pending_, &Pending::internal);
}

}  // namespace battisi::client
