#include "tests/simulation/simulation.hpp"

#include <algorithm>

#include "server/club/club.hpp"
#include "tests/simulation/bounds.hpp"
#include "tests/simulation/clients.hpp"
#include "tests/simulation/workers.hpp"

namespace battisi::test {
namespace {

using namespace referee;
using namespace std::chrono_literals;

constexpr auto stormy_time = 5min;
constexpr auto longest_calm = 2h;
// Small, so that ten clients are a crowd.
constexpr Pacing pacing{
    .games_at_once = 2, .few_watchers = 1, .readers_at_once = 2, .listings_at_once = 2};

// Boots and crashes the referee, keeps its time, and hands its effects to the simulated parts.
class Simulation final : GameObserver {
 public:
  Simulation(std::uint64_t seed, Tally& tally)
      : scene_{Random{seed}, tally, [this] { carry_out_effects(); }} {}

  void run() {
    boot();
    for (Client& client : scene_.clients) clients_.live(client);
    do_mischief();
    if (scene_.random.one_in(2)) operator_.direct_events();
    run_while([&] { return scene_.time.now < Instant{stormy_time}; });
    scene_.is_calm = true;
    disk_.mend();
    operator_.put_things_right();
    const auto unfinished = [](const auto& each) { return !each.second.result; };
    run_while([&] {
      return scene_.time.now < Instant{stormy_time + 1min} ||
             operator_.unfinished_event() != nullptr ||
             std::ranges::any_of(scene_.store.games, unfinished);
    });
    scene_.is_emptying = true;
    run_while([] { return true; });
    require(std::ranges::none_of(scene_.store.games, unfinished), "every game has finished");
    require(scene_.referee->census().games == 0 && scene_.referee->census().connections == 0,
            "memory empties");
    add_to_tally();
  }

 private:
  void add_to_tally() {
    scene_.tally.games += scene_.ledger.games_ended();
    scene_.tally.actions += scene_.ledger.actions();
    for (const auto& [reason, games] : scene_.ledger.endings())
      scene_.tally.endings[reason] += games;
    for (const AuditEntry& entry : scene_.store.audit) ++scene_.tally.club[entry.action];
    for (const auto& [id, event] : scene_.store.scores.events)
      scene_.tally.club[std::string{name_of(event.header.format)}] += event.round() > 1 ? 1 : 0;
  }

  void run_while(const std::function<bool()>& going) {
    while (going()) {
      require(scene_.time.now < Instant{stormy_time + longest_calm},
              "once the faults stop, every game can finish");
      // The timer may be late, so that an input gets in before it.
      const auto deadline = scene_.referee ? scene_.referee->next_deadline() : std::nullopt;
      const auto work = scene_.referee ? scene_.referee->next_work() : std::nullopt;
      const Instant next_event = scene_.time.next();
      // Likewise, inputs get in between the parts of the work that is left.
      if (work && *work + Millis{scene_.random.between(0, 20)} <
                      std::min(next_event, deadline.value_or(next_event))) {
        scene_.time.now = std::max(scene_.time.now, *work) + Millis{scene_.random.between(0, 1)};
        scene_.time.now = std::min(scene_.time.now, next_event);
        scene_.referee->carry_on(scene_.time.now, [this](ConnectionId /*link*/) {
          return scene_.is_calm || !scene_.random.one_in(4);
        });
      } else if (deadline && *deadline + 3ms < next_event) {
        scene_.time.now =
            std::max(scene_.time.now, *deadline + Millis{scene_.random.between(0, 3)});
        scene_.referee->tick(scene_.time.now);
      } else if (scene_.time.is_empty()) {
        return;
      } else {
        scene_.time.run_next();
      }
      carry_out_effects();
    }
  }

  void boot() {
    Settings settings{.server = {.levels = {"easy", "medium"}}, .pin = "0427", .max_games = 40};
    settings.limits.reconnect =
        Millis{scene_.random.one_in(3) ? 30000 : scene_.random.between(500, 5000)};
    const World world{[this] { return scene_.random.next(); },
                      [this] { return WallTime{Millis{scene_.random.between(0, 1000000)}}; }};
    settings.pacing = pacing;
    Restored restored = scene_.store.restart();
    scene_.ledger.restarted(scene_.store.games);
    scene_.club_ledger.restarted();
    scene_.event_ledger.reported();
    scene_.referee.emplace(settings, world, std::move(restored), scene_.time.now, club::open_club,
                           std::vector<GameObserver*>{this});
  }

