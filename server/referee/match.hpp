// One game in memory. Its record is always what is on disk: a change is described, saved, and
// only then applied, so a failed save leaves nothing to undo.
#pragma once

#include <algorithm>

#include "server/referee/effects.hpp"

namespace battisi::referee {

// The time being spent on the next action.
class Stopwatch {
 public:
  void reset(Millis elapsed) {
    elapsed_ = elapsed;
    since_.reset();
  }
  void run(bool running, Instant now) {
    if (since_) elapsed_ += now - *since_;
    since_ = running ? std::optional{now} : std::nullopt;
  }
  Millis elapsed(Instant now) const {
    return std::chrono::floor<Millis>(elapsed_ + (now - since_.value_or(now)));
  }
  // When it will show `total`, if it is running.
  std::optional<Instant> reaches(Millis total) const {
    return since_ ? std::optional{*since_ + total - elapsed_} : std::nullopt;
  }

 private:
  Instant::duration elapsed_{};
  std::optional<Instant> since_;
};

struct Presence {
  std::optional<ConnectionId> connection;
  std::optional<Instant> window_end;   // Set while a seated person is away.
  Instant grace_end = Instant::min();  // While the store finds out who said hello in time.

  std::optional<Instant> missed_at() const {
    return window_end ? std::optional{std::max(*window_end, grace_end)} : std::nullopt;
  }
};

// The Guru's turn in progress.
struct GuruPlan {
  SearchId search = 0;
  Instant next_hop;
  Path path;  // What is left to play. Empty while it thinks.
  std::uint32_t nodes = 0;
};

class Match {
 public:
  // Throws if the record does not replay.
  Match(GameRecord record, Instant now);

  const GameRecord& record() const { return record_; }
  const Game& game() const { return game_; }
  const State& state() const { return game_.state(); }

  // As players see them: a game held for the disk is paused in memory alone.
  Status status() const { return held ? Status::paused : record_.status; }
  std::optional<Pause> pause() const { return held ? Pause::storage : record_.pause; }

  bool has_moved(Side side) const { return moved_[side]; }
  bool is_present(Side side) const { return record_.seats_guru(side) || presence[side].connection; }
  bool is_against_self() const;
  bool is_between_people() const;
  std::optional<protocol::You> seat_of(PlayerId player) const;

  // For timed games.
  Millis time_left(Side side, Instant now) const;
  std::optional<Instant> flag_time() const;
  Instant turn_began() const { return turn_began_; }

  // A copy to change, with the time spent so far.
  GameRecord revision(Instant now) const;

  // Each applies a committed change.
  void append(std::span<const TimedAction> actions, Instant now);
  void replace(GameRecord record, Instant now);
  void rename(const PlayerRecord& player);

  BySide<Presence> presence;
  Stopwatch stopwatch;
  std::optional<protocol::OpenOffer> offer;
  std::optional<GuruPlan> plan;
  int guru_score = 0;  // Of its latest search.
  bool held = false;

 private:
  void play(const TimedAction& timed);

  GameRecord record_;
  Game game_;
  BySide<Millis> time_left_;  // As of the latest action.
  BySide<bool> moved_;
  Instant turn_began_;
};

}  // namespace battisi::referee
