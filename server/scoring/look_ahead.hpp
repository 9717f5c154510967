// Whether a Swiss's remaining rounds can still be paired. No quick way is known that always tells,
// so this searches, within limits that count steps: the same event always gets the same answer.
#pragma once

#include <bitset>
#include <cstdint>
#include <optional>
#include <vector>

#include "battisi/protocol/tournaments.hpp"
#include "server/scoring/matching.hpp"

namespace battisi::scoring {

using Nodes = std::bitset<protocol::max_entrants>;

// For each node, those that it has yet to meet. In an odd field the last node is the bye, which
// has yet to meet those who have had none.
struct Prospects {
  std::vector<Nodes> unmet;
  bool has_bye = false;
};

class LookAhead {
 public:
  // Aims at as many of `rounds` as can be paired, this one included, and then at the fewest second
  // byes. This round must be possible, and its bye is a second only if `must_repeat_bye`.
  LookAhead(Prospects prospects, int rounds, bool must_repeat_bye);

  // Whether the aim is still met after this round. False if that could not be found out.
  bool allows(const Partners& round);
  bool has_steps_left() const { return steps_left_ > 0; }

  // A round that it allows. There is one if it ever refuses another.
  const Partners& known_round() const { return known_round_; }

 private:
  struct Aim {
    int rounds = 1;
    int second_byes = 0;
  };

  void take_aim(int rounds, bool must_repeat_bye);

  Prospects prospects_;
  std::optional<Aim> aim_;  // None if any round will do.
  Partners known_round_;
  std::int64_t steps_left_;
};

}  // namespace battisi::scoring
