#include "server/os/child_process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <system_error>

namespace battisi::os {

ChildProcess::ChildProcess(Launch launch) {
  std::vector<char*> argv(launch.arguments.size() + 1);
  for (std::size_t index = 0; index < launch.arguments.size(); ++index)
    argv[index] = launch.arguments[index].data();

  posix_spawn_file_actions_t actions;
  ::posix_spawn_file_actions_init(&actions);
  // By way of numbers above all of them, so that none is overwritten before its turn.
  const auto wanted = static_cast<int>(launch.descriptors.size());
  int above = wanted;
  for (const int each : launch.descriptors) above = std::max(above, each + 1);
  for (const bool is_parked : {false, true}) {
    for (int number = 0; number < wanted; ++number) {
      const int each = launch.descriptors[static_cast<std::size_t>(number)];
      if (each == inherited) continue;
      ::posix_spawn_file_actions_adddup2(&actions, is_parked ? above + number : each,
                                         is_parked ? number : above + number);
    }
  }
  // Holding a client's socket, or a port, would keep it open after this process closed it.
  ::posix_spawn_file_actions_addclosefrom_np(&actions, wanted);

  posix_spawnattr_t attributes;
  ::posix_spawnattr_init(&attributes);
  sigset_t all;
  ::sigfillset(&all);
  ::posix_spawnattr_setsigdefault(&attributes, &all);
  if (launch.is_detached)
    ::posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGDEF);

  const int error =
      ::posix_spawnp(&id_, launch.program.c_str(), &actions, &attributes, argv.data(), environ);
  ::posix_spawnattr_destroy(&attributes);
  ::posix_spawn_file_actions_destroy(&actions);
  if (error != 0)
    throw std::system_error{error, std::generic_category(), "cannot run " + launch.arguments[0]};
}

ChildProcess::~ChildProcess() {
  signal(SIGKILL);
  wait();
}

void ChildProcess::signal(int number) const {
  if (id_ != 0) ::kill(id_, number);
}

bool ChildProcess::has_ended() {
  if (id_ != 0 && ::waitpid(id_, nullptr, WNOHANG) != 0) id_ = 0;
  return id_ == 0;
}

void ChildProcess::wait() {
  while (id_ != 0 && ::waitpid(id_, nullptr, 0) < 0 && errno == EINTR) continue;
  id_ = 0;
}

Pipe Pipe::open() {
  std::array<int, 2> ends{};
  if (::pipe2(ends.data(), O_CLOEXEC) != 0)
    throw std::system_error{errno, std::generic_category(), "cannot open a pipe"};
  return {Descriptor{ends[0]}, Descriptor{ends[1]}};
}

Pipe Pipe::open_both_ways() {
  std::array<int, 2> ends{};
  if (::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
    throw std::system_error{errno, std::generic_category(), "cannot open a pair of sockets"};
  return {Descriptor{ends[0]}, Descriptor{ends[1]}};
}

Line read_line(int descriptor, std::size_t max_bytes, std::chrono::seconds patience) {
  using enum Line::End;
  std::string text;
  for (std::chrono::seconds waited{0}; waited < patience;) {
    if (pollfd wanted{descriptor, POLLIN, 0}; ::poll(&wanted, 1, 1000) <= 0) {
      ++waited;
      continue;
    }
    char letter = 0;
    if (::read(descriptor, &letter, 1) != 1) return {text, closed};
    if (letter == '\n') return {text, newline};
    text += letter;
    if (text.size() > max_bytes) return {text, too_long};
  }
  return {text, late};
}

}  // namespace battisi::os
