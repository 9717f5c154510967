// What all parts of one simulation share.
#pragma once

#include "server/referee/referee.hpp"
#include "tests/simulation/actor.hpp"
#include "tests/simulation/club_ledger.hpp"
#include "tests/simulation/event_ledger.hpp"
#include "tests/simulation/simulation.hpp"
#include "tests/simulation/timeline.hpp"

namespace battisi::test {

struct Client {
  Actor actor;
  std::optional<referee::ConnectionId> link;
  bool welcomed = false;
};

struct Scene {
  Random random;
  Tally& tally;
  // Call it after an input to the referee, if anything else follows in the same moment.
  std::function<void()> carry_out_effects;

  Timeline time{random};
  MemoryStore store{};
  Ledger ledger;
  ClubLedger club_ledger{store};
  EventLedger event_ledger{store};
  std::optional<battisi::referee::Referee> referee;  // None from a crash to the next boot.
  std::vector<Client> clients =
      std::vector<Client>(static_cast<std::size_t>(random.between(2, 10)));
  battisi::referee::ConnectionId last_connection = 0;
  bool is_calm = false;      // The faults have stopped, and everyone works to finish.
  bool is_emptying = false;  // All is finished, and everyone leaves.
};

}  // namespace battisi::test
