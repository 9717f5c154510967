#include "outbox.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

#include "battisi/protocol/codec.hpp"

namespace battisi::client {
namespace {

using namespace protocol;

bool may_go_again(const AnyRequest& body) {
  return visit_innermost([](const auto& request) { return is_repeatable(request); }, body);
}

}  // namespace

bool is_action(const AnyRequest& body) {
  return body.is<request::Move, request::Turn, request::EndChain>();
}

std::optional<Error> Outbox::objection_to(const RequestLine& request) const {
  if (request.body.is<request::Hello, request::Bye, Pong>())
    return Error{ErrorCode::not_allowed, "hello, pong and bye are the library's business"};
  if (pending_.size() >= max_waiting) {
    return Error{ErrorCode::rate_limited,
                 std::to_string(max_waiting) + " requests are already waiting for a reply"};
  }
  // The server could not read the id of such a line, so its refusal would match no request.
  const std::string line = encoded(request);
  if (line.size() > max_line_bytes)
    return Error{ErrorCode::line_too_long, "the request does not fit in 4096 bytes"};
  if (const auto decoded = decode_request_line(line); !decoded) return decoded.error().error;
  return std::nullopt;
}

void Outbox::add(Pending request) {
  assert(!request.in_flight && !request.sent_before);
  pending_.push_back(std::move(request));
}

void Outbox::write_due(std::string& out) {
  for (std::size_t index = 0; index < std::min(pending_.size(), max_in_flight); ++index) {
    Pending& request = pending_[index];
    if (request.in_flight) continue;
    request.in_flight = true;
    encode(request.line, out);
    out += '\n';
  }
}

std::optional<Pending> Outbox::take_answered(const RequestId& re) {
  const auto found = std::ranges::find_if(
      pending_, [&](const Pending& each) { return each.in_flight && re == each.line.id; });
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
    if (request.sent_before && !may_go_again(request.line.body)) {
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
    const auto* resign = each.line.body.get_if<request::Resign>();
    return resign != nullptr && resign->game == game;
  });
}

bool Outbox::has_user_requests() const {
  return !std::ranges::all_of(pending_, &Pending::internal);
}

}  // namespace battisi::client
