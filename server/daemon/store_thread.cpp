#include "server/daemon/store_thread.hpp"

#include <algorithm>
#include <iterator>

namespace battisi::daemon {
namespace {

// A commit costs as much CPU and wear as dozens of hops. So after one that many games shared, the
// next gathers for a moment; a quiet server never waits.
constexpr std::size_t busy_batch = 4;
constexpr std::chrono::milliseconds gathering_time{3};

}  // namespace

StoreThread::StoreThread(std::unique_ptr<store::Store> store, Deliver deliver)
    : store_(std::move(store)), deliver_(std::move(deliver)), thread_([this] { work(); }) {}

StoreThread::~StoreThread() { finish(referee::Instant{}); }

void StoreThread::submit(std::vector<records::Save>& saves) {
  {
    const std::lock_guard lock{mutex_};
    queued_.insert(queued_.end(), std::move_iterator{saves.begin()},
                   std::move_iterator{saves.end()});
    saves.clear();
  }
  changed_.notify_all();
}

void StoreThread::send(Errand errand) {
  const std::lock_guard lock{mutex_};
  errands_.push_back(std::move(errand));
  changed_.notify_all();
}

std::optional<referee::Instant> StoreThread::busy_since() {
  const std::lock_guard lock{mutex_};
  return busy_since_;
}

bool StoreThread::finish(referee::Instant deadline) {
  std::unique_lock lock{mutex_};
  finishing_ = true;
  changed_.notify_all();
  return changed_.wait_until(lock, deadline, [this] { return finished_; });
}

void StoreThread::work() {
  std::unique_lock lock{mutex_};
  while (true) {
    changed_.wait(lock, [this] { return !queued_.empty() || !errands_.empty() || finishing_; });
    if (queued_.empty() && finishing_) break;
    std::vector<records::Save> saves = std::exchange(queued_, {});
    Errand errand;
    if (!errands_.empty() && !finishing_) {
      errand = std::move(errands_.front());
      errands_.pop_front();
    }
    const referee::Instant began = std::chrono::steady_clock::now();
    busy_since_ = began;
    lock.unlock();
    run_batch(std::move(saves), errand, began);
    lock.lock();
    busy_since_.reset();
  }
  lock.unlock();
  store_.reset();
  lock.lock();
  finished_ = true;
  changed_.notify_all();
}

void StoreThread::run_batch(std::vector<records::Save> saves, const Errand& errand,
                            referee::Instant began) {
  const bool busy = saves.size() >= busy_batch;
  if (!saves.empty()) save_all(std::move(saves));
  if (errand) errand(store_->database());
  if (busy) std::this_thread::sleep_until(began + gathering_time);
}

void StoreThread::save_all(std::vector<records::Save> saves) {
  using enum records::SaveOutcome;
  loop::CommitResult result{.saves = std::move(saves)};
  try {
    const auto began = std::chrono::steady_clock::now();
    store_->commit(result.saves);
    result.time = std::chrono::steady_clock::now() - began;
  } catch (const std::exception& error) {
    const auto* of_store = dynamic_cast<const store::StoreError*>(&error);
    const bool is_damage =
        of_store != nullptr && of_store->cause == store::StoreError::Cause::damage;
    result.outcome = is_damage ? rejected : disk_failed;
    result.failure = error.what();
  }
  if (result.outcome != rejected || result.saves.size() == 1)
    return deliver_(std::move(result), store_->take_damage());
  // One game's damaged row must not stop the games that shared its transaction.
  for (records::Save& save : result.saves) save_all({std::move(save)});
}

}  // namespace battisi::daemon
