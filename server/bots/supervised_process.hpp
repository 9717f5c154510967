// Runs a program under a supervisor, so that nothing of it outlives this process.
#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "server/bots/sandbox.hpp"
#include "server/bots/supervisor.hpp"
#include "server/os/child_process.hpp"

namespace battisi::bots {

// The supervisors that have been told to stop. It waits for them when it is destroyed.
class Reaper {
 public:
  Reaper() = default;
  Reaper(const Reaper&) = delete;
  Reaper& operator=(const Reaper&) = delete;
  ~Reaper();

  void add(std::unique_ptr<os::ChildProcess> supervisor);

 private:
  std::vector<std::unique_ptr<os::ChildProcess>> supervisors_;
};

class SupervisedProcess {
 public:
  struct Launch {
    std::vector<std::string> command;  // Its first word is looked for on the PATH.
    int input = -1;                    // These three become its standard streams.
    int output = -1;
    int errors = -1;
    std::chrono::milliseconds patience{};  // To exit by itself at a stop, before SIGTERM.
    std::string folder = ".";
    std::optional<Sandbox> sandbox;
  };

  // Throws if there can be no supervisor. A program that cannot start has an Ending.
  SupervisedProcess(Reaper& reaper, const Launch& launch);
  // Tells the supervisor to stop it, and does not wait.
  ~SupervisedProcess();

  // For poll(): readable once the program has ended.
  int lifeline() const { return lifeline_.reader.number(); }
  // Waits for that.
  Ending ending() const;
  // In a sandbox, has its limits looked at now and not at the next usual time, unless they just
  // were.
  void ask_to_check_limits();

 private:
  Reaper& reaper_;
  os::Pipe lifeline_ = os::Pipe::open_both_ways();
  std::unique_ptr<os::ChildProcess> supervisor_;
  std::chrono::steady_clock::time_point next_check_;
};

// "exit status 3", "Segmentation fault" or "No such file or directory"
std::string ending_text(Ending ending);

}  // namespace battisi::bots
