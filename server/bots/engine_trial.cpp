#include "server/bots/engine_trial.hpp"

#include <boost/asio/io_context.hpp>
#include <csignal>
#include <deque>

#include "server/bots/engine.hpp"

namespace battisi::bots {
namespace {

class Trials {
 public:
  Trials(std::span<const Contestant> contestants, const Question& question, Millis patience)
      : contestants_(contestants),
        question_(question),
        patience_(patience),
        faults_(contestants.size()) {}

  std::vector<std::optional<Fault>> run(int at_once) {
    for (int each = 0; each < at_once; ++each) begin_next();
    while (unfinished_ > 0) io_.run_one();
    return faults_;
  }

 private:
  struct Trial : EngineLogFile {
    using EngineLogFile::EngineLogFile;

    std::optional<Engine> engine;
  };

  void begin_next() {
    const std::size_t index = trials_.size();
    if (index == contestants_.size()) return;
    const Contestant& contestant = contestants_[index];
    Trial& trial = trials_.emplace_back(contestant.log);
    ++unfinished_;
    trial.engine.emplace(io_.get_executor(), reaper_, trial.log, contestant.engine, [] {});
    trial.engine->start();
    trial.engine->ask(question_, contestant.engine.startup + patience_,
                      [this, index](const auto& outcome) { finish(index, outcome); });
  }

  void finish(std::size_t index, const Engine::TurnOrFault& outcome) {
    Trial& trial = trials_[index];
    trial.engine->stop();
    if (outcome) {
      std::filesystem::resize_file(contestants_[index].log, trial.bytes_before);
    } else {
      trial.log.note("it was tried on one position first. The engine " + outcome.error().text());
      faults_[index] = outcome.error();
    }
    --unfinished_;
    begin_next();
  }

  std::span<const Contestant> contestants_;
  const Question& question_;
  Millis patience_;
  std::vector<std::optional<Fault>> faults_;
  Reaper reaper_;
  boost::asio::io_context io_{1};
  std::deque<Trial> trials_;
  int unfinished_ = 0;
};

}  // namespace

std::vector<std::optional<Fault>> try_engines(std::span<const Contestant> contestants,
                                              const Question& question, Millis patience,
                                              int at_once) {
  std::signal(SIGPIPE, SIG_IGN);
  return Trials{contestants, question, patience}.run(at_once);
}

}  // namespace battisi::bots
