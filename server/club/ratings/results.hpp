// What the end of a game, or its correction, writes for the ledger and for its event.
#pragma once

#include "server/club/ratings/ratings.hpp"
#include "server/referee/games/game_observer.hpp"

namespace battisi::club {

class Results final : public referee::GameObserver {
 public:
  using Kind = records::RatedResult::Kind;

  explicit Results(Ratings& ratings) : ratings_(ratings) {}

  void add_writes(const records::GameRecord& record, Kind kind,
                  std::vector<records::Write>& writes);
  void game_ending(const records::GameRecord& record,
                   std::vector<records::Write>& writes) override {
    add_writes(record, Kind::first, writes);
  }

 private:
  Ratings& ratings_;
};

}  // namespace battisi::club
