// All connections: who may have one, their deadlines, and the memory that their queues share.
// It has no timer and no socket. Its owner calls serve, flush and keep_time.
#pragma once

#include <algorithm>
#include <boost/unordered/unordered_flat_map.hpp>
#include <map>
#include <set>

#include "server/net/connection.hpp"

namespace battisi::net {

struct HubLimits {
  protocol::Limits protocol;
  std::size_t max_connections = 1024;
  std::size_t max_queued_bytes = std::size_t{32} * 1024 * 1024;
  std::vector<Network> also_allowed;
  std::vector<Address> trusted_proxies;

  // Loopback and trusted proxies are exempt. Forty phones behind one router open some 280 when they
  // load the page together.
  std::size_t max_per_address() const {
    return std::clamp<std::size_t>(max_connections / 2, 1, 512);
  }
};

// None of these may call back into the hub.
class Handler {
 public:
  virtual ~Handler() = default;
  virtual Instant now() = 0;
  virtual void connected(const Connection& connection) = 0;
  virtual void request(ConnectionId connection, protocol::RequestLine request) = 0;
  // It has been read, and will be handed in later.
  virtual void request_waits(ConnectionId connection, const protocol::RequestLine& request) = 0;
  // It has answered the ping of `ask_for_receipt`.
  virtual void receipt(ConnectionId connection) = 0;
  virtual void disconnected(ConnectionId connection) = 0;
  virtual void turned_away(const Connection& connection, std::string_view why) = 0;
  // The hub has work for serve and flush.
  virtual void wake() = 0;
};

class Hub {
 public:
  // Beyond max_connections, this many may linger to hear that the server is full.
  static constexpr std::size_t max_refused = 32;
  static constexpr std::size_t max_refused_per_address = 8;
  // keep_time sees to this many at once, and then its deadline has passed already.
  static constexpr std::size_t deadlines_at_once = 256;

  Hub(HubLimits limits, Handler& handler) : limits_(std::move(limits)), handler_(handler) {}

  // Drops nobody: those who are in stay in.
  void set_limits(HubLimits limits);

  // Takes a new connection in, or turns it away.
  void add(const std::shared_ptr<Connection>& connection);
  Connection* find(ConnectionId id);
  std::size_t size() const { return connections_.size(); }

  // Hands in each connection's next request, if it has none in flight.
  void serve();
  // Writes what is queued. Returns true if that left more to serve.
  bool flush();

  void keep_time();
  std::optional<Instant> next_deadline() const;

  // Says `error` to everyone, and closes.
  void close_all(const protocol::Error& error);

  // For its connections.
  Handler& handler() { return handler_; }
  ConnectionId next_id() { return ++last_id_; }
  Instant now() { return handler_.now(); }
  const protocol::Limits& limits() const { return limits_.protocol; }
  BufferPool& buffers() { return buffers_; }
  bool is_trusted_proxy(const Address& peer) const;
  bool accepts_peer(const Address& peer) const;
  // It has work for `serve` or `flush`. It does not say so again until `mark_clean`.
  void became_dirty(Connection& connection);
  // It takes no more requests and sends no more messages.
  void stopped_serving(const Connection& connection);
  // `next` has taken the socket of `previous`. It may have another peer, whom a proxy has named.
  void take_successor(const Connection& previous, const std::shared_ptr<Connection>& next);

 private:
  struct Entry {
    std::shared_ptr<Connection> connection;
    Instant deadline = Instant::max();  // As `deadlines_` has it.
    std::size_t queued_bytes = 0;       // As `queued_bytes_` counts them.
    bool is_announced = false;          // The handler knows it as connected.
  };

  // Those who are being turned away take no room from anyone.
  struct Headcount {
    std::size_t inside = 0;
    std::size_t outside = 0;
  };

  Entry& enrol(const std::shared_ptr<Connection>& connection);
  void announce(Entry& entry);
  void let_in_unless(std::optional<protocol::Error> error, Entry& entry);
  bool has_share(const Address& peer) const;
  std::optional<protocol::Error> check_room(const Address& peer) const;
  std::optional<protocol::Error> check_share(const Address& peer) const;
  bool may_linger(const Address& peer) const;
  void reschedule(Entry& entry, Instant deadline);
  void account_for(Connection& connection);
  void drop_largest();

  HubLimits limits_;
  Handler& handler_;
  ConnectionId last_id_ = 0;
  boost::unordered_flat_map<ConnectionId, Entry> connections_;  // Adding one moves the others.
  Headcount headcount_;
  std::map<Address, Headcount> per_address_;
  std::set<std::pair<Instant, ConnectionId>> deadlines_;
  std::vector<Connection*> dirty_;
  BufferPool buffers_;
  std::size_t queued_bytes_ = 0;
};

}  // namespace battisi::net
