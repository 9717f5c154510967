// The steps by which an errand changes games that may be in play.
#pragma once

#include "server/club/errands.hpp"
#include "server/referee/games/holds.hpp"

namespace battisi::club {

struct GameEdits {
  // Gives those that still exist. They stand still until the errand next waits, or saves them.
  Later<std::vector<referee::LiveGame*>> until_still(
      const std::vector<referee::LiveGame*>& wanted) const {
    const Later<std::vector<referee::LiveGame*>> still;
    holds.hold(wanted, still);
    return still;
  }

  // In one commit. Everyone has been told by its end.
  Task<> save(std::vector<referee::Revision> revisions, std::vector<records::Write> also) const {
    const Later<records::SaveOutcome> saved;
    changes.revise_all(std::move(revisions), std::move(also), saved);
    return until_committed(saved);
  }
  Task<> create(std::vector<records::GameRecord> records, records::Write also) const {
    const Later<records::SaveOutcome> saved;
    changes.create_all(std::move(records), {std::move(also)}, saved);
    return until_committed(saved);
  }

  referee::LiveGames& games;
  referee::Holds& holds;
  referee::Changes& changes;
  referee::Audience& audience;
};

}  // namespace battisi::club
