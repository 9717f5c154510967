// Shares numbered jobs among threads.
#pragma once

#include <atomic>
#include <future>
#include <vector>

namespace battisi {

// Each thread calls `make_worker()` once, then `worker(job)` for jobs from 0 up, until they run
// out or a call returns false.
template <class MakeWorker>
void share_jobs(int jobs, int threads, MakeWorker make_worker) {
  std::atomic<int> next = 0;
  const auto work = [&] {
    auto worker = make_worker();
    for (int job = next++; job < jobs; job = next++) {
      if (!worker(job)) next = jobs;
    }
  };
  std::vector<std::future<void>> running(static_cast<std::size_t>(threads));
  for (auto& each : running) each = std::async(std::launch::async, work);
  for (auto& each : running) each.get();
}

}  // namespace battisi