  void crash() {
    scene_.time.end_this_life();
    ++scene_.tally.crashes;
    scene_.referee.reset();
    workers_.is_reviewing = false;
    links_.crash();
    operator_.crash();
    disk_.crash();
    scene_.time.after(scene_.time.delay(40000), [this] { boot(); });
  }

  void do_mischief() {
    if (scene_.is_calm) return;
    if (scene_.referee && scene_.random.one_in(12)) crash();
    if (scene_.referee && scene_.random.one_in(2)) start_described_game();
    disk_.break_or_mend();
    scene_.time.after(Millis{scene_.random.between(1, 15000)}, [this] { do_mischief(); });
  }

  void start_described_game() {
    GameDescription description{.rules = {.capture_target = 2}};
    for (const Side side : both_sides) {
      const Found found = scene_.store.load(
          PlayerQuery{scene_.random.pick(scene_.clients).actor.token.value_or("")});
      const auto& player = found.get<FoundPlayer>().player;
      if (!player || player->is_banned || !operator_.is_idle() || links_.has_order_in_flight())
        return;
      description.seats[side] = PersonSeat{player->id, player->name};
    }
    if (scene_.random.one_in(3)) description.seats.blue = GuruSeat{"medium"};
    if (scene_.random.one_in(2)) description.clock = {{1min}};
    require(static_cast<bool>(scene_.referee->start_game(description, {}, {})),
            "a described game starts");
  }

  void game_ending(const GameRecord& record, std::vector<Write>& writes) override {
    writes.emplace_back(LatestGame{Ledger::observer, record.id});
  }
  void game_ended(const GameRecord& record) override {
    scene_.ledger.observed_end(record);
    if (!scene_.is_calm && scene_.random.one_in(20)) start_described_game();
  }

  void carry_out_effects() {
    std::vector<Effect> effects;
    while (scene_.referee && (scene_.referee->take_effects(effects), !effects.empty())) {
      check_work_is_bounded(effects, pacing, disk_.take_organiser_acted());
      for (Effect& effect : effects) std::visit([this](auto& each) { carry_out(each); }, effect);
      effects.clear();
    }
  }

  void deliver(ConnectionId to, const protocol::ServedMessage& message) {
    if (!operator_.take_reply(to, message.body)) clients_.deliver(to, message);
  }

  void carry_out(Send& send) { deliver(send.to, send.message); }

  void carry_out(Publish& publish) {
    for (const ConnectionId to : publish.to) {
      for (const auto& bulletin : publish.bulletins) deliver(to, bulletin->message);
    }
  }

  void carry_out(Ready& ready) {
    scene_.ledger.answered(ready.connection);
    operator_.ready(ready.connection);
    links_.ready(ready.connection);
  }

  void carry_out(Save& save) {
    scene_.ledger.saving(save, scene_.time.now);
    scene_.club_ledger.saving(save);
    operator_.meddle_with(save);
    disk_.save(std::move(save));
  }

  void carry_out(Load& load) { disk_.load(load); }
  void carry_out(Close& close) { links_.cut(close.connection); }
  void carry_out(AskReceipt& /*ask*/) {}
  void carry_out(PinChanged& /*pin*/) {}
  void carry_out(auto& work) { workers_.carry_out(work); }
  static void carry_out(Note& note) {
    if (note.severity == Severity::error)
      throw std::logic_error{"the referee failed: " + note.detail};
  }

  Scene scene_;
  Workers workers_{scene_.random, scene_.time, scene_.referee, scene_.ledger, scene_.tally};
  Disk disk_{scene_};
  Links links_{scene_};
  Operator operator_{scene_, disk_};
  Clients clients_{scene_, links_, operator_};
};

}  // namespace

void simulate(std::uint64_t seed, Tally& tally) { Simulation{seed, tally}.run(); }

}  // namespace battisi::test
