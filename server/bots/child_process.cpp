#include "server/bots/child_process.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>

#include <array>
#include <csignal>
#include <cstring>
#include <system_error>

namespace battisi::bots {
namespace {

// In a session of its own, Ctrl-C does not reach it, and it inherits nothing but `descriptors`.
pid_t spawn_self(std::vector<std::string> words, const std::string& folder,
                 const std::array<int, 4>& descriptors) {
  std::vector<char*> argv;
  argv.reserve(words.size() + 1);
  for (std::string& word : words) argv.push_back(word.data());
  argv.push_back(nullptr);

  posix_spawn_file_actions_t actions;
  ::posix_spawn_file_actions_init(&actions);
  int number = 0;
  for (const int each : descriptors) ::posix_spawn_file_actions_adddup2(&actions, each, number++);
  ::posix_spawn_file_actions_addclosefrom_np(&actions, number);
  if (folder != ".") ::posix_spawn_file_actions_addchdir_np(&actions, folder.c_str());

  posix_spawnattr_t attributes;
  ::posix_spawnattr_init(&attributes);
  sigset_t all;
  ::sigfillset(&all);
  ::posix_spawnattr_setsigdefault(&attributes, &all);
  ::posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGDEF);

  pid_t child = 0;
  const int error =
      ::posix_spawn(&child, "/proc/self/exe", &actions, &attributes, argv.data(), environ);
  ::posix_spawnattr_destroy(&attributes);
  ::posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw std::system_error{error, std::generic_category(), "cannot start a process"};
  return child;
}

}  // namespace

Pipe Pipe::open() {
  std::array<int, 2> ends{};
  if (::pipe2(ends.data(), O_CLOEXEC) != 0)
    throw std::system_error{errno, std::generic_category(), "cannot open a pipe"};
  return {os::Descriptor{ends[0]}, os::Descriptor{ends[1]}};
}

Reaper::~Reaper() {
  for (const pid_t keeper : keepers_) {
    ::kill(keeper, SIGCONT);  // In case its program has stopped it.
    while (::waitpid(keeper, nullptr, 0) < 0 && errno == EINTR) continue;
  }
}

void Reaper::add(pid_t keeper) {
  keepers_.push_back(keeper);
  std::erase_if(keepers_, [](pid_t each) { return ::waitpid(each, nullptr, WNOHANG) != 0; });
}

ChildProcess::ChildProcess(Reaper& reaper, const Launch& launch)
    : reaper_(reaper), lifeline_(Pipe::open()) {
  std::vector<std::string> words{"keeper", std::string{keeper_word},
                                 std::to_string(launch.patience.count())};
  words.insert(words.end(), launch.command.begin(), launch.command.end());
  const os::Descriptor far_end{lifeline_.writer.release()};
  static_assert(lifeline_descriptor == 3);
  keeper_ = spawn_self(std::move(words), launch.folder,
                       {launch.input, launch.output, launch.errors, far_end.number()});
}

ChildProcess::~ChildProcess() { reaper_.add(keeper_); }

Ending ChildProcess::ending() const {
  Ending ending{Ending::How::signalled, SIGKILL};  // What a program gets if its keeper is killed.
  while (::read(lifeline(), &ending, sizeof ending) < 0 && errno == EINTR) continue;
  return ending;
}

std::string ending_text(Ending ending) {
  switch (ending.how) {
    case Ending::How::not_started: return std::generic_category().message(ending.number);
    case Ending::How::signalled: return ::strsignal(ending.number);
    case Ending::How::exited: break;
  }
  return "exit status " + std::to_string(ending.number);
}

}  // namespace battisi::bots
