#include "server/bots/supervised_process.hpp"

#include <sys/socket.h>

#include <csignal>
#include <cstring>
#include <system_error>

namespace battisi::bots {

Reaper::~Reaper() {
  for (const auto& supervisor : supervisors_) {
    supervisor->signal(SIGCONT);  // In case its program has stopped it.
    supervisor->wait();
  }
}

void Reaper::add(std::unique_ptr<os::ChildProcess> supervisor) {
  supervisors_.push_back(std::move(supervisor));
  std::erase_if(supervisors_, [](const auto& each) { return each->has_ended(); });
}

SupervisedProcess::SupervisedProcess(Reaper& reaper, const Launch& launch) : reaper_(reaper) {
  const auto& sandbox = launch.sandbox;
  if (!sandbox) next_check_ = std::chrono::steady_clock::time_point::max();
  auto words = sandbox ? sandbox_command(*sandbox) : std::vector<std::string>{"supervisor"};
  const std::string program = sandbox ? words.front() : os::own_program;
  words.insert(words.end(), {std::string{supervisor_word}, std::to_string(launch.patience.count()),
                             std::to_string(sandbox ? sandbox->memory_mb : 0), launch.folder});
  words.insert(words.end(), launch.command.begin(), launch.command.end());
  static_assert(lifeline_descriptor == 3 && input_descriptor == 4 && output_descriptor == 5);
  supervisor_ = std::make_unique<os::ChildProcess>(os::ChildProcess::Launch{
      .program = program,
      .arguments = std::move(words),
      .descriptors = {launch.errors, launch.errors, launch.errors, lifeline_.writer.number(),
                      launch.input, launch.output},
      .is_detached = true});
  lifeline_.writer.close();
}

SupervisedProcess::~SupervisedProcess() { reaper_.add(std::move(supervisor_)); }

Ending SupervisedProcess::ending() const {
  Ending ending{Ending::How::signalled,
                SIGKILL};  // What a program gets if its supervisor is killed.
  while (::read(lifeline(), &ending, sizeof ending) < 0 && errno == EINTR) continue;
  return ending;
}

// No limit can be passed in less time, and quick turns should not each pay for a look.
void SupervisedProcess::ask_to_check_limits() {
  const auto now = std::chrono::steady_clock::now();
  if (now < next_check_) return;
  next_check_ = now + std::chrono::milliseconds{20};
  ::send(lifeline(), "?", 1, MSG_DONTWAIT | MSG_NOSIGNAL);
}

std::string ending_text(Ending ending) {
  const std::string over = "more than " + std::to_string(ending.number);
  switch (ending.how) {
    case Ending::How::over_memory:
    case Ending::How::over_scratch: return over + " MB";
    case Ending::How::over_processes:
    case Ending::How::over_threads: return over + " at once";
    case Ending::How::not_started: return std::generic_category().message(ending.number);
    case Ending::How::signalled: return ::strsignal(ending.number);
    case Ending::How::exited: break;
  }
  return "exit status " + std::to_string(ending.number);
}

}  // namespace battisi::bots
