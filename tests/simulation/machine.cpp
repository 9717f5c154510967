#include "tests/simulation/machine.hpp"

#include <algorithm>

#include "tests/simulation/link.hpp"

namespace battisi::test {
namespace {

using namespace referee;

Path random_turn(State state, Random& random) {
  Path path{state.chain().value_or(random.pick(state.legal_hops()).from)};
  while (path.size() == 1 || (state.chain() && !(state.can_end_chain() && random.one_in(3)))) {
    auto hops = state.legal_hops();
    std::erase_if(hops, [&](Hop hop) { return hop.from != path.back(); });
    const Hop hop = random.pick(hops);
    path.push_back(hop.to);
    state = *state.after({hop});
  }
  return path;
}

}  // namespace

// The process

// Small, so that ten clients are a crowd.
void Machine::boot() {
  scene_.trace("the daemon starts");
  Random& random = scene_.random;
  settings_ = {.server = {.levels = {"easy", "medium"}}, .pin = "0427", .max_games = 40};
  settings_.pacing = {.games_at_once = random.one_in(2) ? 1U : 2U,
                      .few_watchers = 1,
                      .readers_at_once = random.one_in(2) ? 1U : 2U,
                      .listings_at_once = 2};
  const net::HubLimits limits = choose_limits();
  settings_.limits = limits.protocol;
  Restored restored = scene_.store.restart();
  scene_.auditor.started(settings_.pacing);
  Surroundings& surroundings = *this;
  scene_.loop.emplace(surroundings, settings_, limits, std::move(restored),
                      random.one_in(2) ? 2 : loop::GameLoop::usual_saves_per_turn);
}

net::HubLimits Machine::choose_limits() {
  Random& random = scene_.random;
  net::HubLimits limits;
  limits.protocol.reconnect = Millis{random.one_in(3) ? 30000 : random.between(500, 5000)};
  if (random.one_in(4)) limits.protocol.messages_per_second = random.one_in(2) ? 0 : 4;
  if (random.one_in(4)) limits.protocol.ping = Millis{2000};
  if (scene_.has_fault(8)) limits.max_connections = scene_.clients.size();
  if (scene_.has_fault(8)) limits.max_queued_bytes = 4096;
  return limits;
}

void Machine::reload() {
  scene_.trace("the daemon reloads");
  const net::HubLimits limits = choose_limits();
  settings_.limits = limits.protocol;
  scene_.loop->reconfigure(settings_, limits);
}

void Machine::stop() {
  scene_.trace("the daemon stops");
  ++scene_.tally.faults["clean stops"];
  scene_.is_stopping = true;
  std::vector<LinkId> served;
  for (const Client& client : scene_.clients) {
    if (client.link && client.link->is_served()) served.push_back(client.link->number());
  }
  scene_.auditor.stopping(served);
  scene_.loop->stop();
  scene_.time.in_this_life_after(Millis{500}, [this] { all_closed(); });
}

// The disk has a moment to commit what it was given.
void Machine::all_closed() {
  scene_.time.in_this_life_after(scene_.time.delay(1000), [this] {
    scene_.auditor.stopped();
    go_down();
  });
}

void Machine::crash() {
  scene_.trace("the daemon crashes");
  ++scene_.tally.faults["crashes"];
  go_down();
}

void Machine::go_down() {
  scene_.time.end_this_life();
  scene_.loop.reset();
  scene_.is_stopping = is_reviewing_ = false;
  posted_ = 0;
  disk_.lose_daemon();
  clients_.lose_daemon();
  operator_.lose_daemon();
  scene_.time.after(scene_.time.delay(40000), [this] { boot(); });
}

// The game thread

World Machine::world() {
  return {[this] { return scene_.random.next(); },
          [this] { return WallTime{Millis{scene_.random.between(0, 1000000)}}; }};
}

// Other events get in before it, and now and then many.
void Machine::post(std::function<void()> action) {
  ++posted_;
  const auto wait = scene_.random.one_in(8) ? scene_.time.delay(200) : scene_.time.moment();
  scene_.time.in_this_life_after(wait, [this, action = std::move(action)] {
    action();
    scene_.auditor.turn_ended();
    if (--posted_ == 0 && !scene_.is_stopping)
      scene_.auditor.settled([this] { return scene_.loop->census(); });
  });
}

// It is late, so that an input may get in before it. One that was replaced may fire all the same.
void Machine::set_timer(Instant due) {
  const auto wait = std::max(due, scene_.time.now) - scene_.time.now + scene_.time.delay(20);
  scene_.time.in_this_life_after(wait, [this, timer = ++timers_set_] {
    if (timer != timers_set_ && !scene_.has_fault(20)) return;
    scene_.auditor.input();
    scene_.loop->on_timer();
  });
}

void Machine::log(const Note& note) {
  scene_.trace("log:", note.event, note.game.value_or(""), note.detail);
  scene_.auditor.logged(note);
}

// The other threads

void Machine::answer_after(Instant::duration wait, std::function<void()> answer) {
  scene_.time.in_this_life_after(wait, [this, answer = std::move(answer)] {
    scene_.auditor.answer_came();
    answer();
  });
}

void Machine::save(std::vector<Save>& saves) {
  for (Save& save : saves) {
    operator_.meddle_with(save);
    clients_.meddle_with(save);
    disk_.save(std::move(save));
  }
  saves.clear();
}

void Machine::search(StartSearch search) {
  SearchAnswer answer;
  if (search.offered_a_draw) {
    ++scene_.tally.club["draw judged"];
    answer.takes_draw = scene_.random.one_in(2);
  } else if (search.level && scene_.has_fault(1000)) {
    ++scene_.tally.faults["failed searches"];
  } else {
    answer.path = random_turn(search.game.state(), scene_.random);
    scene_.auditor.guru_answered(search.game.state(), answer.path);
  }
  answer_after(scene_.time.delay(3000),
               [this, id = search.id, answer] { scene_.loop->searched(id, answer); });
}

void Machine::review(StartReview review) {
  require(!std::exchange(is_reviewing_, true), "the Guru has one review at a time");
  require(review.turns > 0 && review.from + review.turns <= review.game->turns().size(),
          "a review is of turns that were played");
  ++scene_.tally.club["review"];
  answer_after(scene_.time.delay(3000), [this, turns = review.turns] {
    is_reviewing_ = false;
    scene_.loop->reviewed({std::vector<protocol::ReviewedTurn>(turns)});
  });
}

// Of any length, so that readers are slow, go and are replaced in the middle of one.
void Machine::make_export(StartExport asked) {
  ++scene_.tally.club["export"];
  loop::ExportResult result{
      asked.connection,
      protocol::ExportPage{
          .text = std::string(static_cast<std::size_t>(scene_.random.between(0, 50000)), 'x')}};
  loop::cut_into_pieces(result);
  answer_after(scene_.time.delay(3000), [this, result] { scene_.loop->exported(result); });
}

void Machine::compute(std::function<void()> work) {
  computing_until_ = std::max(computing_until_, scene_.time.now) + scene_.time.delay(1000);
  answer_after(computing_until_ - scene_.time.now, [this, work = std::move(work)] {
    work();
    scene_.loop->computed();
  });
}

}  // namespace battisi::test
