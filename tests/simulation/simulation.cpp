#include "tests/simulation/simulation.hpp"

#include <algorithm>

#include "tests/simulation/clients.hpp"
#include "tests/simulation/machine.hpp"

namespace battisi::test {
namespace {

using namespace referee;
using namespace std::chrono_literals;

constexpr auto stormy_time = 5min;
constexpr auto longest_calm = 2h;

class Simulation {
 public:
  Simulation(std::uint64_t seed, bool is_traced, Tally& tally)
      : scene_{Random{seed}, tally, is_traced} {}

  void run() {
    machine_.boot();
    for (Client& client : scene_.clients) clients_.live(client);
    do_mischief();
    look_for_the_forgotten();
    if (scene_.random.one_in(2)) operator_.direct_events();
    run_while([&] { return scene_.time.now < Instant{stormy_time}; });

    become_calm();
    const auto unfinished = [](const auto& each) { return !each.second.result; };
    run_while([&] {
      return scene_.time.now < Instant{stormy_time + 1min} ||
             operator_.unfinished_event() != nullptr ||
             std::ranges::any_of(scene_.store.games, unfinished);
    });

    scene_.is_emptying = true;
    run_while([] { return true; });
    require(std::ranges::none_of(scene_.store.games, unfinished), "every game has finished");
    require(operator_.is_idle(), "each of the operator's requests gets a reply");
    const Census census = scene_.loop->census();
    require(census.games == 0 && census.connections == 0 && scene_.loop->hub().size() == 0,
            "memory empties");
    add_to_tally();
  }

 private:
  void run_while(const std::function<bool()>& going) {
    while (!scene_.time.is_empty() && going()) {
      if (scene_.time.now > Instant{stormy_time + longest_calm})
        throw std::logic_error{"once the faults stop all can finish, but not " + what_is_left()};
      scene_.time.run_next();
    }
  }

  std::string what_is_left() const {
    for (const auto& [id, game] : scene_.store.games) {
      if (!game.result) return "game " + id;
    }
    const EventRecord* event = operator_.unfinished_event();
    return event != nullptr ? "event " + event_id_text(event->header.id) : "the daemon's timers";
  }

  void do_mischief() {
    if (scene_.is_calm) return;
    if (scene_.is_serving() && scene_.random.one_in(24)) machine_.stop();
    if (scene_.loop && scene_.random.one_in(16)) machine_.crash();
    if (scene_.is_serving() && scene_.random.one_in(12)) machine_.reload();
    if (scene_.random.one_in(2)) operator_.pair_players();
    disk_.break_or_mend();
    scene_.time.after(Millis{scene_.random.between(1, 15000)}, [this] { do_mischief(); });
  }

  void become_calm() {
    scene_.trace("the faults stop");
    scene_.is_calm = true;
    disk_.mend();
    if (scene_.is_serving()) disk_.has_rejected_a_save() ? machine_.stop() : machine_.reload();
    operator_.put_things_right();
  }

  void look_for_the_forgotten() {
    if (scene_.is_emptying) return;
    if (scene_.is_serving()) scene_.auditor.check_that_nobody_is_left_waiting();
    scene_.time.after(10s, [this] { look_for_the_forgotten(); });
  }

  void add_to_tally() {
    scene_.auditor.add_to_tally();
    for (const AuditEntry& entry : scene_.store.audit) ++scene_.tally.club[entry.action];
    for (const auto& [id, event] : scene_.store.scores.events)
      scene_.tally.club[std::string{name_of(event.header.format)}] += event.round() > 1 ? 1 : 0;
  }

  Scene scene_;
  Disk disk_{scene_};
  Operator operator_{scene_};
  Clients clients_{scene_, operator_};
  Machine machine_{scene_, disk_, operator_, clients_};
};

}  // namespace

void simulate(std::uint64_t seed, bool is_traced, Tally& tally) {
  Simulation{seed, is_traced, tally}.run();
}

}  // namespace battisi::test
