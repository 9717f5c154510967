#include "server/bots/engine.hpp"

#include <fmt/core.h>

#include <cassert>

#include "battisi/engine/text.hpp"

namespace battisi::bots {
namespace {

// Beyond its budget. Someone who watches a new engine need not wait for its clock to run out.
constexpr Millis time_before_reminder{3000};

std::string seconds_since(Engine::Clock::time_point then) {
  return fmt::format("{:.1f} s",
                     std::chrono::duration<double>{Engine::Clock::now() - then}.count());
}

}  // namespace

Engine::Engine(const boost::asio::any_io_executor& executor, Reaper& reaper, EngineLog& log,
               EngineSettings settings, std::function<void()> on_ready)
    : executor_(executor),
      reaper_(reaper),
      log_(log),
      settings_(std::move(settings)),
      on_ready_(std::move(on_ready)),
      startup_(executor),
      reminder_(executor),
      patience_(executor) {}

// NOLINTNEXTLINE(bugprone-exception-escape): closing a pipe never fails
Engine::~Engine() { stop(); }

void Engine::start() {
  if (process_) return;
  fault_.reset();
  has_answered_ = false;
  process_ = std::make_shared<EngineProcess>(
      executor_, log_,
      EngineProcess::Handlers{[this](const auto& answer) { on_answer(answer); },
                              [this](const Fault& fault) { on_end(fault); }});
  process_->start(reaper_, settings_);
  if (settings_.startup > Millis{}) startup_.set(settings_.startup, on_ready_);
}

void Engine::stop() {
  if (process_) std::exchange(process_, nullptr)->stop();
  fault_.reset();
  asked_.reset();
  for (Alarm* alarm : {&startup_, &reminder_, &patience_}) alarm->cancel();
}

void Engine::ask(const Question& question, Millis patience,
                 std::function<void(const TurnOrFault&)> then) {
  assert(!asked_ && !is_stopped());
  asked_ = Asked{question.played.state(), Clock::now(), std::move(then)};
  if (fault_) return patience_.set(Millis{}, [this, fault = *fault_] { conclude(fault); });
  patience_.set(patience, [this] {
    const auto waiting = asked_->then;
    waiting(give_up());
  });
  if (!has_answered_) {
    reminder_.set(question.budget + time_before_reminder, [this] {
      log_.note(fmt::format("no answer after {}. Does the engine flush its output after each line?",
                            seconds_since(asked_->time)));
    });
  }
  process_->ask(question_line(question));
}

Fault Engine::give_up() {
  assert(asked_);
  const std::string waited = seconds_since(asked_->time);
  const auto process = process_;
  const auto fault = fault_;
  stop();
  if (fault) return *fault;
  return {has_answered_ ? "ran out of time" : "was silent",
          fmt::format("no answer came in {}. {}", waited, process->clue_to_silence())};
}

void Engine::on_answer(const EngineProcess::Answer& answer) {
  has_answered_ = true;
  const auto illegal = [&](const std::string& why) {
    conclude(Fault{"answered illegally", excerpt(answer.line) + ": " + printable(why)});
  };
  if (!answer.path) return illegal(answer.path.error().message);
  const auto actions = asked_->state.actions_of(*answer.path);
  if (!actions) return illegal(actions.error().message);
  conclude(*answer.path);
}

void Engine::on_end(const Fault& fault) {
  if (asked_) return conclude(fault);
  const bool was_starting = is_starting();
  stop();
  fault_ = fault;
  if (was_starting) on_ready_();
}

void Engine::conclude(const TurnOrFault& outcome) {
  const auto then = std::move(asked_->then);
  asked_.reset();
  reminder_.cancel();
  patience_.cancel();
  if (!outcome) stop();
  then(outcome);
}

}  // namespace battisi::bots
