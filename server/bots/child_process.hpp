// Runs a program under a keeper, so that nothing of it outlives this process.
#pragma once

#include <sys/types.h>

#include <chrono>
#include <optional>
#include <string>
#include <vector>

#include "server/bots/keeper.hpp"
#include "server/os/descriptor.hpp"

namespace battisi::bots {

struct Pipe {
  static Pipe open();

  os::Descriptor reader;
  os::Descriptor writer;
};

// The keepers that have been told to stop. It waits for them when it is destroyed.
class Reaper {
 public:
  Reaper() = default;
  Reaper(const Reaper&) = delete;
  Reaper& operator=(const Reaper&) = delete;
  ~Reaper();

  void add(pid_t keeper);

 private:
  std::vector<pid_t> keepers_;
};

class ChildProcess {
 public:
  struct Launch {
    std::vector<std::string> command;  // Its first word is looked for on the PATH.
    int input = -1;                    // These three become its standard streams.
    int output = -1;
    int errors = -1;
    std::chrono::milliseconds patience{};  // To exit by itself at a stop, before SIGTERM.
    std::string folder = ".";
  };

  // Throws if there can be no keeper. A program that cannot start has an Ending.
  ChildProcess(Reaper& reaper, const Launch& launch);
  // Tells the keeper to stop it, and does not wait.
  ~ChildProcess();

  // For poll(): readable once the program has ended.
  int lifeline() const { return lifeline_.reader.number(); }
  // Waits for that.
  Ending ending() const;

 private:
  Reaper& reaper_;
  Pipe lifeline_;
  pid_t keeper_ = 0;
};

// "exit status 3", "Segmentation fault" or "No such file or directory"
std::string ending_text(Ending ending);

}  // namespace battisi::bots
