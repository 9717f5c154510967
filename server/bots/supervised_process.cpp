#include "server/bots/supervised_process.hpp"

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
  std::vector<std::string> words{"supervisor", std::string{supervisor_word},
                                 std::to_string(launch.patience.count())};
  words.insert(words.end(), launch.command.begin(), launch.command.end());
  static_assert(lifeline_descriptor == 3);
  supervisor_ = std::make_unique<os::ChildProcess>(os::ChildProcess::Launch{
      .program = os::own_program,
      .arguments = std::move(words),
      .descriptors = {launch.input, launch.output, launch.errors, lifeline_.writer.number()},
      .folder = launch.folder,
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

std::string ending_text(Ending ending) {
  switch (ending.how) {
    case Ending::How::not_started: return std::generic_category().message(ending.number);
    case Ending::How::signalled: return ::strsignal(ending.number);
    case Ending::How::exited: break;
  }
  return "exit status " + std::to_string(ending.number);
}

}  // namespace battisi::bots
