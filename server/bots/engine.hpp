// An engine from game to game: it is started, asked, checked, and started afresh after a fault.
#pragma once

#include "server/bots/engine_process.hpp"

namespace battisi::bots {

class Engine {
 public:
  using Clock = std::chrono::steady_clock;
  // A legal turn, or else the engine has been stopped.
  using TurnOrFault = Expected<Path, Fault>;

  // `on_ready` is called when is_starting() ends by itself.
  Engine(const boost::asio::any_io_executor& executor, Reaper& reaper, EngineLog& log,
         EngineSettings settings, std::function<void()> on_ready);
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;
  ~Engine();

  // Unless it runs.
  void start();
  void stop();

  bool is_starting() const { return startup_.is_set(); }
  // It has not been started, or was stopped. One that ended by itself has a fault instead.
  bool is_stopped() const { return !process_ && !fault_; }
  // Why it ended while nothing was asked of it. That costs it the next question.
  const std::optional<Fault>& fault() const { return fault_; }

  // One at a time, of an engine that is not stopped. `then` is called from the executor, unless
  // stop() comes first. After `patience` the outcome is silence.
  void ask(const Question& question, Millis patience, std::function<void(const TurnOrFault&)> then);
  // Stops it for not having answered.
  Fault give_up();

 private:
  void on_answer(const EngineProcess::Answer& answer);
  void on_end(const Fault& fault);
  void conclude(const TurnOrFault& outcome);

  struct Asked {
    State state;
    Clock::time_point time;
    std::function<void(const TurnOrFault&)> then;
  };

  boost::asio::any_io_executor executor_;
  Reaper& reaper_;
  EngineLog& log_;
  EngineSettings settings_;
  std::function<void()> on_ready_;
  Alarm startup_;
  Alarm reminder_;
  Alarm patience_;

  std::shared_ptr<EngineProcess> process_;
  std::optional<Fault> fault_;
  std::optional<Asked> asked_;
  bool has_answered_ = false;  // Since it was started.
};

}  // namespace battisi::bots
