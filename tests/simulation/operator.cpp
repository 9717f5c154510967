#include "tests/simulation/operator.hpp"

#include <algorithm>

#include "tests/simulation/organiser.hpp"

namespace battisi::test {

using namespace referee;

void Operator::direct_events() {
  if (scene_.is_emptying) return;
  std::vector<std::string> players;
  players.reserve(scene_.clients.size());
  for (const Client& client : scene_.clients)
    players.push_back(player_id_text(client.actor.player.value_or(1)));
  if (const EventRecord* event = scene_.is_calm ? unfinished_event() : any_event()) {
    const bool is_stuck = stuck_events_.contains(event_id_text(event->header.id));
    give_order(scene_.is_calm || (is_stuck && event->round() > 0)
                   ? step_to_finish(*event, is_stuck)
                   : directors_whim(scene_.random, *event, players));
  }
  if (!scene_.is_calm && scene_.random.one_in(unfinished_event() != nullptr ? 100 : 4))
    give_order(random_event(scene_.random));
  scene_.time.after(Millis{scene_.random.between(1, 3000)}, [this] { direct_events(); });
}

void Operator::put_things_right() {
  if (scene_.is_emptying) return;
  if (orders_.empty()) {
    if (!scene_.store.club.is_door_open) give_order(protocol::admin::Door{true});
    const Found kept =
        scene_.store.load(PeopleQuery{.with_banned = true, .only_kept = true, .most = 100});
    for (const PlayerRecord& player : std::get<FoundPeople>(kept).players) {
      if (player.is_banned) give_order(protocol::admin::Unban{player_id_text(player.id)});
    }
    for (const auto& [id, game] : scene_.store.games) {
      if (game.pause == records::PauseKind::organiser) give_order(protocol::admin::Resume{id});
    }
  }
  scene_.time.after(std::chrono::seconds{10}, [this] { put_things_right(); });
}

void Operator::pair_players() {
  protocol::admin::Pair pair{.red = any_player(),
                             .blue = scene_.random.one_in(3) ? "guru:medium" : any_player(),
                             .rules = protocol::RuleChoices{.capture_target = 2}};
  if (scene_.random.one_in(2)) pair.clock = protocol::TimeControl{std::chrono::minutes{1}};
  give_order(std::move(pair));
}

void Operator::meddle_with(const Save& save) {
  const auto* played = std::get_if<NewActions>(&save.writes.back());
  const auto* record = std::get_if<GameRecord>(&save.writes.back());
  if (scene_.is_calm || (played == nullptr && record == nullptr) || !scene_.random.one_in(12))
    return;
  const GameRecord game = record != nullptr ? *record : scene_.store.games.at(played->game);
  const auto player = game.player_at(scene_.random.pick(both_sides));
  const auto request = organisers_whim(
      scene_.random, game.id, player ? player_id_text(*player) : any_player(), any_player());
  scene_.time.in_this_life_after(scene_.time.delay(200), [this, request] { give_order(request); });
}

void Operator::fetch_code_for(Client& client) {
  const auto is_for_client = [&](const auto& each) { return each.second.for_client == &client; };
  if (std::ranges::none_of(orders_, is_for_client))
    give_order(protocol::admin::Code{player_id_text(*client.actor.player)}, &client);
}

// Each is a link of its own, as on the local socket.
void Operator::give_order(protocol::AnyAdminRequest request, Client* for_client) {
  if (!scene_.loop) return;
  const LinkId link = ++scene_.last_link;
  scene_.trace(link, "-> the operator's", protocol::type_of(request));
  orders_[link] = {request, for_client};
  scene_.auditor.opened(link);
  scene_.auditor.asked(link, {protocol::AnyClubRequest{request}, std::int64_t{}});
  scene_.loop->ask_as_operator(std::move(request),
                               [this, link](const std::string& line) { take_reply(link, line); });
}

void Operator::take_reply(LinkId link, const std::string& line) {
  scene_.trace(link, "<-", line);
  const auto order = orders_.extract(link);
  auto reply = protocol::decode_message_line(line);
  require(order && reply, "the operator gets one reply, and can read it");
  reply->re = std::int64_t{};
  scene_.auditor.told(link, *reply, line);
  scene_.auditor.closed(link);

  const auto& [request, for_client] = order.mapped();
  const auto* done = reply->body.get_if<protocol::Done>();
  if (done != nullptr && for_client != nullptr) for_client->actor.code = done->code;
  const auto* next = request.get_if<protocol::admin::NextRound>();
  const auto* error = reply->body.get_if<Error>();
  if (next != nullptr && error != nullptr &&
      (error->cause == cause::no_pairing_left.word ||
       error->cause == cause::too_few_entrants.word || error->cause == cause::too_many_rounds.word))
    stuck_events_.insert(next->event);
}

protocol::AnyAdminRequest Operator::any_order() {
  const auto& games = scene_.random.pick(scene_.clients).actor.games;
  return organisers_whim(scene_.random, games.empty() ? "ZZZZZZ" : games.begin()->first,
                         any_player(), any_player());
}

std::string Operator::any_player() {
  return player_id_text(scene_.random.pick(scene_.clients).actor.player.value_or(0));
}

const EventRecord* Operator::any_event() {
  const auto& events = scene_.store.scores.events;
  if (events.empty() || !scene_.random.one_in(3)) return unfinished_event();
  return &events.at(EventId{scene_.random.between(1, static_cast<int>(events.size()))});
}

const EventRecord* Operator::unfinished_event() const {
  for (const auto& [id, event] : scene_.store.scores.events) {
    if (!event.header.finished) return &event;
  }
  return nullptr;
}

}  // namespace battisi::test
