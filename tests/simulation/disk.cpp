#include "tests/simulation/disk.hpp"

#include <algorithm>

namespace battisi::test {

using namespace referee;

void Disk::save(Save save) {
  queue_.push_back(std::move(save));
  if (queue_.size() == 1)
    scene_.time.in_this_life_after(scene_.time.delay(300), [this] { commit_next(); });
}

// It reads at some moment, and commits may be reported before its answer is.
void Disk::load(const Load& load) {
  scene_.time.in_this_life_after(scene_.time.delay(300), [this, load] {
    const Found found =
        is_broken_ && scene_.random.one_in(2) ? Found{LoadFailed{}} : scene_.store.load(load.query);
    scene_.time.in_this_life_after(scene_.time.delay(1000), [this, id = load.id, found] {
      scene_.referee->loaded(scene_.time.now, id, found);
    });
  });
}

bool Disk::has_failed_lately() const {
  return scene_.time.now < last_failed_save_ + std::chrono::seconds{5};
}

// A crash may come between a commit and the news of it.
void Disk::commit_next() {
  const bool works = !is_broken_ && (scene_.is_calm || !scene_.random.one_in(2000));
  if (works) {
    scene_.store.commit(queue_.front());
    scene_.ledger.committing(queue_.front());
    scene_.club_ledger.committing(queue_.front());
    scene_.event_ledger.committing(queue_.front());
  }
  scene_.time.in_this_life_after(scene_.time.delay(100), [this, works] { report(works); });
}

void Disk::report(bool committed) {
  const Instant now = scene_.time.now;
  scene_.referee->tick(now);  // The ledger must see what was overdue before it hears this news.
  scene_.carry_out_effects();
  const Save job = std::move(queue_.front());
  queue_.pop_front();
  if (!queue_.empty()) scene_.time.in_this_life_after({}, [this] { commit_next(); });
  organiser_acted_ = std::ranges::any_of(job.writes, &Write::is<AuditEntry, EventChange>);
  scene_.ledger.reported(job, committed, now);
  if (committed) {
    scene_.club_ledger.reported(job);
  } else {
    ++scene_.tally.failed_saves;
    last_failed_save_ = now;
  }
  scene_.event_ledger.reported();
  scene_.referee->saved(now, job.id, committed ? SaveOutcome::committed : SaveOutcome::disk_failed);
  require(scene_.ledger.every_end_was_observed(), "observers hear of every end");
}

}  // namespace battisi::test
