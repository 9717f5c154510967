// Runs the store off the game thread. Whatever has gathered goes into one transaction, so a slow
// disk costs latency and not throughput. Each game and each connection has one job at most.
#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>

#include "server/store/store.hpp"

namespace battisi::daemon {

struct StoreJobs {
  std::vector<referee::Load> loads;
  std::vector<referee::Save> saves;

  bool empty() const { return loads.empty() && saves.empty(); }
};

struct StoreResults {
  std::vector<std::pair<referee::ConnectionId, referee::Found>> loaded;
  std::vector<referee::Save> saves;
  std::optional<std::string> failure;  // If it is set, none of the saves was committed.
};

class StoreThread {
 public:
  // `deliver` is called on the store's thread.
  StoreThread(std::unique_ptr<store::Store> store, std::function<void(StoreResults)> deliver);
  ~StoreThread();

  // Leaves `jobs` empty.
  void submit(StoreJobs& jobs);

  // Commits what is queued and closes the database. False if that is not done by `deadline`.
  bool finish(referee::Instant deadline);

 private:
  void work();
  void load_all(const std::vector<referee::Load>& loads);
  void save_all(std::vector<referee::Save> saves);

  std::unique_ptr<store::Store> store_;
  std::function<void(StoreResults)> deliver_;
  std::mutex mutex_;
  std::condition_variable changed_;
  StoreJobs queued_;
  bool finishing_ = false;
  bool finished_ = false;
  std::jthread thread_;
};

}  // namespace battisi::daemon
