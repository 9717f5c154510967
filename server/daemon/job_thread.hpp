// A thread that runs jobs one after another, off the game thread.
#pragma once

#include <chrono>
#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>

namespace battisi::daemon {

class JobThread {
 public:
  using Job = std::function<void()>;  // It throws nothing.

  // `last` runs on the thread as it ends.
  explicit JobThread(Job last = [] {}) : last_(std::move(last)), thread_([this] { work(); }) {}
  ~JobThread() { finish({}); }

  // An urgent one goes before all that are not.
  void submit(Job job, bool is_urgent = false);
  // Drops what is queued. False if the thread has not ended by `deadline`.
  bool finish(std::chrono::steady_clock::time_point deadline);

 private:
  void work();

  Job last_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<Job> urgent_;
  std::deque<Job> queued_;
  bool finishing_ = false;
  bool finished_ = false;
  std::jthread thread_;
};

}  // namespace battisi::daemon
