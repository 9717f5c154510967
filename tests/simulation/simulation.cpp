#include "tests/simulation/simulation.hpp"

#include <algorithm>
#include <deque>

#include "server/club/club.hpp"
#include "server/referee/referee.hpp"
#include "tests/simulation/actor.hpp"
#include "tests/simulation/bounds.hpp"
#include "tests/simulation/club_ledger.hpp"
#include "tests/simulation/event_ledger.hpp"
#include "tests/simulation/organiser.hpp"
#include "tests/simulation/workers.hpp"
#include "tests/support/memory_store.hpp"

namespace battisi::test {
namespace {

using namespace referee;
using namespace std::chrono_literals;
using Body = protocol::ServedRequest::Body;

constexpr auto stormy_time = 5min;
constexpr auto longest_calm = 2h;
// Small, so that ten clients are a crowd.
constexpr Pacing pacing{
    .games_at_once = 2, .few_watchers = 1, .readers_at_once = 2, .listings_at_once = 2};

struct Client {
  Actor actor;
  std::optional<ConnectionId> link;
  bool welcomed = false;
};

// A connection as the server sees it. It may outlive its client's interest in it.
struct Link {
  Client* client = nullptr;
  std::deque<protocol::ServedRequest> arrived;
  Instant last_arrival;
  std::optional<protocol::RequestId> awaited;
  bool in_flight = false;
  std::optional<std::string> code;                // Of its hello.
  std::optional<protocol::admin::Request> order;  // In flight.
};

// A request of the operator's, perhaps on behalf of a client that has lost its token.
struct Order {
  protocol::admin::Request request;
  Client* for_client = nullptr;
};

class Simulation final : GameObserver {
 public:
  Simulation(std::uint64_t seed, Tally& tally)
      : random_(seed), tally_(tally), clients_(static_cast<std::size_t>(random_.between(2, 10))) {}

  void run() {
    boot();
    for (Client& client : clients_) live(client);
    do_mischief();
    if (random_.one_in(2)) direct_events();
    run_while([&] { return now_ < Instant{stormy_time}; });
    calm_ = true;
    disk_broken_ = false;
    put_things_right();
    const auto unfinished = [](const auto& each) { return !each.second.result; };
    run_while([&] {
      return now_ < Instant{stormy_time + 1min} || unfinished_event() != nullptr ||
             std::ranges::any_of(store_.games, unfinished);
    });
    leaving_ = true;
    run_while([] { return true; });
    require(std::ranges::none_of(store_.games, unfinished), "every game has finished");
    require(referee_->census().games == 0 && referee_->census().connections == 0, "memory empties");
    tally_.games += ledger_.games_ended();
    tally_.actions += ledger_.actions();
    for (const auto& [reason, games] : ledger_.endings()) tally_.endings[reason] += games;
    for (const AuditEntry& entry : store_.audit) ++tally_.club[entry.action];
    for (const auto& [id, event] : store_.scores.events)
      tally_.club[std::string{name_of(event.header.format)}] += event.round() > 1 ? 1 : 0;
  }

 private:
  // Time

  void run_while(const std::function<bool()>& going) {
    while (going()) {
      require(now_ < Instant{stormy_time + longest_calm},
              "once the faults stop, every game can finish");
      // The timer may be late, so that an input gets in before it.
      const auto deadline = referee_ ? referee_->next_deadline() : std::nullopt;
      const auto work = referee_ ? referee_->next_work() : std::nullopt;
      const Instant next_event = time_.next();
      // Likewise, inputs get in between the parts of the work that is left.
      if (work && *work + Millis{random_.between(0, 20)} <
                      std::min(next_event, deadline.value_or(next_event))) {
        now_ = std::max(now_, *work) + Millis{random_.between(0, 1)};
        now_ = std::min(now_, next_event);
        referee_->carry_on(now_,
                           [this](ConnectionId /*link*/) { return calm_ || !random_.one_in(4); });
      } else if (deadline && *deadline + 3ms < next_event) {
        now_ = std::max(now_, *deadline + Millis{random_.between(0, 3)});
        referee_->tick(now_);
      } else if (time_.is_empty()) {
        return;
      } else {
        time_.run_next();
      }
      carry_out_effects();
    }
  }

  // The server

  void boot() {
    Settings settings{.server = {.levels = {"easy", "medium"}}, .pin = "0427", .max_games = 40};
    settings.limits.reconnect = Millis{random_.one_in(3) ? 30000 : random_.between(500, 5000)};
    const World world{[this] { return random_.next(); },
                      [this] { return WallTime{Millis{random_.between(0, 1000000)}}; }};
    settings.pacing = pacing;
    Restored restored = store_.restart();
    ledger_.restarted(store_.games);
    club_ledger_.restarted();
    event_ledger_.reported();
    referee_.emplace(settings, world, std::move(restored), now_, club::open_club,
                     std::vector<GameObserver*>{this});
  }

