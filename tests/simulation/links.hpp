// The simulated network: requests that come late, in order, one at a time, until a link is cut.
#pragma once

#include <deque>

#include "tests/simulation/scene.hpp"

namespace battisi::test {

// A connection as the server sees it. It may outlive its client's interest in it.
struct Link {
  Client* client = nullptr;
  std::deque<protocol::ServedRequest> arrived;
  referee::Instant last_arrival;
  std::optional<protocol::RequestId> awaited;
  bool in_flight = false;
  std::optional<std::string> code;                 // Of its hello.
  std::optional<protocol::AnyAdminRequest> order;  // In flight.
};

class Links {
 public:
  using ConnectionId = referee::ConnectionId;

  explicit Links(Scene& scene) : scene_(scene) {}

  void open(Client& client);
  void send(const Client& client, protocol::AnyRequest body);
  // The referee has done the link's request.
  void ready(ConnectionId id);
  // The client knows at once, and the server after `unnoticed`.
  void cut(ConnectionId id, records::Millis unnoticed = {});
  void crash();

  Link* find(ConnectionId id);
  bool has_order_in_flight() const;

 private:
  void arrive(ConnectionId id, const protocol::ServedRequest& request);
  void hand_in(ConnectionId id);

  Scene& scene_;
  std::map<ConnectionId, Link> links_;
  std::int64_t last_request_ = 0;
};

}  // namespace battisi::test
