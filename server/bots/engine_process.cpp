#include "server/bots/engine_process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>

#include <array>
#include <cassert>

#include "battisi/engine/text.hpp"
#include "battisi/protocol/framer.hpp"

namespace battisi::bots {
namespace {

constexpr Millis time_to_exit_unasked{100};  // After the end of its input.
constexpr Millis time_to_explain{250};
// Little, so that an engine which floods its output does not hold the others up.
constexpr std::size_t bytes_at_once = 4096;
constexpr std::size_t max_quoted_bytes = 160;

// As a shell reports them.
constexpr int status_cannot_run = 126;
constexpr int status_not_found = 127;

std::size_t unread_bytes(int pipe) {
  int bytes = 0;
  ::ioctl(pipe, FIONREAD, &bytes);
  return static_cast<std::size_t>(bytes);
}

// Node.js and Java go on to print a stack, so their last line says nothing.
bool names_an_error(std::string_view line) {
  return !line.starts_with("at ") &&
         (line.find("Error") != line.npos || line.find("Exception") != line.npos);
}

bool has_reader(int pipe) {
  pollfd end{pipe, 0, 0};
  return ::poll(&end, 1, 0) <= 0;
}

}  // namespace

EngineProcess::EngineProcess(const boost::asio::any_io_executor& executor, EngineLog& log,
                             Handlers handlers)
    : log_(log),
      handlers_(std::move(handlers)),
      input_(executor),
      output_{Stream{executor}},
      errors_{Stream{executor}},
      lifeline_(executor),
      alarm_(executor) {}

void EngineProcess::start(Reaper& reaper, const EngineSettings& settings) {
  auto input = os::Pipe::open();
  auto output = os::Pipe::open();
  auto errors = os::Pipe::open();
  // A pipe of one page is writable only while it is empty, which shows when a knock has been read.
  ::fcntl(input.writer.number(), F_SETPIPE_SZ, 1);
  child_.emplace(
      reaper, SupervisedProcess::Launch{settings.command, input.reader.number(),
                                        output.writer.number(), errors.writer.number(),
                                        time_to_exit_unasked, settings.folder, settings.sandbox});
  input_.assign(input.writer.release());
  output_.stream.assign(output.reader.release());
  errors_.stream.assign(errors.reader.release());
  for (Stream* each : {&input_, &output_.stream, &errors_.stream}) each->non_blocking(true);
  lifeline_.assign(::dup(child_->lifeline()));
  when(lifeline_, Stream::wait_read, [this] { on_exit(); });
  listen(output_);
  listen(errors_);
}

void EngineProcess::stop() {
  if (!child_) return;
  read_all(output_);
  read_all(errors_);
  for (Stream* each : {&input_, &output_.stream, &errors_.stream, &lifeline_}) each->close();
  alarm_.cancel();
  child_.reset();
}

void EngineProcess::when(Stream& stream, Stream::wait_type readiness, std::function<void()> step) {
  stream.async_wait(readiness, [self = shared_from_this(),
                                step = std::move(step)](boost::system::error_code /*error*/) {
    if (self->child_) step();
  });
}

// Questions

void EngineProcess::ask(std::string line) {
  if (phase_ == Phase::breaking) return;
  assert(child_ && phase_ == Phase::idle);
  child_->ask_to_check_limits();
  unsent_ = std::move(line);
  phase_ = Phase::knocking;
  feed();
}

void EngineProcess::feed() {
  const int pipe = input_.native_handle();
  if (phase_ == Phase::breaking) return;
  if (phase_ == Phase::knocked) {
    // The pipe may have kept its size.
    if (unread_bytes(pipe) > 0 && has_reader(pipe))
      return alarm_.set(Millis{1}, [this] { feed(); });
    read_all(output_);
    output_.last_line.clear();
    phase_ = Phase::sending;
  }
  const ssize_t sent =
      ::write(pipe, unsent_.data(), phase_ == Phase::knocking ? 1 : unsent_.size());
  if (sent < 0 && errno != EAGAIN) return on_closed("input");
  if (sent > 0) unsent_.erase(0, static_cast<std::size_t>(sent));
  if (sent > 0 && phase_ == Phase::knocking) phase_ = Phase::knocked;
  if (!unsent_.empty()) return when(input_, Stream::wait_write, [this] { feed(); });
  phase_ = Phase::thinking;
}

// Answers and other lines

void EngineProcess::listen(Output& output) {
  when(output.stream, Stream::wait_read, [this, &output] {
    if (read_some(output)) {
      listen(output);
      pass_answer_on();
    } else if (&output == &output_) {
      on_closed("output");
    }
  });
}

// Nothing at the end of the stream.
std::optional<std::size_t> EngineProcess::read_some(Output& output) {
  std::array<char, bytes_at_once> bytes;
  const ssize_t got = ::read(output.stream.native_handle(), bytes.data(), bytes.size());
  if (got == 0) return std::nullopt;
  const auto size = static_cast<std::size_t>(std::max<ssize_t>(got, 0));
  output.lines.add({bytes.data(), size}, [&](std::string_view line, bool is_whole) {
    take_line(output, line, is_whole);
  });
  return size;
}

// What waits now, and not what a flood adds meanwhile. A line that is left open is no answer.
void EngineProcess::read_all(Output& output) {
  for (std::size_t left = unread_bytes(output.stream.native_handle()); left > 0;) {
    const std::size_t got = read_some(output).value_or(0);
    left = got == 0 ? 0 : left - std::min(left, got);
  }
  take_line(output, output.lines.take_open_line(), false);
}

void EngineProcess::take_line(Output& output, std::string_view line, bool is_whole) {
  const std::string_view bare = protocol::bare_line(line);
  if (bare.empty()) return;
  const bool is_awaited = phase_ == Phase::thinking;
  const bool may_matter =
      is_whole && &output == &output_ && (is_awaited || !has_spoken_out_of_turn_);
  auto path = may_matter ? read_answer(bare) : std::nullopt;
  if (path && is_awaited) {
    answer_ = Answer{std::string{bare}, *std::move(path)};
    phase_ = Phase::idle;
    error_line_.clear();
    return;
  }
  output.last_line = utf8_prefix(bare, max_quoted_bytes);
  if (&output == &errors_ && names_an_error(bare)) error_line_ = output.last_line;
  log_.output(line);
  if (!path) return;
  has_spoken_out_of_turn_ = true;
  log_.note(
      "that line reads as an answer, but none was due. Print one for each line that is read, "
      "and all else to standard error");
}

void EngineProcess::pass_answer_on() {
  if (const auto answer = std::exchange(answer_, std::nullopt)) handlers_.on_answer(*answer);
}

// The end

void EngineProcess::on_closed(const char* stream_name) {
  if (std::exchange(phase_, Phase::breaking) == Phase::breaking) return;
  alarm_.set(time_to_explain, [this, stream_name] {
    const auto alive = shared_from_this();
    stop();
    handlers_.on_end({std::string{"closed its "} + stream_name,
                      "an engine must go on reading lines and answering them"});
  });
}

void EngineProcess::on_exit() {
  const Ending ending = child_->ending();
  read_all(output_);
  // An answer that came just before the exit counts, and nothing more can be asked.
  phase_ = Phase::breaking;
  pass_answer_on();
  if (!child_) return;
  stop();
  handlers_.on_end(fault_of(ending));
}

Fault EngineProcess::fault_of(Ending ending) const {
  const auto is = [&](Ending::How how, int number) {
    return ending.how == how && ending.number == number;
  };
  using enum Ending::How;
  if (is(exited, 0)) return {"exited", "an engine must go on reading lines and answering them"};
  std::string detail = ending_text(ending);
  if (ending.how == over_memory) return {"went over its memory", detail + "; see --memory-mb"};
  if (error_line_.find("java.lang.OutOfMemoryError") != std::string::npos)
    return {"went over its memory", "Java's heap was full"};
  if (ending.how == over_scratch) return {"went over its scratch space", detail};
  if (ending.how == over_processes) return {"started too many processes", detail};
  if (ending.how == over_threads) return {"started too many threads", detail};
  const std::string& said = error_line_.empty() ? errors_.last_line : error_line_;
  if (!said.empty()) detail += ", after \"" + printable(said) + '"';
  const bool never_ran = ending.how == not_started;
  if (is(not_started, ENOENT) || is(exited, status_not_found))
    return {"was not found", detail, never_ran};
  if (never_ran || is(exited, status_cannot_run)) return {"could not be run", detail, never_ran};
  return {"crashed", detail};
}

std::string EngineProcess::clue_to_silence() const {
  constexpr std::string_view advice = "An answer needs a line end, and then a flush of the output";
  std::string clue = "It may be stuck, or its answer may be held back. ";
  if (phase_ == Phase::knocking || phase_ == Phase::knocked) {
    clue = "It did not read the line; if it is slow to start, raise --startup-ms. ";
  } else if (!output_.last_line.empty()) {
    clue = "It printed " + excerpt(output_.last_line) +
           ", which is not a whole line such as [17,22] or c4-c5. ";
  }
  return clue.append(advice);
}

}  // namespace battisi::bots
