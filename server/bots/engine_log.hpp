// What an engine prints beside its answers, and the runner's notes on it.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "server/os/open_file.hpp"

namespace battisi::bots {

// A failure to write is passed over, since a game should not be lost for want of a log.
class EngineLog {
 public:
  // Beyond this, only what the engine printed just before a note is kept, such as a traceback.
  static constexpr std::size_t max_output_bytes = std::size_t{768} * 1024;
  static constexpr std::size_t max_bytes = std::size_t{1024} * 1024;
  static constexpr std::size_t max_tail_bytes = 2048;

  // It does not close the descriptor. `used` is what the file holds already.
  explicit EngineLog(int descriptor, std::size_t used = 0) : descriptor_(descriptor), used_(used) {}

  void output(std::string_view line);
  void note(std::string_view text);
  // Counts from nothing again.
  void renew() { used_ = 0; }

 private:
  void write(std::string_view lines);

  int descriptor_;
  std::size_t used_;
  std::string tail_;
};

// One that goes on at the end of a file.
struct EngineLogFile {
  explicit EngineLogFile(const std::filesystem::path& path)
      : file(path, O_WRONLY | O_CREAT | O_APPEND),
        bytes_before(static_cast<std::size_t>(std::filesystem::file_size(path))),
        log(file.descriptor(), bytes_before) {}

  os::OpenFile file;
  std::size_t bytes_before;
  EngineLog log;
};

}  // namespace battisi::bots
