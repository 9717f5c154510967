#include "server/bots/supervisor.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <chrono>
#include <csignal>
#include <iostream>
#include <sstream>
#include <vector>

#include "battisi/engine/text.hpp"
#include "server/bots/confinement.hpp"
#include "server/os/processes.hpp"

namespace battisi::bots {
namespace {

using std::chrono::milliseconds;

constexpr milliseconds time_after_sigterm{500};
constexpr milliseconds time_after_sigkill{5000};
constexpr milliseconds longest_patience{60'000};
constexpr milliseconds time_between_checks{100};

void report(Ending ending) {
  // It fails if the runner is gone, and then nobody wants it.
  [[maybe_unused]] const ssize_t sent = ::write(lifeline_descriptor, &ending, sizeof ending);
}

[[noreturn]] void become(char** command, const char* folder, bool is_confined, pid_t supervisor) {
  ::setpgid(0, 0);  // So that a script's `kill 0` spares the supervisor.
  ::prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (::getppid() == supervisor) {
    sigset_t none;
    ::sigemptyset(&none);
    ::sigprocmask(SIG_SETMASK, &none, nullptr);
    ::dup2(input_descriptor, STDIN_FILENO);
    ::dup2(output_descriptor, STDOUT_FILENO);
    if (::chdir(folder) == 0 && (!is_confined || confine_this_process()))
      ::execvp(command[0], command);
    report({Ending::How::not_started, errno});
  }
  ::_exit(127);
}

// Not every kernel has /proc/PID/task/PID/children.
std::vector<pid_t> own_children() {
  std::vector<pid_t> children;
  for (const pid_t process : os::visible_processes()) {
    const std::string stat = os::process_file(process, "stat");
    std::istringstream after_name{stat.substr(stat.rfind(')') + 1)};
    char state = 0;
    pid_t parent = 0;
    if (after_name >> state >> parent && parent == ::getpid()) children.push_back(process);
  }
  return children;
}

class Supervisor {
 public:
  Supervisor(pid_t program, int memory_mb) : program_(program), memory_mb_(memory_mb) {
    sigset_t heard;
    ::sigemptyset(&heard);
    ::sigaddset(&heard, SIGCHLD);
    ::sigaddset(&heard, SIGTERM);
    signals_ = ::signalfd(-1, &heard, SFD_NONBLOCK);
  }

  void supervise(milliseconds patience) {
    while (!ending_ && !is_told_to_stop_) {
      wait(memory_mb_ == 0 ? milliseconds{-1} : time_between_checks);
      // The kernel ends all of a sandbox with its first process, however quickly they fork.
      if (const auto passed = memory_mb_ == 0 ? std::nullopt : passed_limit(memory_mb_))
        return report(*passed);
    }
    wait_for_program(patience);
    if (!ending_) ::kill(-program_, SIGTERM);
    wait_for_program(time_after_sigterm);
    kill_all();
    if (ending_) report(*ending_);
  }

 private:
  using Clock = std::chrono::steady_clock;

  void wait(milliseconds longest) {
    std::array<pollfd, 2> sources{
        {{signals_, POLLIN, 0}, {is_told_to_stop_ ? -1 : lifeline_descriptor, POLLIN, 0}}};
    ::poll(sources.data(), sources.size(), static_cast<int>(longest.count()));
    if (std::array<char, 64> bytes{}; sources[1].revents != 0)
      is_told_to_stop_ = ::read(lifeline_descriptor, bytes.data(), bytes.size()) <= 0;
    for (signalfd_siginfo signal{}; ::read(signals_, &signal, sizeof signal) > 0;)
      is_told_to_stop_ |= signal.ssi_signo == SIGTERM;
    reap();
  }

  // False if no child is left.
  bool reap() {
    for (;;) {
      int status = 0;
      const pid_t child = ::waitpid(-1, &status, WNOHANG);
      if (child <= 0) return child == 0;
      if (child != program_) continue;
      ending_ = WIFSIGNALED(status) ? Ending{Ending::How::signalled, WTERMSIG(status)}
                                    : Ending{Ending::How::exited, WEXITSTATUS(status)};
    }
  }

  void wait_for_program(milliseconds longest) {
    const auto deadline = Clock::now() + longest;
    for (auto now = Clock::now(); !ending_ && now < deadline; now = Clock::now())
      wait(std::chrono::ceil<milliseconds>(deadline - now));
  }

  // Those that left the group become children here as their parents die.
  void kill_all() {
    ::kill(-program_, SIGKILL);
    for (const auto deadline = Clock::now() + time_after_sigkill; reap();) {
      if (Clock::now() > deadline) {
        std::cerr << "battisi: a process could not be ended; it may be another user's\n";
        return;
      }
      for (const pid_t child : own_children()) {
        ::kill(-child, SIGKILL);
        ::kill(child, SIGKILL);
      }
      if (reap()) wait(milliseconds{50});
    }
  }

  pid_t program_;
  int memory_mb_;
  int signals_ = -1;
  bool is_told_to_stop_ = false;
  std::optional<Ending> ending_;
};

}  // namespace

std::optional<int> run_if_supervisor(int argc, char** argv) {
  if (argc < 6 || argv[1] != supervisor_word) return std::nullopt;
  const auto patience = parse_integer(argv[2], 0, longest_patience.count());
  const auto memory_mb = parse_integer(argv[3], 0, INT32_MAX);
  if (!patience || !memory_mb) return std::nullopt;
  for (const int each : {lifeline_descriptor, input_descriptor, output_descriptor}) {
    if (::fcntl(each, F_SETFD, FD_CLOEXEC) != 0) return std::nullopt;
  }
  // Or the program could trace it, and so be rid of its limits.
  if (*memory_mb != 0) ::prctl(PR_SET_DUMPABLE, 0);
  ::prctl(PR_SET_CHILD_SUBREAPER, 1);
  ::prctl(PR_SET_NAME, "supervisor");
  sigset_t all;
  ::sigfillset(&all);
  ::sigprocmask(SIG_BLOCK, &all, nullptr);

  const pid_t supervisor = ::getpid();
  const pid_t program = ::fork();
  if (program == 0) become(argv + 5, argv[4], *memory_mb != 0, supervisor);
  if (program < 0) {
    report({Ending::How::not_started, errno});
    return 1;
  }
  ::setpgid(program, program);  // Whichever of the two gets there first.
  // Or the runner would not notice when the program closes them.
  ::close(input_descriptor);
  ::close(output_descriptor);
  Supervisor{program, static_cast<int>(*memory_mb)}.supervise(milliseconds{*patience});
  return 0;
}

}  // namespace battisi::bots
