#include "server/daemon/game_loop.hpp"

#include "server/club/club.hpp"
#include "server/daemon/host.hpp"
#include "server/daemon/setup.hpp"

namespace battisi::daemon {
namespace {

using referee::Instant;
using referee::Severity;

constexpr std::chrono::seconds longest_healthy_commit{10};
constexpr std::chrono::milliseconds time_for_loads{200};

std::optional<records::GameId> game_in(const records::Save& save) {
  for (const records::Write& write : save.writes) {
    if (const auto* record = write.get_if<records::GameRecord>()) return record->id;
    if (const auto* played = write.get_if<records::NewActions>()) return played->game;
  }
  return std::nullopt;
}

records::Restored restored_from(store::Store& store, StorageStanding& standing) {
  records::Restored restored = store.restored();
  if (const auto& rescue = store.rescue_at_start()) standing.note_rescue(*rescue);
  if (const auto damage = store.take_damage()) standing.note_damage(*damage);
  return restored;
}

}  // namespace

GameLoop::GameLoop(const Config& config, const referee::Settings& settings,
                   std::unique_ptr<store::Store> store, Scheduler scheduler, Log& log,
                   StorageStanding& standing)
    : scheduler_(std::move(scheduler)),
      log_(log),
      standing_(standing),
      referee_(settings, real_world(), restored_from(*store, standing),
               std::chrono::steady_clock::now(), club::open_club),
      hub_(config.limits, *this),
      load_thread_(store->make_loader(),
                   [this](LoadResult result) {
                     scheduler_.post(
                         [this, result = std::move(result)]() mutable { take(std::move(result)); });
                   }),
      store_thread_(std::move(store),
                    [this](StoreResults results) {
                      scheduler_.post([this, results = std::move(results)] { take(results); });
                    }),
      gurus_(
          guru_threads_for(config),
          [this](referee::SearchId id, referee::SearchAnswer answer) {
            scheduler_.post([this, id, answer = std::move(answer)] { take(id, answer); });
          },
          [this](std::vector<protocol::ReviewedTurn> turns) {
            scheduler_.post([this, turns = std::move(turns)] {
              referee_.reviewed(now(), turns);
              wake();
            });
          }) {
  GameLoop::wake();
}

std::optional<std::string> GameLoop::storage_problem() {
  if (save_failure_) return "games cannot be saved: " + *save_failure_;
  const auto since = store_thread_.busy_since();
  if (since && now() - *since > longest_healthy_commit) return "the disk has not answered for 10 s";
  return std::nullopt;
}

void GameLoop::reconfigure(const referee::Settings& settings, const net::HubLimits& limits) {
  referee_.reconfigure(settings);
  hub_.set_limits(limits);
  wake();
}

// The writer closes last, so that it folds the log in.
bool GameLoop::finish(Instant deadline) {
  const bool loads_ended = load_thread_.finish(std::min(deadline, now() + time_for_loads));
  return store_thread_.finish(deadline) && loads_ended;
}

void GameLoop::stop() {
  stopping_ = true;
  hub_.close_all(
      {protocol::ErrorCode::shutting_down, "the server is stopping; your games are saved"});
  wake();
}

// Inputs

void GameLoop::connected(net::ConnectionId connection, const net::Address& peer) {
  log_.write(Severity::debug, "connected", peer.text());
  referee_.connected(now(), connection, peer.text());
}

void GameLoop::request(net::ConnectionId connection, protocol::ServedRequest request) {
  referee_.request(now(), connection, std::move(request));
}

void GameLoop::ask_as_operator(protocol::AnyAdminRequest request,
                               std::function<void(std::string)> reply) {
  if (stopping_) {
    return reply(encoded(protocol::Message{
        protocol::Error{protocol::ErrorCode::shutting_down, "the server is stopping"}}));
  }
  operators_[--last_operator_] = std::move(reply);
  referee_.operator_request(now(), last_operator_, std::move(request));
  wake();
}

void GameLoop::request_waits(net::ConnectionId connection, const protocol::ServedRequest& request) {
  referee_.request_waits(now(), connection, request);
}

void GameLoop::disconnected(net::ConnectionId connection) {
  if (!stopping_) referee_.disconnected(now(), connection);
}

void GameLoop::turned_away(const net::Connection& connection, std::string_view why) {
  metrics_.count_refusal(why);
  log_.write({.severity = Severity::refusal,
              .event = "refused",
              .player = referee_.player_at(connection.id()),
              .detail = std::string{why} + " from " + connection.peer().text()});
}

void GameLoop::on_timer() {
  timer_due_ = Instant::max();
  if (stopping_) return;
  hub_.keep_time();
  referee_.tick(now());
  wake();
}

void GameLoop::take(const StoreResults& results) {
  const auto& failure = results.failure;
  if (results.damage) standing_.note_damage(*results.damage);
  if (results.rejected) {
    const records::Save& save = results.saves.front();
    log_.write({.severity = Severity::error,
                .event = "the database is damaged, and refused a save",
                .game = game_in(save),
                .detail = *failure + ", saving " + std::string{save.purpose}});
  } else {
    if (failure && !save_failure_)
      log_.write(Severity::error, "cannot save, so games are paused", *failure);
    if (!failure && save_failure_) log_.write(Severity::warning, "saving works again");
    if (!failure) metrics_.commits.add(results.commit_time);
    save_failure_ = failure;
  }
  auto outcome = failure ? records::SaveOutcome::disk_failed : records::SaveOutcome::committed;
  if (results.rejected) outcome = records::SaveOutcome::rejected;
  for (const records::Save& save : results.saves) saved_.emplace_back(save.id, outcome);
  wake();
}

void GameLoop::hand_in_saved() {
  for (std::size_t count = 0; count < saves_per_turn && !saved_.empty();
       ++count, saved_.pop_front()) {
    referee_.saved(now(), saved_.front().first, saved_.front().second);
    carry_out_effects_so_far();  // While they are in the processor's cache.
  }
}

void GameLoop::take(LoadResult result) {
  if (result.damage) standing_.note_damage(*result.damage);
  if (result.failure) log_.write(Severity::error, "cannot use the database", *result.failure);
  referee_.loaded(now(), result.job, std::move(result.found));
  wake();
}

void GameLoop::take(referee::SearchId id, referee::SearchAnswer answer) {
  if (const auto asked = searching_since_.extract(id))
    metrics_.searches.add(now() - asked.mapped());
  referee_.searched(now(), id, std::move(answer));
  wake();
}

// Effects

// All events that are ready now are handled first, so that their saves and writes go together.
void GameLoop::wake() {
  if (!std::exchange(pump_posted_, true)) scheduler_.post([this] { pump(); });
}

void GameLoop::pump() {
  if (!stopping_) hand_in_saved();
  send_all();
  // Only now, so that players hear before crowds do.
  if (const auto due = referee_.next_work(); due && *due <= now() && !stopping_) {
    referee_.carry_on(now(), [this](net::ConnectionId id) {
      const net::Connection* connection = hub_.find(id);
      return connection == nullptr || connection->has_room();
    });
    send_all();
  }
  pump_posted_ = false;
  if (stopping_ && hub_.size() == 0) scheduler_.all_closed();
  if (stopping_) return;

  const Instant work = referee_.next_work().value_or(Instant::max());
  if (!saved_.empty() || (work != Instant::max() && work <= now())) wake();
  // The timer only ever moves earlier: waking for nothing is cheaper than resetting it each move.
  const Instant due = std::min({pump_posted_ ? Instant::max() : work,
                                referee_.next_deadline().value_or(Instant::max()),
                                hub_.next_deadline().value_or(Instant::max())});
  if (due < timer_due_) scheduler_.set_timer(timer_due_ = due);
}

void GameLoop::send_all() {
  do {
    while (!stopping_ && carry_out_effects()) {
    }
    store_thread_.submit(saves_);
  } while (hub_.flush());
}

// False once there is nothing more to do.
bool GameLoop::carry_out_effects() {
  if (carry_out_effects_so_far()) return true;
  hub_.serve();
  return carry_out_effects_so_far();
}

// False if there were none.
bool GameLoop::carry_out_effects_so_far() {
  referee_.take_effects(effects_);
  const bool any = !effects_.empty();
  for (referee::Effect& effect : effects_) carry_out(effect);
  effects_.clear();
  return any;
}

void GameLoop::carry_out(referee::Effect& effect) {
  using namespace referee;
  std::visit(
      Overloaded{[this](Send& send) { deliver(send); }, [this](Publish& news) { publish(news); },
                 [this](Ready& ready) { finish_request(ready.connection); },
                 [this](PinChanged& pin) { scheduler_.pin_changed(std::move(pin.digits)); },
                 [this](Close& close) {
                   if (auto* connection = hub_.find(close.connection)) connection->close();
                 },
                 [this](AskReceipt& ask) {
                   if (auto* connection = hub_.find(ask.connection)) connection->ask_for_receipt();
                 },
                 [this](Save& save) { saves_.push_back(std::move(save)); },
                 [this](Load& load) { load_thread_.submit(std::move(load)); },
                 [this](StartSearch& search) {
                   searching_since_[search.id] = now();
                   gurus_.start(std::move(search));
                 },
                 [this](CancelSearch& cancel) {
                   searching_since_.erase(cancel.id);
                   gurus_.cancel(cancel.id);
                 },
                 [this](StartReview& review) { gurus_.start(std::move(review)); },
                 [this](Compute& asked) { compute(std::move(asked.work)); },
                 [this](Note& note) { log_.write(note); }},
      effect);
}

// It waits for the one before, which has as good as ended: the club asks for one at a time.
void GameLoop::compute(std::function<void()> work) {
  computing_ = {};
  computing_ = std::jthread{[this, work = std::move(work)] {
    work();
    scheduler_.post([this] {
      referee_.computed(now());
      wake();
    });
  }};
}

void GameLoop::deliver(const referee::Send& send) {
  if (const auto* error = send.message.body.get_if<protocol::Error>())
    metrics_.count_refusal(name_of(error->code));
  if (auto* connection = hub_.find(send.to)) return connection->send(send.message);
  if (const auto asked = operators_.find(send.to); asked != operators_.end()) {
    std::string line;
    encode_served(send.message, line);
    asked->second(std::move(line));
  }
}

void GameLoop::finish_request(referee::ConnectionId connection) {
  if (auto* client = hub_.find(connection)) return client->ready();
  if (operators_.erase(connection) > 0) referee_.disconnected(now(), connection);
}

void GameLoop::publish(const referee::Publish& publish) {
  for (const auto& bulletin : publish.bulletins) {
    if (bulletin->line.empty()) encode_served(bulletin->message, bulletin->line);
  }
  for (const net::ConnectionId to : publish.to) {
    net::Connection* connection = hub_.find(to);
    if (connection == nullptr) continue;
    for (const auto& bulletin : publish.bulletins) connection->send_line(bulletin->line);
  }
}

}  // namespace battisi::daemon
