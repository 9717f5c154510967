// Runs the store's writes off the game thread. Whatever has gathered goes into one transaction, so
// a slow disk costs latency and not throughput. Each game and each connection has one job at most.
#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>

#include "server/loop/surroundings.hpp"
#include "server/store/live/store.hpp"

namespace battisi::daemon {

class StoreThread {
 public:
  // Other work for the database's one writer. It takes a few milliseconds, and throws nothing.
  using Errand = std::function<void(store::Database&)>;

  // It is called on the store's thread, with any damage that the store met meanwhile.
  using Deliver = std::function<void(loop::CommitResult, std::optional<std::string> damage)>;

  StoreThread(std::unique_ptr<store::Store> store, Deliver deliver);
  ~StoreThread();

  // Leaves `saves` empty.
  void submit(std::vector<records::Save>& saves);
  // One errand follows each batch of saves, so a move waits for one at most. Whoever sends errands
  // waits for each before the next. Those still queued at the finish are dropped.
  void send(Errand errand);

  // When it began the batch that it is working on, if any.
  std::optional<referee::Instant> busy_since();

  // Commits what is queued and closes the database. False if that is not done by `deadline`.
  bool finish(referee::Instant deadline);

 private:
  void work();
  void run_batch(std::vector<records::Save> saves, const Errand& errand, referee::Instant began);
  void save_all(std::vector<records::Save> saves);

  std::unique_ptr<store::Store> store_;
  Deliver deliver_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::vector<records::Save> queued_;
  std::deque<Errand> errands_;
  std::optional<referee::Instant> busy_since_;
  bool finishing_ = false;
  bool finished_ = false;
  std::jthread thread_;
};

}  // namespace battisi::daemon
