// The real game loop, connections, referee and club on a simulated machine, among simulated
// clients. One seed decides all that happens.
#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "battisi/engine/rules.hpp"

namespace battisi::test {

struct Tally {
  std::uint64_t games = 0;
  std::uint64_t actions = 0;
  std::map<Reason, std::uint64_t> endings;
  std::map<std::string, std::uint64_t> faults;
  std::map<std::string, std::uint64_t> club;  // Each kind of thing that was done there.
};

// Some minutes of faults, then calm until every game has ended. Adds to `tally`, and throws if a
// promise is broken. With `is_traced` it prints what passes the wire, the disk and the log.
void simulate(std::uint64_t seed, bool is_traced, Tally& tally);

}  // namespace battisi::test
