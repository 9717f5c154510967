// Answers the referee's queries off the game thread, and beside the commits.
#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>

#include "server/referee/effects.hpp"
#include "server/store/query/loader.hpp"

namespace battisi::daemon {

struct LoadResult {
  records::JobId job{};
  records::Found found;
  std::optional<std::string> failure;
  std::optional<std::string> damage;  // That it met on the way.
};

// Each connection has one load at most.
class LoadThread {
 public:
  // `deliver` is called on this thread.
  LoadThread(store::Loader loader, std::function<void(LoadResult)> deliver);
  ~LoadThread() { finish(referee::Instant{}); }

  void submit(records::Load load);
  // Drops what is queued, and closes its connection. False if that is not done by `deadline`.
  bool finish(referee::Instant deadline);

 private:
  void work();
  LoadResult answer(const records::Load& load);

  std::optional<store::Loader> loader_;
  std::function<void(LoadResult)> deliver_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<records::Load> queued_;
  bool finishing_ = false;
  bool finished_ = false;
  std::jthread thread_;
};

}  // namespace battisi::daemon
