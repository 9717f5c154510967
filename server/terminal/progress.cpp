#include "server/terminal/progress.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <iostream>
#include <utility>

#include "battisi/engine/text.hpp"
#include "server/report/phrases.hpp"

namespace battisi::terminal {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

constexpr std::string_view erase_line = "\r\x1B[K";

}  // namespace

Progress::Progress(std::string job, bool beside_output)
    : job_(std::move(job)),
      at_terminal_(::isatty(STDERR_FILENO) != 0),
      next_(Clock::now() + (at_terminal_ ? 500ms : 2s)) {
  if (beside_output && ::isatty(STDOUT_FILENO) != 0) next_ = Clock::time_point::max();
}

void Progress::update(std::optional<double> done, std::optional<std::int64_t> games) {
  if (Clock::now() < next_) return;
  std::string line = job_ + (done || games ? ":" : "...");
  if (done) line += fmt::format(" {}%{}", static_cast<int>(*done * 100), games ? "," : "");
  if (games) line += " " + report::counted(*games, "game");
  show(line);
}

void Progress::show(const std::string& line) {
  if (!at_terminal_ && Clock::now() < next_) return;
  next_ = Clock::now() + (at_terminal_ ? 200ms : 5s);
  std::cerr << (at_terminal_ ? std::string{erase_line} + line : line + '\n');
  is_shown_ = at_terminal_;
}

void Progress::say(std::string_view line) {
  clear();
  std::cerr << printable(line) + '\n';
}

void Progress::clear() {
  if (std::exchange(is_shown_, false)) std::cerr << erase_line;
}

}  // namespace battisi::terminal
