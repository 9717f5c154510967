// What a contest's games say of its entrants' strength.
#pragma once

#include <map>
#include <set>

#include "server/cli/contest/stored_contest.hpp"
#include "server/report/event_report.hpp"

namespace battisi::cli {

using Ratings = std::map<records::EntrantId, report::Elo>;

// With its 95% interval. A few games, or a clean sweep, may leave either side of that open.
struct Estimate {
  int value = 0;
  std::optional<int> low;
  std::optional<int> high;
};

using Places = std::map<records::EntrantId, Estimate>;

// The first entrant's.
Estimate lead_in(const ai::Tally& match);
// "700 to 930", or "700 or more"
std::string interval_text(const Estimate& estimate, bool with_signs);
// "+35 Elo (95% interval: -12 to +80)"
std::string difference_text(const ai::Tally& tally);

class Strengths {
 public:
  // It must outlive this.
  explicit Strengths(const EventRecord& event) : event_(event) {}

  void add(const OpeningGames& games);
  // Unless it has made a move, it gets no rating, and its games count in nobody's. Says whether so.
  bool drop_unless_it_moved(const records::EntrantId& entrant);

  // Of two entrants, as the first saw it. Null for more, or without a game that counts.
  const ai::Tally* match() const;
  // Their mean is 0. Of more than two, everyone gets one imagined draw with an average opponent, so
  // that a clean sweep has a finite rating.
  Ratings elo() const;
  // On the scale of the Guru's levels that took part, for all who are not those.
  Places ladder() const;

 private:
  std::vector<std::size_t> rated() const;
  std::vector<ai::Meeting> meetings(const std::vector<std::size_t>& entrants) const;

  const EventRecord& event_;
  // Entrants are numbered in the order of entering, and a tally is the earlier one's.
  std::map<std::pair<std::size_t, std::size_t>, ai::Tally> tallies_;
  std::set<std::size_t> moved_;
  std::set<std::size_t> dropped_;
};

}  // namespace battisi::cli
