// One sweep that deletes finished games past their time, newest first and a few at a time, and then
// the old players who are left without a game.
//
// A box without a battery-backed clock stamps games with a date that may be months behind, and
// then learns the real one. So a stamp is believed only if the clock was as synchronised then as
// it is now, or if it came with an import and is known to be right. Any other game goes once a
// later one of this server's has expired.
#pragma once

#include "server/store/tables/guests.hpp"

namespace battisi::store {

class Expiry {
 public:
  Expiry(records::WallTime now, records::Millis keep, records::PlayerId guests = usual_guests)
      : cutoff_{now.since_1970 - keep, now.synchronised}, guests_(guests) {}

  void step(Database& database);
  bool done() const { return stage_ == Stage::done; }
  std::int64_t deleted() const { return deleted_; }

 private:
  enum class Stage : std::uint8_t { starting, games, players, done };

  void delete_some_games(Database& database);
  void forget_some_players(Database& database);

  records::WallTime cutoff_;
  records::PlayerId guests_;
  Stage stage_ = Stage::starting;
  std::int64_t next_ = 0;  // The highest entry, or the lowest player, still to be looked at.
  std::int64_t deleted_ = 0;
  bool passed_an_expired_game_ = false;
};

}  // namespace battisi::store