  void crash() {
    time_.end_this_life();
    ++tally_.crashes;
    referee_.reset();
    workers_.is_reviewing = false;
    links_.clear();
    orders_.clear();
    disk_queue_.clear();
    for (Client& client : clients_) client = {std::move(client.actor)};
    time_.after(time_.delay(40000), [this] { boot(); });
  }

  void do_mischief() {
    if (calm_) return;
    if (referee_ && random_.one_in(12)) crash();
    if (referee_ && random_.one_in(2)) start_described_game();
    disk_broken_ = random_.one_in(disk_broken_ ? 3 : 12);
    time_.after(Millis{random_.between(1, 15000)}, [this] { do_mischief(); });
  }

  // As an organiser would

  std::string any_player() {
    return player_id_text(random_.pick(clients_).actor.player.value_or(0));
  }

  protocol::admin::Request any_order() {
    const auto& games = random_.pick(clients_).actor.games;
    return organisers_whim(random_, games.empty() ? "ZZZZZZ" : games.begin()->first, any_player(),
                           any_player());
  }

  void give_order(protocol::admin::Request request, Client* for_client = nullptr) {
    if (!referee_) return;
    orders_[++last_link_] = {request, for_client};
    referee_->operator_request(now_, last_link_, std::move(request));
    carry_out_effects();
  }

  const EventRecord* unfinished_event() const {
    for (const auto& [id, event] : store_.scores.events) {
      if (!event.header.finished) return &event;
    }
    return nullptr;
  }

  const EventRecord* any_event() {
    const auto& events = store_.scores.events;
    if (events.empty() || !random_.one_in(3)) return unfinished_event();
    return &events.at(EventId{random_.between(1, static_cast<int>(events.size()))});
  }

  void direct_events() {
    if (leaving_) return;
    std::vector<std::string> players;
    players.reserve(clients_.size());
    for (const Client& client : clients_)
      players.push_back(player_id_text(client.actor.player.value_or(1)));
    if (const EventRecord* event = calm_ ? unfinished_event() : any_event()) {
      const bool is_stuck = stuck_events_.contains(event_id_text(event->header.id));
      give_order(calm_ || (is_stuck && event->round() > 0)
                     ? step_to_finish(*event, is_stuck)
                     : directors_whim(random_, *event, players));
    }
    if (!calm_ && random_.one_in(unfinished_event() != nullptr ? 100 : 4))
      give_order(random_event(random_));
    time_.after(Millis{random_.between(1, 3000)}, [this] { direct_events(); });
  }

  // The worst moment is while the game, or its player, is being saved.
  void meddle_with(const Save& save) {
    const auto* played = std::get_if<NewActions>(&save.writes.back());
    const auto* record = std::get_if<GameRecord>(&save.writes.back());
    if (calm_ || (played == nullptr && record == nullptr) || !random_.one_in(12)) return;
    const GameRecord game = record != nullptr ? *record : store_.games.at(played->game);
    const auto player = game.player_at(random_.pick(both_sides));
    const auto request = organisers_whim(
        random_, game.id, player ? player_id_text(*player) : any_player(), any_player());
    time_.in_this_life_after(time_.delay(200), [this, request] { give_order(request); });
  }

  void put_things_right() {
    if (leaving_) return;
    if (orders_.empty()) {
      if (!store_.club.is_door_open) give_order(protocol::admin::Door{true});
      const Found kept =
          store_.load(PeopleQuery{.with_banned = true, .only_kept = true, .most = 100});
      for (const PlayerRecord& player : std::get<FoundPeople>(kept).players) {
        if (player.is_banned) give_order(protocol::admin::Unban{player_id_text(player.id)});
      }
      for (const auto& [id, game] : store_.games) {
        if (game.paused_by_organiser) give_order(protocol::admin::Resume{id});
      }
    }
    time_.after(10s, [this] { put_things_right(); });
  }

