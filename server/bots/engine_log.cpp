#include "server/bots/engine_log.hpp"

#include <unistd.h>

#include <algorithm>

#include "battisi/engine/text.hpp"

namespace battisi::bots {
namespace {

// Nothing that could command a terminal, but for tabs and line ends.
std::string printable_lines(std::string_view text) {
  std::string lines;
  while (!text.empty()) {
    const std::size_t end = std::min(text.find_first_of("\t\n"), text.size());
    lines.append(printable(text.substr(0, end))).append(text.substr(end, 1));
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return lines;
}

}  // namespace

void EngineLog::output(std::string_view line) {
  if (line.ends_with('\r')) line.remove_suffix(1);
  if (used_ < max_output_bytes) {
    write(std::string{line} + '\n');
    if (used_ >= max_output_bytes)
      write("battisi: the log is full, and now keeps only the last lines before a failure\n");
    return;
  }
  tail_.append(line).push_back('\n');
  if (tail_.size() > 2 * max_tail_bytes) tail_.erase(0, tail_.size() - max_tail_bytes);
}

void EngineLog::note(std::string_view text) {
  if (tail_.size() > max_tail_bytes) tail_.erase(0, tail_.size() - max_tail_bytes);
  write(tail_ + "battisi: " + printable(text) + '\n');
  tail_.clear();
}

void EngineLog::write(std::string_view lines) {
  const std::string text = printable_lines(lines);
  if (used_ + text.size() > max_bytes) return;
  used_ += text.size();
  [[maybe_unused]] const ssize_t written = ::write(descriptor_, text.data(), text.size());
}

}  // namespace battisi::bots
