#include "server/bots/engine_player.hpp"

#include <fmt/core.h>

#include "battisi/engine/notation.hpp"
#include "server/bots/turn_time.hpp"

namespace battisi::bots {
namespace {

namespace request = protocol::request;
using protocol::ErrorCode;
using protocol::GameState;

// The server calls time. This is for a turn on which it does not, as in a pause.
constexpr Millis time_after_flag{5000};
// So long a wait is as urgent as a flag, or fast games could starve the others.
constexpr Millis longest_wait_for_engine{10'000};
constexpr Millis time_before_retry{1000};

bool lost_on_time(const GameState& state) {
  const bool is_late =
      state.result->reason == Reason::timeout || state.kind.ruling == protocol::RulingKind::no_show;
  return is_late && plays(state.you, state.position.turn);
}

}  // namespace

bool EnginePlayer::Table::is_to_move() const {
  const GameState& state = game.state;
  return is_fresh && state.status == protocol::Status::playing &&
         plays(state.you, state.position.turn);
}

EnginePlayer::EnginePlayer(const boost::asio::any_io_executor& executor, Reaper& reaper,
                           EngineLog& log, EngineSettings settings, WhileStarting while_starting,
                           Handlers handlers)
    : executor_(executor),
      log_(log),
      while_starting_(while_starting),
      handlers_(std::move(handlers)),
      engine_(executor, reaper, log, std::move(settings), [this] { act(); }),
      retry_(executor) {
  engine_.start();
}

void EnginePlayer::connect(client::Options options) {
  options.bot = true;
  client_.emplace(executor_, std::move(options), [this](const auto& event) { take(event); });
}

std::vector<const GameState*> EnginePlayer::games() const {
  std::vector<const GameState*> states;
  states.reserve(tables_.size());
  for (const auto& [id, table] : tables_) states.push_back(&table.game.state);
  return states;
}

// What happens

void EnginePlayer::take(const client::Event& event) {
  if (handlers_.on_event) handlers_.on_event(event);
  if (const auto* changed = std::get_if<client::GameChanged>(&event)) {
    take_state(changed->game);
  } else if (const auto* gone = std::get_if<client::GameGone>(&event)) {
    drop_question(gone->game);
    awaited_.erase(gone->game);
    tables_.erase(gone->game);
  } else if (const auto* connected = std::get_if<client::Connected>(&event)) {
    awaited_ = {connected->welcome.games.begin(), connected->welcome.games.end()};
    for (const auto& [id, table] : tables_) awaited_.insert(id);
  } else if (std::holds_alternative<client::Disconnected>(event)) {
    for (auto& [id, table] : tables_) {
      table.is_fresh = false;
      table.sent_at.reset();
    }
  } else {
    return;
  }
  act();
}

void EnginePlayer::take_state(const client::GameCopy& game) {
  const GameState& state = game.state;
  awaited_.erase(state.game);
  const bool is_new = !tables_.contains(state.game);
  if (is_new && (state.result || !state.you)) return;
  Table& table = tables_[state.game];
  const Moment before = table.moment();
  table.game = game;
  table.heard = Clock::now();
  table.is_fresh = true;
  if (state.result || !state.you) return take_result(table);
  if (table.moment() != before) {
    table.answer.reset();
    drop_question(state.game);
  }
  if (!is_new) return;
  if (handlers_.on_new_game) handlers_.on_new_game(state);
  if (!asked_) engine_.start();
}

void EnginePlayer::take_result(Table& table) {
  const GameState state = table.game.state;
  if (state.result && lost_on_time(state) && !table.fault) {
    const bool is_thinking = asked_ && asked_->game == state.game;
    if (is_thinking) asked_.reset();
    blame(table, is_thinking ? engine_.give_up()
                             : Fault{"ran out of time", "no answer reached the server in time"});
  }
  drop_question(state.game);
  const bool has_lost =
      state.result && state.result->winner && !plays(state.you, *state.result->winner);
  const auto fault = has_lost ? table.fault : std::nullopt;
  tables_.erase(state.game);
  if (state.result && handlers_.on_result) handlers_.on_result(state, fault);
  if (engine_.is_stopped()) engine_.start();  // Now, to be ready for the next game.
}

// An engine cannot be told to stop thinking, and it may never answer.
void EnginePlayer::drop_question(const protocol::GameId& game) {
  if (!asked_ || asked_->game != game) return;
  asked_.reset();
  engine_.stop();
}

void EnginePlayer::take_outcome(const Engine::TurnOrFault& outcome) {
  Table& table = tables_.at(std::exchange(asked_, std::nullopt)->game);
  if (outcome) {
    table.answer = *outcome;
  } else {
    blame(table, outcome.error());
  }
  act();
}

void EnginePlayer::blame(Table& table, Fault fault) {
  const GameState& state = table.game.state;
  log_.note(fmt::format("game {} is lost in the position {}. The engine {}", state.game,
                        position_text(state.position), fault.text()));
  table.fault = std::move(fault);
}

// What is due. It follows from the tables, so any event may lead here.

void EnginePlayer::act() {
  if (client_ && client_->is_online()) {
    for (auto& [id, table] : tables_) act_at(table);
    if (!asked_) ask_most_urgent();
  }
  if (handlers_.on_change) handlers_.on_change();
}

void EnginePlayer::act_at(Table& table) {
  const GameState& state = table.game.state;
  if (!table.is_fresh) return;
  if (state.offer && !plays(state.you, state.offer->by) && !table.is_declining) {
    table.is_declining = true;
    client_->send(request::Decline{state.game, state.offer->kind},
                  [this, game = state.game](const auto& /*reply*/) {
                    if (tables_.contains(game)) tables_.at(game).is_declining = false;
                  });
  }
  if (table.sent_at == state.seq) return;
  if (table.fault)
    return send_for(table, request::Resign{state.game, protocol::RulingKind::engine_failed});
  if (!table.is_to_move()) return;
  if (table.answer) return send_for(table, table.game.turn(*table.answer));
  // Another client of this player left a chain open, and an engine knows only whole turns.
  if (state.can_end_chain) return send_for(table, table.game.end_chain());
  if (state.chain && !state.legal.empty()) send_for(table, table.game.move(state.legal.front()));
}

// After any other refusal the game has moved on, and its state says how.
void EnginePlayer::send_for(Table& table, request::Body request) {
  table.sent_at = table.game.state.seq;
  client_->send(std::move(request), [this](const protocol::MessageBody& reply) {
    const auto* error = std::get_if<protocol::Error>(&reply);
    if (error == nullptr ||
        (error->code != ErrorCode::storage_unavailable && error->code != ErrorCode::internal))
      return;
    if (handlers_.on_event) handlers_.on_event(client::Refused{*error});
    retry_.set(time_before_retry, [this] {
      for (auto& [id, each] : tables_) each.sent_at.reset();
      act();
    });
  });
}

void EnginePlayer::ask_most_urgent() {
  std::multimap<Clock::time_point, const Table*> waiting;
  for (const auto& [id, table] : tables_) {
    if (!table.is_to_move() || table.answer || table.fault || table.game.state.chain) continue;
    const Millis left = time_to_loss(table.game).value_or(longest_wait_for_engine);
    waiting.emplace(table.heard + std::min(left, longest_wait_for_engine), &table);
  }
  if (waiting.empty()) return;
  if (engine_.is_stopped()) engine_.start();
  if (engine_.is_starting() && while_starting_ == WhileStarting::wait) return;

  const Table& table = *waiting.begin()->second;
  const GameState& state = table.game.state;
  const Side side = state.position.turn;
  const auto age = std::chrono::floor<Millis>(Clock::now() - table.heard);
  Question question{state.game, table.game.played, state.clock};
  if (question.clock)
    question.clock->left[side] = std::max(Millis{}, state.clock->left[side] - age);
  auto to_loss = time_to_loss(table.game);
  if (to_loss) *to_loss -= age;
  question.budget = budget_for(question.clock, side, to_loss) / std::ssize(waiting);
  asked_ = table.moment();
  engine_.ask(question, to_loss ? *to_loss + time_after_flag : longest_untimed_turn,
              [this](const Engine::TurnOrFault& outcome) { take_outcome(outcome); });
}

}  // namespace battisi::bots
