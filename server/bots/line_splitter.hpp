// Cuts a program's output into lines. Unlike a Framer, it goes on after one that is too long.
#pragma once

#include <string>
#include <string_view>
#include <utility>

namespace battisi::bots {

class LineSplitter {
 public:
  static constexpr std::size_t max_line_bytes = 4096;

  // Calls `take(line, is_whole)`, without the line's end. A longer line comes in pieces, none of
  // which is whole.
  template <class Take>
  void add(std::string_view bytes, Take&& take) {
    for (const char byte : bytes) {
      if (byte == '\n') {
        take(std::string_view{open_line_}, !std::exchange(is_cut_, false));
        open_line_.clear();
        continue;
      }
      if (open_line_.size() == max_line_bytes) {
        take(std::string_view{open_line_}, false);
        open_line_.clear();
        is_cut_ = true;
      }
      open_line_ += byte;
    }
  }

  // What has come since the last line's end. The next byte starts a new line.
  std::string take_open_line() {
    is_cut_ = false;
    return std::exchange(open_line_, {});
  }

 private:
  std::string open_line_;
  bool is_cut_ = false;
};

}  // namespace battisi::bots
