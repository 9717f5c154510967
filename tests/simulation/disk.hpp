// The simulated disk. It is slow, it fails, and its loads and commits overtake each other.
#pragma once

#include <deque>

#include "tests/simulation/scene.hpp"

namespace battisi::test {

class Disk {
 public:
  explicit Disk(Scene& scene) : scene_(scene) {}

  void save(records::Save save);
  void load(const records::Load& load);

  void break_or_mend() { is_broken_ = scene_.random.one_in(is_broken_ ? 3 : 12); }
  void mend() { is_broken_ = false; }
  void crash() { queue_.clear(); }

  bool has_failed_lately() const;
  // Whether the latest input was the news of an organiser's save. Asking forgets it.
  bool take_organiser_acted() { return std::exchange(organiser_acted_, false); }

 private:
  void commit_next();
  void report(bool committed);

  Scene& scene_;
  std::deque<records::Save> queue_;
  referee::Instant last_failed_save_;
  bool is_broken_ = false;
  bool organiser_acted_ = false;
};

}  // namespace battisi::test