  void check_order(const protocol::admin::Request& request,
                   const protocol::ServedMessage::Body& reply, Client* for_client) {
    const auto* next = std::get_if<protocol::admin::NextRound>(&request);
    if (const auto* error = std::get_if<Error>(&reply);
        next != nullptr && error != nullptr &&
        (error->cause == cause::no_pairing_left.word ||
         error->cause == cause::too_few_entrants.word))
      stuck_events_.insert(next->event);
    const auto* done = std::get_if<protocol::Done>(std::get_if<protocol::ClubMessage>(&reply));
    if (done == nullptr) return;
    club_ledger_.done(request, *done, now_ < last_failed_save_ + 5s);
    if (for_client != nullptr) for_client->actor.code = done->code;
  }

  void start_described_game() {
    GameDescription description{.rules = {.capture_target = 2}};
    for (const Side side : both_sides) {
      const Found found = store_.load(PlayerQuery{random_.pick(clients_).actor.token.value_or("")});
      const auto& player = std::get<FoundPlayer>(found).player;
      if (!player || player->is_banned || !orders_.empty() || has_wire_order()) return;
      description.seats[side] = PersonSeat{player->id, player->name};
    }
    if (random_.one_in(3)) description.seats.blue = GuruSeat{"medium"};
    if (random_.one_in(2)) description.clock = {{1min}};
    require(static_cast<bool>(referee_->start_game(description, {}, {})),
            "a described game starts");
  }

  bool has_wire_order() const {
    return std::ranges::any_of(links_,
                               [](const auto& each) { return each.second.order.has_value(); });
  }

  void game_ending(const GameRecord& record, std::vector<Write>& writes) override {
    writes.emplace_back(LatestGame{Ledger::observer, record.id});
  }
  void game_ended(const GameRecord& record) override {
    ledger_.observed_end(record);
    if (!calm_ && random_.one_in(20)) start_described_game();
  }

  // Effects

  void carry_out_effects() {
    std::vector<Effect> effects;
    while (referee_ && (referee_->take_effects(effects), !effects.empty())) {
      check_work_is_bounded(effects, pacing, std::exchange(organiser_acted_, false));
      for (Effect& effect : effects) std::visit([this](auto& each) { carry_out(each); }, effect);
      effects.clear();
    }
  }

  void carry_out(Send& send) {
    if (const auto order = orders_.find(send.to); order != orders_.end())
      return check_order(order->second.request, send.message.body, order->second.for_client);
    const auto link = links_.find(send.to);
    if (link == links_.end()) return;
    if (send.message.re) {
      require(std::exchange(link->second.awaited, std::nullopt) == send.message.re,
              "a request gets one reply");
      if (const auto order = std::exchange(link->second.order, std::nullopt))
        check_order(*order, send.message.body, nullptr);
    }
    if (const auto* welcome = std::get_if<protocol::Welcome>(&send.message.body)) {
      club_ledger_.welcomed(*welcome, link->second.code);
      if (link->second.code) ++tally_.club["code used"];
    }
    hear(*link->second.client, send.to, send.message.body);
  }

  void carry_out(Publish& publish) {
    for (const ConnectionId to : publish.to) {
      for (const auto& bulletin : publish.bulletins) {
        Send send{to, bulletin->message};
        carry_out(send);
      }
    }
  }

  void carry_out(Ready& ready) {
    ledger_.answered(ready.connection);
    if (orders_.erase(ready.connection) > 0)
      time_.in_this_life_after({},
                               [this, id = ready.connection] { referee_->disconnected(now_, id); });
    const auto link = links_.find(ready.connection);
    if (link == links_.end()) return;
    require(!link->second.awaited, "a request is answered before the next");
    link->second.in_flight = false;
    time_.in_this_life_after({}, [this, id = ready.connection] { hand_in(id); });
  }

  void carry_out(Close& close) { cut(close.connection, {}); }
  static void carry_out(Note& note) {
    if (note.severity == Severity::error)
      throw std::logic_error{"the referee failed: " + note.detail};
  }

  void carry_out(PinChanged& /*pin*/) {}
  void carry_out(auto& work) { workers_.carry_out(work); }

  // The disk

  void carry_out(Save& save) {
    ledger_.saving(save, now_);
    club_ledger_.saving(save);
    meddle_with(save);
    queue_for_disk(std::move(save));
  }

  // It reads at some moment, and commits may be reported before its answer is.
  void carry_out(Load& load) {
    time_.in_this_life_after(time_.delay(300), [this, load] {
      const Found found =
          disk_broken_ && random_.one_in(2) ? LoadFailed{} : store_.load(load.query);
      time_.in_this_life_after(time_.delay(1000),
                               [this, id = load.id, found] { referee_->loaded(now_, id, found); });
    });
  }

  void queue_for_disk(Save job) {
    disk_queue_.push_back(std::move(job));
    if (disk_queue_.size() == 1)
      time_.in_this_life_after(time_.delay(300), [this] { work_disk(); });
  }

