// The daemon's other threads, simulated: a Guru that plays at random, and whoever pairs rounds.
#pragma once

#include "server/referee/referee.hpp"
#include "tests/simulation/ledger.hpp"
#include "tests/simulation/simulation.hpp"
#include "tests/simulation/timeline.hpp"

namespace battisi::test {

struct Workers {
  void carry_out(const referee::StartSearch& search);
  void carry_out(const referee::StartReview& review);
  void carry_out(const referee::Compute& compute);
  // A cancelled search may answer all the same.
  void carry_out(const referee::CancelSearch& /*cancel*/) {}

  Random& random;
  Timeline& time;
  std::optional<referee::Referee>& referee;
  Ledger& ledger;
  Tally& tally;
  bool is_reviewing = false;
};

}  // namespace battisi::test
