// One run of an engine: questions into its pipe, and answers and log lines out of the others.
#pragma once

#include <boost/asio/posix/stream_descriptor.hpp>
#include <functional>
#include <memory>

#include "server/bots/alarm.hpp"
#include "server/bots/engine_lines.hpp"
#include "server/bots/engine_log.hpp"
#include "server/bots/engine_settings.hpp"
#include "server/bots/fault.hpp"
#include "server/bots/line_splitter.hpp"
#include "server/bots/supervised_process.hpp"

namespace battisi::bots {

// Answers bear no number, so a second answer to one question could pass for the next one's. To rule
// that out it knocks: it sends a question's first byte, and the rest once the engine has read that.
// By then the engine has printed all that it had to say about earlier turns.
class EngineProcess : public std::enable_shared_from_this<EngineProcess> {
 public:
  struct Answer {
    std::string line;
    Expected<Path> path;
  };

  // They are called from the executor, may call anything here, and are not called after stop().
  struct Handlers {
    std::function<void(const Answer&)> on_answer;
    std::function<void(const Fault&)> on_end;  // It has been stopped.
  };

  EngineProcess(const boost::asio::any_io_executor& executor, EngineLog& log, Handlers handlers);

  void start(Reaper& reaper, const EngineSettings& settings);
  // One at a time.
  void ask(std::string line);
  // Logs what it has printed so far, and has its supervisor end it.
  void stop();

  // After stop(): what may explain why the last question got no answer.
  std::string clue_to_silence() const;

 private:
  using Stream = boost::asio::posix::stream_descriptor;

  enum class Phase : std::uint8_t {
    idle,
    knocking,  // The first byte is still to be sent...
    knocked,   // ...or to be read.
    sending,
    thinking,
    breaking,  // It has closed a pipe, and is given a moment to exit and so say why.
  };

  struct Output {
    Stream stream;
    LineSplitter lines;
    std::string last_line;  // Since the last question, and not blank.
  };

  void when(Stream& stream, Stream::wait_type readiness, std::function<void()> step);

  void feed();
  void listen(Output& output);
  std::optional<std::size_t> read_some(Output& output);
  void read_all(Output& output);
  void take_line(Output& output, std::string_view line, bool is_whole);
  void pass_answer_on();

  void on_closed(const char* stream_name);
  void on_exit();
  Fault fault_of(Ending ending) const;

  EngineLog& log_;
  Handlers handlers_;
  std::optional<SupervisedProcess> child_;  // None once it is stopped.
  Stream input_;
  Output output_;
  Output errors_;
  Stream lifeline_;
  Alarm alarm_;

  Phase phase_ = Phase::idle;
  std::string unsent_;
  std::optional<Answer> answer_;
  bool has_spoken_out_of_turn_ = false;
  std::string error_line_;  // The last that names an error, since its last answer.
};

}  // namespace battisi::bots
