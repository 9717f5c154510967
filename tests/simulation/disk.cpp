#include "tests/simulation/disk.hpp"

namespace battisi::test {

using namespace referee;

void Disk::save(Save save) {
  const GameId* game = game_changed_by(save.writes.back());
  scene_.trace("saving", save.purpose, game != nullptr ? *game : "");
  scene_.auditor.saving(save);
  queue_.push_back(std::move(save));
  if (!std::exchange(is_busy_, true))
    scene_.time.in_this_life_after(scene_.time.moment(), [this] { begin_batch(); });
}

// It reads at some moment, and commits may be reported before its answer is.
void Disk::load(const Load& load) {
  scene_.time.in_this_life_after(scene_.time.delay(300), [this, load] {
    loop::LoadResult result{load.id};
    if (is_broken_ && scene_.random.one_in(2)) {
      result.failure = simulated_fault;
    } else {
      result.found = scene_.store.load(load.query);
    }
    scene_.time.in_this_life_after(scene_.time.delay(1000), [this, result, purpose = load.purpose] {
      scene_.trace("loaded", purpose);
      scene_.auditor.answer_came();
      scene_.loop->loaded(result);
    });
  });
}

void Disk::lose_daemon() {
  queue_.clear();
  is_busy_ = has_rejected_ = false;
}

// A crash may come between a commit and the news of it.
void Disk::begin_batch() {
  is_busy_ = !queue_.empty();
  if (!is_busy_) return;
  scene_.time.in_this_life_after(scene_.time.delay(slowness_), [this,
                                                                saves = std::exchange(queue_, {})] {
    std::vector<loop::CommitResult> results;
    if (scene_.has_fault(3000)) {  // A damaged row, for which the batch is taken apart.
      const Save& damaged = scene_.random.pick(saves);
      for (const Save& save : saves) {
        results.push_back(&save != &damaged
                              ? commit({save})
                              : loop::CommitResult{{save}, SaveOutcome::rejected, simulated_fault});
      }
      has_rejected_ = true;
    } else {
      results.push_back(commit(saves));
    }
    scene_.time.in_this_life_after(scene_.time.delay(100), [this, results] {
      for (const loop::CommitResult& result : results) report(result);
      begin_batch();
    });
  });
}

loop::CommitResult Disk::commit(std::vector<Save> saves) {
  if (is_broken_ || scene_.has_fault(2000))
    return {std::move(saves), SaveOutcome::disk_failed, simulated_fault};
  for (const Save& save : saves) {
    scene_.trace("committed", save.purpose);
    scene_.store.commit(save);
    scene_.auditor.committing(save);
  }
  if (saves.size() > 1) ++scene_.tally.faults["shared commits"];
  return {std::move(saves)};
}

void Disk::report(const loop::CommitResult& result) {
  for (const Save& save : result.saves) {
    scene_.trace(result.failure.empty() ? "saved" : "failed to save", save.purpose);
    scene_.auditor.reported(save, result.outcome);
    if (result.outcome == SaveOutcome::disk_failed) ++scene_.tally.faults["failed saves"];
    if (result.outcome == SaveOutcome::rejected) ++scene_.tally.faults["rejected saves"];
  }
  scene_.loop->saved(result);
}

}  // namespace battisi::test
