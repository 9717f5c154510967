// Whom each entrant met in each round, and with what result.
#pragma once

#include "server/report/event_report.hpp"

namespace battisi::report {

// One entrant's board in one round.
struct Encounter {
  std::optional<std::size_t> opponent;     // Their index in the standings. None for a bye.
  Side side = Side::red;                   // In the first game.
  std::optional<protocol::Points> points;  // None before the first result.
  std::optional<protocol::Unplayed> unplayed;
  bool own_ruling = false;
};

// A row for each standing, and in it a cell for each round.
using Crosstable = std::vector<std::vector<std::optional<Encounter>>>;

Crosstable crosstable_of(const EventReport& report);

}  // namespace battisi::report