  // A crash may come between a commit and the news of it.
  void work_disk() {
    const bool works = !disk_broken_ && (calm_ || !random_.one_in(2000));
    if (works) {
      store_.commit(disk_queue_.front());
      ledger_.committing(disk_queue_.front());
      club_ledger_.committing(disk_queue_.front());
      event_ledger_.committing(disk_queue_.front());
    }
    time_.in_this_life_after(time_.delay(100), [this, works] {
      referee_->tick(now_);  // The ledger must see what was overdue before it hears this news.
      carry_out_effects();
      const auto job = std::move(disk_queue_.front());
      disk_queue_.pop_front();
      if (!disk_queue_.empty()) time_.in_this_life_after({}, [this] { work_disk(); });
      tally_.failed_saves += works ? 0 : 1;
      organiser_acted_ = std::ranges::any_of(job.writes, [](const Write& write) {
        return std::holds_alternative<AuditEntry>(write) ||
               std::holds_alternative<EventChange>(write);
      });
      ledger_.reported(job, works, now_);
      if (works) club_ledger_.reported(job);
      event_ledger_.reported();
      if (!works) last_failed_save_ = now_;
      referee_->saved(now_, job.id, works ? SaveOutcome::committed : SaveOutcome::disk_failed);
      require(ledger_.every_end_was_observed(), "observers hear of every end");
    });
  }

  // Links

  void send(Client& client, Body body) {
    if (!client.link) return;
    Link& link = links_.at(*client.link);
    link.last_arrival = std::max(link.last_arrival, now_ + time_.delay(2000));
    time_.after(link.last_arrival - now_,
                [this, id = *client.link,
                 request = protocol::ServedRequest{std::move(body), ++last_request_}] {
                  if (!links_.contains(id)) return;
                  if (links_.at(id).in_flight || !links_.at(id).arrived.empty()) {
                    referee_->request_waits(now_, id, request);
                    carry_out_effects();
                    if (!links_.contains(id)) return;
                  }
                  links_.at(id).arrived.push_back(request);
                  hand_in(id);
                });
  }

  void hand_in(ConnectionId id) {
    const auto found = links_.find(id);
    if (found == links_.end() || found->second.in_flight || found->second.arrived.empty()) return;
    Link& link = found->second;
    protocol::ServedRequest request = std::move(link.arrived.front());
    link.arrived.pop_front();
    link.in_flight = true;
    link.awaited = request.id;
    if (const auto* hello = std::get_if<protocol::request::Hello>(&request.body))
      link.code = hello->code;
    if (const auto* order = std::get_if<protocol::admin::Request>(
            std::get_if<protocol::ClubRequest>(&request.body)))
      link.order = *order;
    ledger_.asked(id, link.client->actor.player.value_or(0), request);
    referee_->request(now_, id, std::move(request));
  }

  // The client knows at once, and the server after `unnoticed`.
  void cut(ConnectionId id, Millis unnoticed) {
    if (!links_.contains(id)) return;
    if (Client& client = *links_.at(id).client; client.link == id)
      client = {std::move(client.actor)};
    time_.in_this_life_after(unnoticed, [this, id] {
      if (links_.erase(id) > 0) referee_->disconnected(now_, id);
    });
  }

  // Clients

  void hear(Client& client, ConnectionId link, const protocol::ServedMessage::Body& body) {
    const auto* state = std::get_if<protocol::GameState>(&body);
    if (state != nullptr)
      ledger_.shown(*state, client.link == link ? client.actor.player : std::nullopt);
    if (const auto* news = std::get_if<protocol::ClubMessage>(&body);
        news != nullptr && event_ledger_.shown(*news))
      ++tally_.club[std::string{protocol::type_of(*news)} + " checked"];
    if (client.link != link) return;
    if (state != nullptr) return see(client, *state);
    if (const auto* welcome = std::get_if<protocol::Welcome>(&body)) {
      take_welcome(client, *welcome);
    } else if (const auto* news = std::get_if<protocol::ClubMessage>(&body)) {
      take_news(client.actor, *news);
    } else if (const auto* error = std::get_if<protocol::Error>(&body)) {
      if (error->code == protocol::ErrorCode::bad_token && !links_.at(link).code &&
          client.actor.token)
        club_ledger_.token_refused(*std::exchange(client.actor.token, std::nullopt));
      if (is_closing(error->code) || !client.welcomed) cut(link, {});
    }
  }

