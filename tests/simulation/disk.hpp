// The simulated disk. It is slow, it fails, it commits what has gathered in one batch, and its
// loads and commits overtake each other.
#pragma once

#include "tests/simulation/scene.hpp"

namespace battisi::test {

class Disk {
 public:
  explicit Disk(Scene& scene) : scene_(scene) {}

  void save(records::Save save);
  void load(const records::Load& load);

  void break_or_mend() { is_broken_ = scene_.random.one_in(is_broken_ ? 3 : 12); }
  void mend() { is_broken_ = false; }
  // What it had not committed is lost.
  void lose_daemon();
  // Then a game may stand still until the daemon is started again.
  bool has_rejected_a_save() const { return has_rejected_; }

 private:
  void begin_batch();
  loop::CommitResult commit(std::vector<records::Save> saves);
  void report(const loop::CommitResult& result);

  Scene& scene_;
  int slowness_ = scene_.random.one_in(4) ? 1000 : 300;
  std::vector<records::Save> queue_;
  bool is_busy_ = false;
  bool is_broken_ = false;
  bool has_rejected_ = false;
};

}  // namespace battisi::test
