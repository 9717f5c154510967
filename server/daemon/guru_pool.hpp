// Runs searches on a few threads below the game thread's priority, as SearchQueue shares them out.
// Each game and each connection has one search at most. A review has only the time that is left.
#pragma once

#include <atomic>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>

#include "server/daemon/search_queue.hpp"

namespace battisi::daemon {

class GuruPool {
 public:
  // Guests may take this much more than their share, so that a short one need not wait.
  static constexpr std::chrono::milliseconds guests_allowance{20};

  // Only for the place in the queue of a search with fixed nodes.
  static constexpr std::uint32_t usual_nodes_per_ms = 2000;

  // `deliver` is called on a worker's thread, and not for a search that was cancelled in time.
  using Deliver = std::function<void(referee::SearchId, referee::SearchAnswer)>;
  using DeliverReview = std::function<void(referee::ReviewAnswer)>;
  GuruPool(std::size_t workers, Deliver deliver, DeliverReview deliver_review);
  ~GuruPool();

  void start(referee::StartSearch search);
  void cancel(referee::SearchId id);
  // One at a time.
  void start(referee::StartReview review);
  // For the searches that start from now on.
  void use(std::shared_ptr<const ai::Tables> tables);

 private:
  using Lock = std::unique_lock<std::mutex>;

  void work();
  void run_main(Lock& lock, ai::Guru& guru, ai::Guru& guests_guru);
  void run_review(Lock& lock, ai::Guru& guru, ai::Guru& guests_guru);
  void run_guest(Lock& lock, ai::Guru& guru, const SearchJob& main, referee::SearchId id);
  void run(Lock& lock, ai::Guru& guru, const SearchJob& job, bool is_main,
           const ai::StopCheck& stop);

  Deliver deliver_;
  DeliverReview deliver_review_;
  std::mutex mutex_;
  std::condition_variable changed_;
  SearchQueue queue_;
  std::optional<referee::StartReview> waiting_review_;
  std::size_t sleeping_workers_ = 0;
  std::atomic<std::uint64_t> changes_ = 0;  // Tells a running search to look again.
  std::shared_ptr<const ai::Tables> tables_;
  bool stopping_ = false;
  std::vector<std::jthread> workers_;
};

}  // namespace battisi::daemon