  void take_welcome(Client& client, const protocol::Welcome& welcome) {
    const auto player = parse_player_id(welcome.player.id);
    // After a merge, one of the two devices is handed to a newcomer.
    for (Client& other : clients_) {
      if (&other == &client || other.actor.player != player) continue;
      cut(other.link.value_or(0), {});
      other.actor = {};
    }
    client.actor = {welcome.token, player};
    client.welcomed = true;
  }

  void take_news(Actor& actor, const protocol::ClubMessage& news) {
    if (const auto* challenge = std::get_if<protocol::Challenged>(&news)) {
      actor.challenge = challenge->game;
      ++tally_.club["challenge"];
    }
    if (std::holds_alternative<protocol::ChallengeClosed>(news)) actor.challenge.reset();
    if (const auto* recovery = std::get_if<protocol::RecoveryCode>(&news)) {
      actor.code = recovery->code;
      if (recovery->token) actor.token = recovery->token;
    }
  }

  void see(Client& client, const protocol::GameState& state) {
    auto& games = client.actor.games;
    const bool is_news = !games.contains(state.game) || games[state.game].seq != state.seq ||
                         games[state.game].status != state.status;
    if (state.result)
      std::erase_if(games, [](const auto& each) { return each.second.result.has_value(); });
    if (state.you) games[state.game] = state;
    if (state.status == Status::waiting || random_.one_in(50)) rumour_ = state;
    if (!is_news || state.legal.empty() || !plays(state.you, state.position.turn)) return;
    // It may send the same move again, also on its next connection.
    const Body move = Actor::move_in(state, random_);
    for (int copies = !calm_ && random_.one_in(8) ? 2 : 1; copies > 0; --copies) {
      time_.after(time_.delay(calm_ ? 100 : 8000), [this, &client, move] { send(client, move); });
    }
  }

  void live(Client& client) {
    if (leaving_) return cut(client.link.value_or(0), {});
    if (referee_) act(client);
    const Millis away = client.link || calm_ ? Millis{} : time_.delay(60000) * 2;
    time_.after(Millis{random_.between(1, 3000)} + std::min<Millis>(away, 50s),
                [this, &client] { live(client); });
  }

  void act(Client& client) {
    if (const Actor& actor = client.actor;
        !client.link && actor.player && !actor.token && !actor.code) {
      if (std::ranges::none_of(orders_,
                               [&](const auto& each) { return each.second.for_client == &client; }))
        give_order(protocol::admin::Code{player_id_text(*actor.player)}, &client);
    } else if (!client.link) {
      client.link = ++last_link_;
      links_[last_link_] = {&client};
      referee_->connected(now_, last_link_, "10.0.0.1");
      send(client, client.actor.hello(random_));
    } else if (calm_) {
      for (const auto& [id, state] : client.actor.games) {
        if (auto step = Actor::step_to_finish(state, random_)) send(client, *std::move(step));
      }
    } else if (random_.one_in(25)) {
      ++tally_.drops;
      cut(*client.link, time_.delay(20000));
    } else if (client.welcomed && random_.one_in(20)) {
      send(client, protocol::ClubRequest{any_order()});
    } else if (const EventRecord* event = random_.one_in(3) ? any_event() : nullptr;
               client.welcomed && event != nullptr) {
      send(client, Actor::event_whim(random_, event_id_text(event->header.id)));
    } else if (client.welcomed && random_.one_in(6)) {
      send(client, client.actor.club_whim(random_, any_player(), store_.club.key));
    } else if (client.welcomed) {
      send(client, client.actor.whim(random_, rumour_ ? &*rumour_ : nullptr));
    }
  }

  Random random_;
  Tally& tally_;
  Timeline time_{random_};
  Instant& now_ = time_.now;
  MemoryStore store_;
  Ledger ledger_;
  ClubLedger club_ledger_{store_};
  EventLedger event_ledger_{store_};
  Instant last_failed_save_;
  std::optional<Referee> referee_;
  Workers workers_{random_, time_, referee_, ledger_, tally_};
  std::deque<Save> disk_queue_;
  std::vector<Client> clients_;
  std::map<ConnectionId, Link> links_;
  std::map<ConnectionId, Order> orders_;
  std::optional<protocol::GameState> rumour_;
  ConnectionId last_link_ = 0;
  std::int64_t last_request_ = 0;
  std::set<std::string> stuck_events_;  // In which no round can be paired.
  bool disk_broken_ = false;
  bool organiser_acted_ = false;  // In the latest input.
  bool calm_ = false;
  bool leaving_ = false;
};

}  // namespace

void simulate(std::uint64_t seed, Tally& tally) { Simulation{seed, tally}.run(); }

}  // namespace battisi::test
