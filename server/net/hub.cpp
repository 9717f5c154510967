#include "server/net/hub.hpp"

#include <algorithm>
#include <cassert>

#include "protocol/causes.hpp"

namespace battisi::net {

using protocol::Error;
namespace cause = protocol::cause;

// Coming in

bool Hub::is_trusted_proxy(const Address& peer) const {
  return std::ranges::find(limits_.trusted_proxies, peer) != limits_.trusted_proxies.end();
}

bool Hub::accepts_peer(const Address& peer) const {
  return is_trusted_proxy(peer) || is_local_peer(peer, limits_.also_allowed);
}

void Hub::add(const std::shared_ptr<Connection>& connection) {
  Entry& entry = enrol(connection);
  if (accepts_peer(connection->peer())) return let_in_unless(check_room(connection->peer()), entry);
  handler_.turned_away(*connection, "not on a local network");
  connection->drop();
}

// It takes over the place of `previous` on the server, but not in another address's share.
void Hub::take_successor(const Connection& previous, const std::shared_ptr<Connection>& next) {
  const bool was_let_in = connections_.at(previous.id()).is_announced;
  const Address& peer = next->peer();
  Entry& entry = enrol(next);
  if (peer != previous.peer())
    return let_in_unless(was_let_in ? check_share(peer) : check_room(peer), entry);
  auto error = was_let_in ? std::nullopt : check_room(peer);
  error ? next->turn_away(*std::move(error)) : announce(entry);
}

void Hub::let_in_unless(std::optional<Error> error, Entry& entry) {
  if (!error) return announce(entry);
  Connection& connection = *entry.connection;
  if (may_linger(connection.peer())) return connection.turn_away(*std::move(error));
  connection.refuse(*std::move(error));
  connection.flush();
  connection.drop();
}

Hub::Entry& Hub::enrol(const std::shared_ptr<Connection>& connection) {
  const auto [place, is_new] = connections_.emplace(connection->id(), Entry{connection});
  assert(is_new && "an id is never used twice");
  ++per_address_[connection->peer()].outside;
  ++headcount_.outside;
  connection->mark_dirty();
  return place->second;
}

void Hub::announce(Entry& entry) {
  entry.is_announced = true;
  for (Headcount* count : {&headcount_, &per_address_.at(entry.connection->peer())}) {
    --count->outside;
    ++count->inside;
  }
  handler_.connected(*entry.connection);
}

// A trusted proxy's connections count against its clients, as soon as it has named them.
bool Hub::has_share(const Address& peer) const {
  return !peer.is_loopback() && !is_trusted_proxy(peer);
}

std::optional<Error> Hub::check_room(const Address& peer) const {
  if (headcount_.inside >= limits_.max_connections) {
    return refusal(cause::server_connections,
                   "the server has all the connections that it may have");
  }
  return check_share(peer);
}

std::optional<Error> Hub::check_share(const Address& peer) const {
  if (!has_share(peer) || per_address_.at(peer).inside < limits_.max_per_address())
    return std::nullopt;
  return refusal(cause::address_connections,
                 "your address has all the connections that it may have",
                 {.limit = limits_.max_per_address()});
}

// The newcomer is counted already.
bool Hub::may_linger(const Address& peer) const {
  if (headcount_.outside > max_refused) return false;
  return !has_share(peer) || per_address_.at(peer).outside <= max_refused_per_address;
}

// What connections report

void Hub::became_dirty(Connection& connection) {
  dirty_.push_back(&connection);
  handler_.wake();
}

void Hub::stopped_serving(const Connection& connection) {
  if (connections_.at(connection.id()).is_announced) handler_.disconnected(connection.id());
}

// What its owner calls

void Hub::set_limits(HubLimits limits) {
  limits_ = std::move(limits);
  for (const auto& [id, entry] : connections_) entry.connection->take_new_limits();
}

Connection* Hub::find(ConnectionId id) {
  const auto found = connections_.find(id);
  return found == connections_.end() ? nullptr : found->second.connection.get();
}

void Hub::serve() {
  for (Connection* connection : dirty_) connection->serve();
}

bool Hub::flush() {
  for (Connection* connection : dirty_) {
    connection->flush();
    account_for(*connection);
  }
  dirty_.clear();
  if (queued_bytes_ > limits_.max_queued_bytes) drop_largest();
  return !dirty_.empty();
}

void Hub::reschedule(Entry& entry, Instant deadline) {
  if (deadline == entry.deadline) return;
  deadlines_.erase({entry.deadline, entry.connection->id()});
  entry.deadline = deadline;
  if (deadline != Instant::max()) deadlines_.emplace(deadline, entry.connection->id());
}

// A closed connection leaves here, and may be destroyed.
void Hub::account_for(Connection& connection) {
  Entry& entry = connections_.at(connection.id());
  queued_bytes_ -= entry.queued_bytes;
  entry.queued_bytes = connection.queued_bytes();
  queued_bytes_ += entry.queued_bytes;
  reschedule(entry, connection.deadline());
  connection.mark_clean();
  if (!connection.is_closed()) return;

  assert(entry.queued_bytes == 0 && entry.deadline == Instant::max());
  Headcount& from_peer = per_address_.at(connection.peer());
  for (Headcount* count : {&headcount_, &from_peer})
    --(entry.is_announced ? count->inside : count->outside);
  if (from_peer.inside + from_peer.outside == 0) per_address_.erase(connection.peer());
  connections_.erase(connection.id());
}

void Hub::drop_largest() {
  const auto queue_size = [](const auto& each) { return each.second.queued_bytes; };
  Connection& largest = *std::ranges::max_element(connections_, {}, queue_size)->second.connection;
  handler_.turned_away(largest, "the largest queue, with memory short");
  largest.drop();
}

void Hub::keep_time() {
  const Instant due = now();
  for (std::size_t left = deadlines_at_once;
       left > 0 && !deadlines_.empty() && deadlines_.begin()->first <= due; --left) {
    Entry& entry = connections_.at(deadlines_.begin()->second);
    reschedule(entry, Instant::max());
    entry.connection->mark_dirty();
    entry.connection->keep_time();
  }
}

std::optional<Instant> Hub::next_deadline() const {
  return deadlines_.empty() ? std::nullopt : std::optional{deadlines_.begin()->first};
}

void Hub::close_all(const Error& error) {
  for (const auto& [id, entry] : connections_) entry.connection->send({error});
}

}  // namespace battisi::net
