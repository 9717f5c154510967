#include "server/net/hub.hpp"

namespace battisi::net {
namespace {

using protocol::Error;
using protocol::ErrorCode;

constexpr std::size_t buffer_bytes = 2048;
constexpr std::size_t max_spare_buffers = 512;

}  // namespace

std::optional<Error> Hub::check_room(const Address& peer) const {
  if (connections_.size() > limits_.max_connections) {
    return Error{ErrorCode::server_full, "the server has all the connections that it may have"};
  }
  if (peer.is_loopback() || per_address_.at(peer) <= limits_.max_per_address()) return std::nullopt;
  return Error{ErrorCode::server_full, "your address has all the connections that it may have"};
}

std::size_t Hub::enrol(const std::shared_ptr<Connection>& connection) {
  connections_.emplace(connection->id(), connection);
  stir(*connection);
  return ++per_address_[connection->peer()];
}

void Hub::announce(Connection& connection) {
  connection.announced_ = true;
  handler_.connected(connection.id(), connection.peer());
}

void Hub::add(const std::shared_ptr<Connection>& connection) {
  const Address& peer = connection->peer();
  const std::size_t from_peer = enrol(connection);
  if (!is_local_peer(peer, limits_.also_allowed)) {
    handler_.turned_away(peer, "not on a local network");
    return connection->drop();
  }
  if (auto error = check_room(peer)) {
    connection->refuse(*std::move(error));
    const bool hogging = !peer.is_loopback() && from_peer > limits_.max_per_address() + 1;
    if (!hogging && connections_.size() <= limits_.max_connections + max_refused) return;
    connection->flush();
    return connection->drop();
  }
  announce(*connection);
}

void Hub::set_limits(HubLimits limits) {
  limits_ = std::move(limits);
  for (const auto& [id, connection] : connections_) {
    connection->inbox_.set_rate(limits_.protocol.messages_per_second);
    stir(*connection);
  }
}

Connection* Hub::find(ConnectionId id) {
  const auto found = connections_.find(id);
  return found == connections_.end() ? nullptr : found->second.get();
}

void Hub::stir(Connection& connection) {
  if (std::exchange(connection.stirred_, true)) return;
  stirred_.push_back(&connection);
  handler_.wake();
}

void Hub::lend(std::string& outbox) {
  if (spare_buffers_.empty()) return outbox.reserve(buffer_bytes);
  outbox = std::move(spare_buffers_.back());
  spare_buffers_.pop_back();
}

void Hub::recycle(std::string& outbox) {
  std::string buffer;
  buffer.swap(outbox);
  buffer.clear();
  if (buffer.capacity() == buffer_bytes && spare_buffers_.size() < max_spare_buffers)
    spare_buffers_.push_back(std::move(buffer));
}

void Hub::serve() {
  for (Connection* connection : stirred_) connection->serve();
}

bool Hub::flush() {
  for (Connection* connection : stirred_) {
    connection->flush();
    account_for(*connection);
  }
  stirred_.clear();
  if (queued_bytes_ > limits_.max_queued_bytes) drop_largest();
  return !stirred_.empty();
}

void Hub::account_for(Connection& connection) {
  const bool closed = connection.phase_ == Connection::Phase::closed;
  queued_bytes_ += connection.queued_bytes() -
                   std::exchange(connection.counted_bytes_, connection.queued_bytes());
  const Instant deadline = closed ? Instant::max() : connection.deadline();
  if (deadline != connection.scheduled_) {
    deadlines_.erase({std::exchange(connection.scheduled_, deadline), connection.id()});
    if (deadline != Instant::max()) deadlines_.emplace(deadline, connection.id());
  }
  // A closed one stays marked, so that its transport's last completions cannot stir it again.
  connection.stirred_ = closed;
  if (!closed) return;
  if (--per_address_[connection.peer()] == 0) per_address_.erase(connection.peer());
  connections_.erase(connection.id());
}

void Hub::drop_largest() {
  const auto largest = std::ranges::max_element(
      connections_, {}, [](const auto& each) { return each.second->counted_bytes_; });
  handler_.turned_away(largest->second->peer(), "the largest queue, with memory short");
  largest->second->drop();
}

void Hub::keep_time() {
  const Instant due = now();
  while (!deadlines_.empty() && deadlines_.begin()->first <= due) {
    Connection& connection = *find(deadlines_.begin()->second);
    deadlines_.erase(deadlines_.begin());
    connection.scheduled_ = Instant::max();
    stir(connection);
    connection.keep_time();
  }
}

std::optional<Instant> Hub::next_deadline() const {
  return deadlines_.empty() ? std::nullopt : std::optional{deadlines_.begin()->first};
}

void Hub::close_all(const Error& error) {
  for (const auto& [id, connection] : connections_) connection->send({error});
}

}  // namespace battisi::net
