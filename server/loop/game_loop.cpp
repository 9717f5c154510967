#include "server/loop/game_loop.hpp"

#include "server/club/club.hpp"

namespace battisi::loop {
namespace {

using referee::Instant;
using referee::Severity;

std::optional<records::GameId> game_in(const records::Save& save) {
  for (const records::Write& write : save.writes) {
    if (const auto* record = std::get_if<records::GameRecord>(&write)) return record->id;
    if (const auto* played = std::get_if<records::NewActions>(&write)) return played->game;
  }
  return std::nullopt;
}

}  // namespace

GameLoop::GameLoop(Surroundings& surroundings, const referee::Settings& settings,
                   const net::HubLimits& limits, records::Restored restored,
                   std::size_t saves_per_turn)
    : surroundings_(surroundings),
      saves_per_turn_(saves_per_turn),
      referee_(settings, surroundings.world(), std::move(restored), surroundings.now(),
               club::open_club),
      hub_(limits, *this) {
  GameLoop::wake();
}

void GameLoop::reconfigure(const referee::Settings& settings, const net::HubLimits& limits) {
  referee_.reconfigure(settings);
  hub_.set_limits(limits);
  wake();
}

void GameLoop::stop() {
  stopping_ = true;
  hub_.close_all(
      {protocol::ErrorCode::shutting_down, "the server is stopping; your games are saved"});
  wake();
}

void GameLoop::log(Severity severity, std::string_view event, std::string detail) {
  surroundings_.log({.severity = severity, .event = event, .detail = std::move(detail)});
}

// Inputs

void GameLoop::connected(const net::Connection& connection) {
  const std::string peer = connection.peer().text();
  log(Severity::debug, "connected", peer);
  referee_.connected(now(), connection.id(), peer, std::string{connection.phone()});
}

void GameLoop::request(net::ConnectionId connection, protocol::RequestLine request) {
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

void GameLoop::request_waits(net::ConnectionId connection, const protocol::RequestLine& request) {
  referee_.request_waits(now(), connection, request);
}

void GameLoop::disconnected(net::ConnectionId connection) {
  if (!stopping_) referee_.disconnected(now(), connection);
}

void GameLoop::turned_away(const net::Connection& connection, std::string_view why) {
  metrics_.count_refusal(why);
  surroundings_.log({.severity = Severity::refusal,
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

void GameLoop::saved(const CommitResult& result) {
  switch (result.outcome) {
    case records::SaveOutcome::committed:
      if (save_failure_) log(Severity::warning, "saving works again");
      save_failure_.reset();
      metrics_.commits.add(result.time);
      break;
    case records::SaveOutcome::disk_failed:
      if (!save_failure_) log(Severity::error, "cannot save, so games are paused", result.failure);
      save_failure_ = result.failure;
      break;
    case records::SaveOutcome::rejected:
      const records::Save& save = result.saves.front();
      surroundings_.log({.severity = Severity::error,
                         .event = "the database is damaged, and refused a save",
                         .game = game_in(save),
                         .detail = result.failure + ", saving " + std::string{save.purpose}});
  }
  for (const records::Save& save : result.saves) saved_.emplace_back(save.id, result.outcome);
  wake();
}

void GameLoop::hand_in_saved() {
  for (std::size_t count = 0; count < saves_per_turn_ && !saved_.empty();
       ++count, saved_.pop_front()) {
    referee_.saved(now(), saved_.front().first, saved_.front().second);
    carry_out_effects_so_far();  // While they are in the processor's cache.
  }
}

void GameLoop::loaded(const LoadResult& result) {
  if (result.failure) log(Severity::error, "cannot use the database", *result.failure);
  referee_.loaded(now(), result.job, result.found);
  wake();
}

void GameLoop::deleted(const records::Deleted& what) {
  referee_.deleted(now(), what);
  wake();
}

void GameLoop::searched(referee::SearchId id, referee::SearchAnswer answer) {
  if (const auto asked = searching_since_.extract(id))
    metrics_.searches.add(now() - asked.mapped());
  referee_.searched(now(), id, std::move(answer));
  wake();
}

void GameLoop::reviewed(referee::ReviewAnswer answer) {
  referee_.reviewed(now(), std::move(answer));
  wake();
}

void GameLoop::computed() {
  referee_.computed(now());
  wake();
}

void GameLoop::exported(ExportResult result) {
  downloads_.made(std::move(result));
  wake();
}

// Effects

// All events that are ready now are handled first, so that their saves and writes go together.
void GameLoop::wake() {
  if (!std::exchange(pump_posted_, true)) surroundings_.post([this] { pump(); });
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
  if (downloads_.next_work() && !stopping_) {
    downloads_.carry_on();
    send_all();
  }
  pump_posted_ = false;
  if (stopping_ && hub_.size() == 0) surroundings_.all_closed();
  if (stopping_) return;

  const Instant work =
      referee::earlier_of(referee_.next_work(), downloads_.next_work()).value_or(Instant::max());
  if (!saved_.empty() || (work != Instant::max() && work <= now())) wake();
  // The timer only ever moves earlier: waking for nothing is cheaper than resetting it each move.
  const Instant due = std::min({pump_posted_ ? Instant::max() : work,
                                referee_.next_deadline().value_or(Instant::max()),
                                hub_.next_deadline().value_or(Instant::max())});
  if (due < timer_due_) surroundings_.set_timer(timer_due_ = due);
}

void GameLoop::send_all() {
  do {
    while (!stopping_ && carry_out_effects()) {
    }
    if (!saves_.empty()) surroundings_.save(saves_);
    // A write may close its connection, which the referee answers.
  } while (hub_.flush() || (!stopping_ && carry_out_effects_so_far()));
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
      Overloaded{[this](Send& send) { deliver(send); }, [this](SendState& send) { deliver(send); },
                 [this](Publish& news) { publish(news); },
                 [this](Ready& ready) { finish_request(ready.connection); },
                 [this](PinChanged& pin) { surroundings_.pin_changed(std::move(pin.digits)); },
                 [this](Close& close) {
                   if (auto* connection = hub_.find(close.connection)) connection->close();
                 },
                 [this](AskReceipt& ask) {
                   if (auto* connection = hub_.find(ask.connection)) connection->ask_for_receipt();
                 },
                 [this](Save& save) { saves_.push_back(std::move(save)); },
                 [this](Load& load) { surroundings_.load(std::move(load)); },
                 [this](StartSearch& search) {
                   searching_since_[search.id] = now();
                   surroundings_.search(std::move(search));
                 },
                 [this](CancelSearch& cancel) {
                   searching_since_.erase(cancel.id);
                   surroundings_.cancel_search(cancel.id);
                 },
                 [this](StartReview& review) { surroundings_.review(std::move(review)); },
                 [this](Compute& asked) { surroundings_.compute(std::move(asked.work)); },
                 [this](StartExport& asked) { downloads_.ask(std::move(asked)); },
                 [this](Note& note) { surroundings_.log(note); }},
      effect);
}

void GameLoop::deliver(const referee::Send& send) {
  if (const auto* error = send.message.body.get_if<protocol::Error>())
    metrics_.count_refusal(name_of(error->code));
  if (auto* connection = hub_.find(send.to)) return connection->send(send.message);
  if (const auto asked = operators_.find(send.to); asked != operators_.end()) {
    std::string line;
    encode(send.message, line);
    asked->second(std::move(line));
  }
}

void GameLoop::deliver(const referee::SendState& send) {
  net::Connection* connection = hub_.find(send.to);
  if (connection == nullptr) return;
  const referee::SharedState& shared = *send.shared;
  if (!shared.text) shared.text.emplace(shared.state);
  connection->send_state(*shared.text, send.own, send.re);
}

void GameLoop::finish_request(referee::ConnectionId connection) {
  if (auto* client = hub_.find(connection)) return client->ready();
  if (operators_.erase(connection) > 0) referee_.disconnected(now(), connection);
}

void GameLoop::publish(const referee::Publish& publish) {
  for (const auto& bulletin : publish.bulletins) {
    if (bulletin->line.empty()) encode(bulletin->message, bulletin->line);
  }
  for (const net::ConnectionId to : publish.to) {
    net::Connection* connection = hub_.find(to);
    if (connection == nullptr) continue;
    for (const auto& bulletin : publish.bulletins) connection->send_line(bulletin->line);
  }
}

}  // namespace battisi::loop
