// The requests that have no reply yet, and what becomes of each when the link breaks.
#pragma once

#include <deque>
#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "battisi/protocol/any.hpp"

namespace battisi::client {

using protocol::AnyMessage;
using protocol::AnyRequest;
using ReplyHandler = std::function<void(const AnyMessage&)>;

struct Pending {
  protocol::RequestLine line;
  ReplyHandler on_reply;
  bool internal = false;  // The library's own: a page of history, or a watch renewed.
  bool in_flight = false;
  bool sent_before = false;  // An earlier link carried it, so the server may have acted on it.
  int ply = 0;               // Of its game, when it was made.
};

// A move, a turn or the end of a chain.
bool is_action(const AnyRequest& body);

class Outbox {
 public:
  static constexpr std::size_t max_waiting = 256;
  // With the longest lines, this stays within what a server lets wait for its rate limit.
  static constexpr std::size_t max_in_flight = 12;

  // With an id that no other request has.
  protocol::RequestLine numbered(AnyRequest body) { return {std::move(body), ++last_id_}; }
  // Why it cannot be queued, if it cannot.
  std::optional<protocol::Error> objection_to(const protocol::RequestLine& request) const;
  void add(Pending request);

  // Appends the lines of the requests that may go out now.
  void write_due(std::string& out);
  std::optional<Pending> take_answered(const protocol::RequestId& re);

  // Queues again what is safe to send twice. Gives the rest of what was in flight.
  std::vector<Pending> link_lost();
  std::deque<Pending> take_all();

  bool is_resigning(const protocol::GameId& game) const;
  bool has_user_requests() const;

 private:
  std::deque<Pending> pending_;
  std::int64_t last_id_ = 0;
};

}  // namespace battisi::client
