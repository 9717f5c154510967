#include "server/daemon/job_thread.hpp"

#include <utility>

namespace battisi::daemon {

void JobThread::submit(Job job, bool is_urgent) {
  const std::lock_guard lock{mutex_};
  (is_urgent ? urgent_ : queued_).push_back(std::move(job));
  changed_.notify_all();
}

bool JobThread::finish(std::chrono::steady_clock::time_point deadline) {
  std::unique_lock lock{mutex_};
  finishing_ = true;
  changed_.notify_all();
  return changed_.wait_until(lock, deadline, [this] { return finished_; });
}

void JobThread::work() {
  std::unique_lock lock{mutex_};
  while (true) {
    changed_.wait(lock, [this] { return !urgent_.empty() || !queued_.empty() || finishing_; });
    if (finishing_) break;
    std::deque<Job>& queue = urgent_.empty() ? queued_ : urgent_;
    Job job = std::move(queue.front());
    queue.pop_front();
    lock.unlock();
    std::exchange(job, nullptr)();
    lock.lock();
  }
  lock.unlock();
  last_();
  lock.lock();
  finished_ = true;
  changed_.notify_all();
}

}  // namespace battisi::daemon
