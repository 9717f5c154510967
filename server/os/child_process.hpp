// Starting another program, and reading what it prints.
#pragma once

#include <sys/types.h>

#include <chrono>
#include <cstdint>
#include <string>
#include <vector>

#include "server/os/descriptor.hpp"

namespace battisi::os {

inline constexpr const char* own_program = "/proc/self/exe";

class ChildProcess {
 public:
  static constexpr int inherited = -1;

  struct Launch {
    std::string program;                 // Its path, or a name to look for on the PATH.
    std::vector<std::string> arguments;  // The first is its name.
    std::vector<int> descriptors;        // These become 0, 1, 2 and so on. It gets no others.
    bool is_detached = false;            // Ctrl-C does not reach it, and it ignores no signal.
  };

  // Throws std::system_error.
  explicit ChildProcess(Launch launch);
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  // Kills it unless it has ended, and waits.
  ~ChildProcess();

  void signal(int number) const;
  bool has_ended();
  void wait();

 private:
  pid_t id_ = 0;  // Forgotten once it is reaped, when another process may get it.
};

struct Pipe {
  static Pipe open();
  static Pipe open_both_ways();  // Either end can read and write.

  Descriptor reader;
  Descriptor writer;
};

struct Line {
  enum class End : std::uint8_t { newline, closed, too_long, late };

  std::string text;
  End end = End::newline;
};

// It reads no further than the line's end. Time for which this process is suspended does not count.
Line read_line(int descriptor, std::size_t max_bytes,
               std::chrono::seconds patience = std::chrono::seconds::max());

}  // namespace battisi::os
