#include "tests/simulation/clients.hpp"

#include <algorithm>

namespace battisi::test {

using namespace referee;

namespace {

// Without a word to the server.
void forget_link(Client& client) { client = {std::move(client.actor)}; }

void hang_up(Client& client) {
  if (client.link) client.link->hang_up();
  forget_link(client);
}

void send_unanswered(const Client& client, const protocol::AnyRequest& body) {
  std::string line;
  protocol::encode(protocol::RequestLine{body, std::nullopt}, line);
  client.link->write(std::move(line), std::nullopt);
}

}  // namespace

// What they do

void Clients::live(Client& client) {
  if (scene_.is_emptying) return hang_up(client);
  if (scene_.is_serving()) act(client);
  const Millis away = client.link || scene_.is_calm ? Millis{} : scene_.time.delay(60000) * 2;
  scene_.time.after(
      Millis{scene_.random.between(1, 3000)} + std::min<Millis>(away, std::chrono::seconds{50}),
      [this, &client] { live(client); });
}

void Clients::lose_daemon() { std::ranges::for_each(scene_.clients, forget_link); }

void Clients::act(Client& client) {
  if (const Actor& actor = client.actor;
      !client.link && actor.player && !actor.token && !actor.code) {
    operator_.fetch_code_for(client);
  } else if (!client.link) {
    connect(client);
  } else if (scene_.is_calm) {
    if (client.awaited > 0) return;
    for (const auto& [id, state] : client.actor.games) {
      if (auto step = Actor::step_to_finish(state, scene_.random)) send(client, *std::move(step));
    }
  } else if (scene_.random.one_in(25)) {
    leave(client);
  } else if (scene_.random.one_in(40)) {
    misbehave(client);
  } else if (client.welcomed && rumour_ && rumour_->kind.rated && scene_.random.one_in(16)) {
    const protocol::Seats& seats = rumour_->players;
    operator_.merge(player_id_text(*client.actor.player),
                    (seats.red ? seats.red : seats.blue)->id.value_or(""));
  } else if (client.welcomed && top_board_ && scene_.random.one_in(10)) {
    send(client, request::Watch{*top_board_});
  } else if (client.welcomed && scene_.random.one_in(20)) {
    send(client, protocol::AnyClubRequest{operator_.any_order()});
  } else if (const EventRecord* event = scene_.random.one_in(3) ? operator_.any_event() : nullptr;
             client.welcomed && event != nullptr) {
    send(client, Actor::event_whim(scene_.random, event_id_text(event->header.id)));
  } else if (client.welcomed && scene_.random.one_in(6)) {
    send(client,
         client.actor.club_whim(scene_.random, operator_.any_player(), scene_.store.club.key));
  } else if (client.welcomed) {
    send(client, client.actor.whim(scene_.random, rumour_ ? &*rumour_ : nullptr));
  }
}

// A few addresses and phones, so that some are shared.
void Clients::connect(Client& client) {
  const auto peer = net::Address::parse("10.0.0." + std::to_string(scene_.random.between(1, 4)));
  constexpr std::array phones{"", "one phone", "another"};
  if (scene_.random.one_in(4)) client.actor.phone = scene_.random.pick(phones);
  client.link = std::make_shared<Link>(
      scene_, *peer, client.actor.phone,
      [this, &client](const Link& link, const protocol::MessageLine* message) {
        if (client.link.get() == &link)
          message != nullptr ? hear(client, *message) : hang_up(client);
      });
  scene_.loop->hub().add(client.link);
  const request::Hello hello = client.actor.hello(scene_.random, scene_.store.club.key);
  client.showed_token = hello.token.has_value();
  send(client, hello);
}

void Clients::leave(Client& client) {
  ++scene_.tally.faults["dropped links"];
  switch (scene_.random.between(0, 4)) {
    case 0: send_unanswered(client, request::Bye{}); return hang_up(client);
    case 1: return hang_up(client);
    case 2: client.link->reset(); return forget_link(client);
    case 3: return forget_link(client);                // The pings find out.
    default: forget_link(client); return act(client);  // A second tab.
  }
}

void Clients::misbehave(Client& client) {
  const request::Sync sync{rumour_ ? rumour_->game : "ZZZZZZ"};
  switch (scene_.random.between(0, 19)) {
    case 0: return client.link->write(std::string(protocol::max_line_bytes + 9, 'x'), std::nullopt);
    case 1:
      client.link->stall(std::chrono::seconds{10});
      for (int left = scene_.random.one_in(2) ? 60 : 500; left > 0; --left) send(client, sync);
      return;
    default: break;
  }
  switch (scene_.random.between(0, 4)) {
    case 0: return client.link->write("{\"type\":", protocol::RequestLine{sync});
    case 1: return client.link->write("", std::nullopt);
    case 2: return send(client, request::Hello{"Mou"});
    default: return send(client, protocol::Ping{});
  }
}

void Clients::meddle_with(const Save& save) {
  const auto* merge = std::get_if<Reseating>(&save.writes.front());
  if (merge == nullptr || scene_.is_calm) return;
  for (Client& client : scene_.clients) {
    if (client.actor.player != merge->from) continue;
    for (const auto& [id, game] : scene_.store.games) {
      if (game.status == Status::waiting && game.seats_player(merge->into.id))
        send(client, request::Join{id});
    }
  }
}

void Clients::send(Client& client, protocol::AnyRequest body) {
  if (!client.link) return;
  protocol::RequestLine request{std::move(body), ++last_request_};
  std::string line;
  protocol::encode(protocol::RequestLine{request.body, request.id}, line);
  client.link->write(std::move(line), std::move(request));
  ++client.awaited;
}

// What they hear

void Clients::hear(Client& client, const protocol::MessageLine& message) {
  const protocol::AnyMessage& body = message.body;
  if (message.re) --client.awaited;
  if (body.is<protocol::Ping>()) return send_unanswered(client, protocol::Pong{});
  if (const auto* state = body.get_if<protocol::GameState>()) return see(client, *state);
  if (const auto* welcome = body.get_if<protocol::Welcome>()) return take_welcome(client, *welcome);
  const auto* error = body.get_if<Error>();
  if (error == nullptr) return take_news(client.actor, body);
  if (error->code == ErrorCode::bad_token && client.showed_token) {
    scene_.auditor.token_refused(client.actor.player.value());
    client.actor.token.reset();
  }
  if (is_closing(error->code) || !client.welcomed) hang_up(client);
}

void Clients::see(Client& client, const protocol::GameState& state) {
  auto& games = client.actor.games;
  const bool is_news = !games.contains(state.game) || games[state.game].seq != state.seq ||
                       games[state.game].status != state.status;
  if (state.result)
    std::erase_if(games, [](const auto& each) { return each.second.result.has_value(); });
  if (state.status != Status::playing && top_board_ == state.game) top_board_.reset();
  if (state.status == Status::playing && !top_board_) top_board_ = state.game;
  if (state.you) games[state.game] = state;
  if (state.status == Status::waiting || scene_.random.one_in(50)) rumour_ = state;
  if (!is_news || state.legal.empty() || !plays(state.you, state.position.turn)) return;
  // It may send the same move again, also on its next connection.
  const protocol::AnyRequest move = Actor::move_in(state, scene_.random);
  for (int copies = !scene_.is_calm && scene_.random.one_in(8) ? 2 : 1; copies > 0; --copies) {
    scene_.time.after(scene_.time.delay(scene_.is_calm ? 100 : 8000),
                      [this, &client, move] { send(client, move); });
  }
}

void Clients::take_welcome(Client& client, const protocol::Welcome& welcome) {
  const auto player = parse_player_id(welcome.player.id);
  // After a merge, one of the two devices is handed to a newcomer.
  for (Client& other : scene_.clients) {
    if (&other == &client || other.actor.player != player) continue;
    hang_up(other);
    other.actor = {};
  }
  // It keeps a code that it may have used.
  client.actor = {.token = welcome.token,
                  .player = player,
                  .code = client.actor.code,
                  .card = client.actor.card,
                  .phone = client.actor.phone};
  client.welcomed = true;
}

void Clients::take_news(Actor& actor, const protocol::AnyMessage& news) {
  if (const auto* challenge = news.get_if<protocol::Challenged>()) {
    actor.challenge = challenge->game;
    ++scene_.tally.club["challenge"];
  }
  if (news.is<protocol::ChallengeClosed>()) actor.challenge.reset();
  if (const auto* own = news.get_if<protocol::OwnCard>()) actor.card = own->card;
  if (const auto* done = news.get_if<protocol::Done>(); done != nullptr && done->token)
    actor.token = done->token;
  if (const auto* recovery = news.get_if<protocol::RecoveryCode>()) {
    actor.code = recovery->code;
    if (recovery->token) actor.token = recovery->token;
  }
}

}  // namespace battisi::test
