#include "tests/simulation/clients.hpp"

#include <algorithm>

namespace battisi::test {

using namespace referee;

void Clients::live(Client& client) {
  if (scene_.is_emptying) return links_.cut(client.link.value_or(0));
  if (scene_.referee) act(client);
  const Millis away = client.link || scene_.is_calm ? Millis{} : scene_.time.delay(60000) * 2;
  scene_.time.after(
      Millis{scene_.random.between(1, 3000)} + std::min<Millis>(away, std::chrono::seconds{50}),
      [this, &client] { live(client); });
}

void Clients::act(Client& client) {
  if (const Actor& actor = client.actor;
      !client.link && actor.player && !actor.token && !actor.code) {
    operator_.fetch_code_for(client);
  } else if (!client.link) {
    links_.open(client);
    links_.send(client, client.actor.hello(scene_.random));
  } else if (scene_.is_calm) {
    for (const auto& [id, state] : client.actor.games) {
      if (auto step = Actor::step_to_finish(state, scene_.random))
        links_.send(client, *std::move(step));
    }
  } else if (scene_.random.one_in(25)) {
    ++scene_.tally.drops;
    links_.cut(*client.link, scene_.time.delay(20000));
  } else if (client.welcomed && scene_.random.one_in(20)) {
    links_.send(client, protocol::AnyClubRequest{operator_.any_order()});
  } else if (const EventRecord* event = scene_.random.one_in(3) ? operator_.any_event() : nullptr;
             client.welcomed && event != nullptr) {
    links_.send(client, Actor::event_whim(scene_.random, event_id_text(event->header.id)));
  } else if (client.welcomed && scene_.random.one_in(6)) {
    links_.send(client, client.actor.club_whim(scene_.random, operator_.any_player(),
                                               scene_.store.club.key));
  } else if (client.welcomed) {
    links_.send(client, client.actor.whim(scene_.random, rumour_ ? &*rumour_ : nullptr));
  }
}

void Clients::deliver(ConnectionId to, const protocol::ServedMessage& message) {
  Link* link = links_.find(to);
  if (link == nullptr) return;
  if (message.re) {
    require(std::exchange(link->awaited, std::nullopt) == message.re, "a request gets one reply");
    if (const auto order = std::exchange(link->order, std::nullopt))
      operator_.check_reply(*order, message.body);
  }
  if (const auto* welcome = message.body.get_if<protocol::Welcome>()) {
    scene_.club_ledger.welcomed(*welcome, link->code);
    if (link->code) ++scene_.tally.club["code used"];
  }
  hear(*link->client, to, message.body);
}

void Clients::hear(Client& client, ConnectionId link, const protocol::AnyMessage& body) {
  const auto* state = body.get_if<protocol::GameState>();
  if (state != nullptr)
    scene_.ledger.shown(*state, client.link == link ? client.actor.player : std::nullopt);
  if (scene_.event_ledger.shown(body))
    ++scene_.tally.club[std::string{protocol::type_of(body)} + " checked"];
  if (client.link != link) return;
  if (state != nullptr) return see(client, *state);
  if (const auto* welcome = body.get_if<protocol::Welcome>()) return take_welcome(client, *welcome);
  const auto* error = body.get_if<Error>();
  if (error == nullptr) return take_news(client.actor, body);
  if (error->code == ErrorCode::bad_token && !links_.find(link)->code && client.actor.token)
    scene_.club_ledger.token_refused(*std::exchange(client.actor.token, std::nullopt));
  if (is_closing(error->code) || !client.welcomed) links_.cut(link);
}

void Clients::see(Client& client, const protocol::GameState& state) {
  auto& games = client.actor.games;
  const bool is_news = !games.contains(state.game) || games[state.game].seq != state.seq ||
                       games[state.game].status != state.status;
  if (state.result)
    std::erase_if(games, [](const auto& each) { return each.second.result.has_value(); });
  if (state.you) games[state.game] = state;
  if (state.status == Status::waiting || scene_.random.one_in(50)) rumour_ = state;
  if (!is_news || state.legal.empty() || !plays(state.you, state.position.turn)) return;
  // It may send the same move again, also on its next connection.
  const protocol::AnyRequest move = Actor::move_in(state, scene_.random);
  for (int copies = !scene_.is_calm && scene_.random.one_in(8) ? 2 : 1; copies > 0; --copies) {
    scene_.time.after(scene_.time.delay(scene_.is_calm ? 100 : 8000),
                      [this, &client, move] { links_.send(client, move); });
  }
}

void Clients::take_welcome(Client& client, const protocol::Welcome& welcome) {
  const auto player = parse_player_id(welcome.player.id);
  // After a merge, one of the two devices is handed to a newcomer.
  for (Client& other : scene_.clients) {
    if (&other == &client || other.actor.player != player) continue;
    links_.cut(other.link.value_or(0));
    other.actor = {};
  }
  client.actor = {welcome.token, player};
  client.welcomed = true;
}

void Clients::take_news(Actor& actor, const protocol::AnyMessage& news) {
  if (const auto* challenge = news.get_if<protocol::Challenged>()) {
    actor.challenge = challenge->game;
    ++scene_.tally.club["challenge"];
  }
  if (news.is<protocol::ChallengeClosed>()) actor.challenge.reset();
  if (const auto* recovery = news.get_if<protocol::RecoveryCode>()) {
    actor.code = recovery->code;
    if (recovery->token) actor.token = recovery->token;
  }
}

}  // namespace battisi::test
