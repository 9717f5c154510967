#include "tests/simulation/links.hpp"

#include <algorithm>

namespace battisi::test {

using namespace referee;

void Links::open(Client& client) {
  const ConnectionId id = ++scene_.last_connection;
  client.link = id;
  links_[id] = {&client};
  scene_.referee->connected(scene_.time.now, id, "10.0.0.1");
}

void Links::send(const Client& client, protocol::AnyRequest body) {
  if (!client.link) return;
  Link& link = links_.at(*client.link);
  link.last_arrival = std::max(link.last_arrival, scene_.time.now + scene_.time.delay(2000));
  const protocol::ServedRequest request{std::move(body), ++last_request_};
  scene_.time.after(link.last_arrival - scene_.time.now,
                    [this, id = *client.link, request] { arrive(id, request); });
}

void Links::arrive(ConnectionId id, const protocol::ServedRequest& request) {
  if (!links_.contains(id)) return;
  if (links_.at(id).in_flight || !links_.at(id).arrived.empty()) {
    scene_.referee->request_waits(scene_.time.now, id, request);
    scene_.carry_out_effects();
    if (!links_.contains(id)) return;
  }
  links_.at(id).arrived.push_back(request);
  hand_in(id);
}

void Links::hand_in(ConnectionId id) {
  Link* link = find(id);
  if (link == nullptr || link->in_flight || link->arrived.empty()) return;
  protocol::ServedRequest request = std::move(link->arrived.front());
  link->arrived.pop_front();
  link->in_flight = true;
  link->awaited = request.id;
  if (const auto* hello = request.body.get_if<request::Hello>()) link->code = hello->code;
  if (const auto* club = request.body.get_if<protocol::AnyClubRequest>()) {
    if (const auto* order = club->get_if<protocol::AnyAdminRequest>()) link->order = *order;
  }
  scene_.ledger.asked(id, link->client->actor.player.value_or(0), request);
  scene_.referee->request(scene_.time.now, id, std::move(request));
}

void Links::ready(ConnectionId id) {
  Link* link = find(id);
  if (link == nullptr) return;
  require(!link->awaited, "a request is answered before the next");
  link->in_flight = false;
  scene_.time.in_this_life_after({}, [this, id] { hand_in(id); });
}

void Links::cut(ConnectionId id, Millis unnoticed) {
  if (!links_.contains(id)) return;
  if (Client& client = *links_.at(id).client; client.link == id) client = {std::move(client.actor)};
  scene_.time.in_this_life_after(unnoticed, [this, id] {
    if (links_.erase(id) > 0) scene_.referee->disconnected(scene_.time.now, id);
  });
}

void Links::crash() {
  links_.clear();
  for (Client& client : scene_.clients) client = {std::move(client.actor)};
}

Link* Links::find(ConnectionId id) {
  const auto found = links_.find(id);
  return found == links_.end() ? nullptr : &found->second;
}

bool Links::has_order_in_flight() const {
  return std::ranges::any_of(links_,
                             [](const auto& each) { return each.second.order.has_value(); });
}

}  // namespace battisi::test
