// What all parts of one simulation share.
#pragma once

#include <iostream>
#include <memory>

#include "server/loop/game_loop.hpp"
#include "tests/simulation/actor.hpp"
#include "tests/simulation/auditor.hpp"
#include "tests/simulation/simulation.hpp"
#include "tests/simulation/timeline.hpp"

namespace battisi::test {

class Link;

struct Client {
  Actor actor;
  std::shared_ptr<Link> link;
  bool welcomed = false;
  int awaited = 0;  // Replies.
  bool showed_token = false;
};

struct Scene {
  Random random;
  Tally& tally;
  bool is_traced = false;

  Timeline time{random};
  MemoryStore store{};
  Auditor auditor{store, time.now, tally};
  std::optional<battisi::loop::GameLoop> loop;  // None while the daemon is down.
  std::vector<Client> clients =
      std::vector<Client>(static_cast<std::size_t>(random.between(2, 10)));
  LinkId last_link = 0;
  bool is_stopping = false;
  bool is_calm = false;      // The faults have stopped, and everyone works to finish.
  bool is_emptying = false;  // All is finished, and everyone leaves.

  bool is_serving() const { return loop && !is_stopping; }
  // True once in `odds` calls, until it is calm.
  bool has_fault(int odds) { return !is_calm && random.one_in(odds); }

  void trace(const auto&... words) const {
    if (!is_traced) return;
    std::cout << std::fixed << std::chrono::duration<double>{time.now.time_since_epoch()}.count();
    ((std::cout << ' ' << words), ...) << std::endl;
  }
};

}  // namespace battisi::test
