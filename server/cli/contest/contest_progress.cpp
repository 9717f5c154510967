#include "server/cli/contest/contest_progress.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <iostream>

#include "battisi/engine/text.hpp"
#include "server/report/phrases.hpp"

namespace battisi::cli {
namespace {

constexpr std::chrono::seconds time_between_progress_lines{10};

}  // namespace

ContestProgress::ContestProgress() : at_terminal_(::isatty(STDERR_FILENO) != 0) {}

ContestProgress::~ContestProgress() { show(""); }

void ContestProgress::update(int finished, int all) {
  const auto now = Clock::now();
  if (!first_) first_ = Mark{now, finished};
  std::string line = fmt::format("{} of {} played", finished, report::counted(all, "game"));
  const int timed = finished - first_->finished;
  if (timed > 0) {
    const auto left = (now - first_->time) / timed * (all - finished);
    line += fmt::format(", about {} left",
                        report::time_text(std::chrono::ceil<protocol::Millis>(left)));
  }
  if (at_terminal_) return show(line);
  if (timed == 0 || now < next_line_) return;
  next_line_ = now + time_between_progress_lines;
  std::cerr << line + '\n';
}

void ContestProgress::say(const std::string& line) {
  const std::string progress = shown_;
  show("");
  std::cerr << printable(line) + '\n';
  show(progress);
}

void ContestProgress::show(std::string line) {
  if (line != shown_) std::cerr << "\r\x1B[K" + line;
  shown_ = std::move(line);
}

}  // namespace battisi::cli
