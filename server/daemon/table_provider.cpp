#include "server/daemon/table_provider.hpp"

#include <fmt/core.h>

#include <csignal>
#include <mutex>
#include <thread>

#include "server/daemon/table_child.hpp"
#include "server/os/environment.hpp"

namespace battisi::daemon {
namespace {

using referee::Severity;

constexpr std::size_t longest_child_line = 4096;

}  // namespace

class TableProvider::Work {
 public:
  Work(std::optional<std::filesystem::path> folder, int beads, Listener listener)
      : folder_(std::move(folder)), wanted_(beads), listener_(std::move(listener)) {}

  void run() {
    try {
      if (!folder_) throw std::runtime_error{"there is no home folder; give --cache-dir"};
      if (const auto damage = open()) note(Severity::warning, "damaged table", damage->message);
      if (opened_ < wanted_) build();
      note(Severity::info, "endgame tables ready", fmt::format("up to {} beads", opened_));
    } catch (const std::exception& error) {
      note(Severity::warning, "cannot build endgame tables, so the Guru plays without some",
           error.what());
    }
  }

  void abandon() {
    const std::lock_guard lock{mutex_};
    listener_.reset();
    if (child_) child_->signal(SIGKILL);
  }

 private:
  std::optional<Problem> open() {
    const auto tables = std::make_shared<const ai::Tables>(*folder_, wanted_);
    opened_ = tables->beads();
    const std::lock_guard lock{mutex_};
    if (listener_) listener_->opened(tables);
    return tables->damage();
  }

  void build() {
    note(Severity::info, "building endgame tables", "in " + folder_->string());
    auto output = os::Pipe::open();
    {
      const std::lock_guard lock{mutex_};
      if (!listener_) return;
      child_ = std::make_unique<os::ChildProcess>(
          table_child(*folder_, wanted_, output.writer.number()));
    }
    output.writer.close();
    std::string failure = "the process that builds them was killed";
    for (;;) {
      const os::Line line = os::read_line(output.reader.number(), longest_child_line);
      if (line.end == os::Line::End::closed) break;
      if (line.text == table_written) {
        open();
      } else {
        failure = line.text;
      }
    }
    take_child()->wait();
    if (opened_ < wanted_) open();  // Another builder may have done the work.
    if (opened_ < wanted_) throw std::runtime_error{failure};
  }

  // So that waiting for it does not hold the lock.
  std::unique_ptr<os::ChildProcess> take_child() {
    const std::lock_guard lock{mutex_};
    return std::move(child_);
  }

  void note(Severity severity, std::string_view event, std::string detail) {
    const std::lock_guard lock{mutex_};
    if (listener_) listener_->noted({severity, event, {}, {}, std::move(detail)});
  }

  std::optional<std::filesystem::path> folder_;
  int wanted_;
  int opened_ = 0;
  std::mutex mutex_;  // For the two below.
  std::optional<Listener> listener_;
  std::unique_ptr<os::ChildProcess> child_;
};

TableProvider::TableProvider(const std::optional<std::filesystem::path>& folder, int beads,
                             Listener listener) {
  if (beads < ai::fewest_table_beads) return;
  work_ =
      std::make_shared<Work>(folder ? folder : os::user_cache_folder(), beads, std::move(listener));
  std::thread{[work = work_] { work->run(); }}.detach();
}

TableProvider::~TableProvider() {
  if (work_) work_->abandon();
}

}  // namespace battisi::daemon
