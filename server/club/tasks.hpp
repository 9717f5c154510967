// The tasks that nobody awaits: one for each request, and the club's own.
#pragma once

#include <list>

#include "server/club/task.hpp"
#include "server/referee/context.hpp"

namespace battisi::club {

class Tasks {
 public:
  explicit Tasks(referee::Context& context) : context_(context) {}

  // If it fails, that is logged, and costs nothing else.
  void keep(Task<> task) { tasks_.push_back(watch(std::move(task))); }
  void log_failure(const std::exception& failure) {
    context_.emit(referee::Note{.severity = referee::Severity::error,
                                .event = "the club failed",
                                .detail = failure.what()});
  }

  void drop_all() { tasks_.clear(); }
  bool are_all_done() const { return running_ == 0; }
  // Not from inside a task.
  void free_those_done() {
    if (tasks_.size() > 2 * running_)
      tasks_.remove_if([](const Task<>& each) { return each.await_ready(); });
  }

 private:
  Task<> watch(Task<> task) {
    ++running_;
    try {
      co_await task;
    } catch (const std::exception& failure) {
      log_failure(failure);
    }
    --running_;
  }

  referee::Context& context_;
  std::list<Task<>> tasks_;
  std::size_t running_ = 0;
};

}  // namespace battisi::club
