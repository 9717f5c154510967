// One game in memory. Its record is always what is on disk: a change is described, saved, and
// only then applied, so a failed save leaves nothing to undo.
#pragma once

#include <algorithm>
#include <span>

#include "server/records/views.hpp"
#include "server/referee/match/stopwatch.hpp"
#include "server/referee/sessions/address_shares.hpp"

namespace battisi::referee {

// How long a strict game outside events waits for its second player, once the first is back.
inline constexpr Millis wait_after_restart = std::chrono::minutes{5};

// Where the person in a seat is. A free seat and the Guru's have neither state.
class SeatPresence {
 public:
  struct Connected {
    ConnectionId connection = 0;
  };
  struct Away {
    Instant since;  // Or since the window was last restarted.
    Instant window_end;
    Instant grace_end = Instant::min();  // While the store finds out who said hello in time.
  };

  std::optional<ConnectionId> connection() const {
    const auto* connected = std::get_if<Connected>(&state_);
    return connected != nullptr ? std::optional{connected->connection} : std::nullopt;
  }
  // These are set while the person is away.
  std::optional<Instant> window_end() const {
    const auto* away = std::get_if<Away>(&state_);
    return away != nullptr ? std::optional{away->window_end} : std::nullopt;
  }
  std::optional<Instant> away_since() const {
    const auto* away = std::get_if<Away>(&state_);
    return away != nullptr ? std::optional{away->since} : std::nullopt;
  }
  // When so many whole windows will have passed, counted from no earlier than `start`.
  std::optional<Instant> end_of_windows(int count, Instant start = Instant::min()) const {
    const auto* away = std::get_if<Away>(&state_);
    if (away == nullptr) return std::nullopt;
    return std::max(start, away->since) + count * (away->window_end - away->since);
  }
  std::optional<Instant> missed_at() const {
    const auto* away = std::get_if<Away>(&state_);
    if (away == nullptr) return std::nullopt;
    return std::max(away->window_end, away->grace_end);
  }

  void connect(ConnectionId connection) { state_ = Connected{connection}; }
  void start_window(Instant now, Millis length) { state_ = Away{now, now + length}; }
  void give_grace(Instant until) { std::get<Away>(state_).grace_end = until; }

 private:
  std::variant<std::monostate, Connected, Away> state_;
};

class Match {
 public:
  // Throws std::runtime_error if the record is damaged. Everything else relies on this check.
  Match(GameRecord record, Instant now);

  const GameId& id() const { return record_.id; }
  const GameRecord& record() const { return record_; }
  const records::SeatLooks& looks() const { return looks_; }
  const Game& game() const { return game_; }
  const State& state() const { return game_.state(); }

  // As players see them: a game that waits for the disk to work is paused in memory alone.
  Status status() const { return waits_for_storage_ ? Status::paused : record_.status; }
  std::optional<PauseKind> pause() const {
    return waits_for_storage_ ? PauseKind::storage : record_.pause;
  }

  bool has_moved(Side side) const { return moved_[side]; }
  bool is_against_self() const;
  bool is_between_people() const;
  bool is_gurus_turn() const;
  std::optional<protocol::You> seat_of(PlayerId player) const;

  const SeatPresence& presence(Side side) const { return presence_[side]; }
  bool is_present(Side side) const;
  bool is_patient_table() const { return record_.patient && status() == Status::waiting; }
  bool is_anyone_connected() const;

  const std::optional<protocol::OpenOffer>& offer() const { return offer_; }
  int offers_declined(Side side) const { return offers_declined_[side]; }  // Since its last action.
  std::string_view address() const { return place_.address(); }  // Whose share it counts in.
  // It rises whenever the record changes.
  std::uint32_t edition() const { return edition_; }
  // Nothing until it has been asked about the game as it now stands.
  std::optional<bool> guru_takes_draw() const { return guru_takes_draw_; }

  Millis time_on_action(Instant now) const { return stopwatch_.elapsed(now); }
  Instant turn_began() const { return turn_began_; }
  // For timed games.
  Millis time_left(Side side, Instant now) const;
  Millis turn_time_left(Instant now) const;  // Under a limit on turns.

  // What the side to move runs out of first, and how long the next action may take until then.
  struct Allowance {
    enum class Limit : std::uint8_t { clock, turn, no_show } limit = Limit::clock;
    Millis time{};
  };
  std::optional<Allowance> allowance() const;
  std::optional<Instant> flag_time() const;

  // When a strict game goes on after a restart, though someone is still away.
  std::optional<Instant> end_of_restart_pause() const { return end_of_restart_pause_; }

  // A copy to change, with the time spent so far.
  GameRecord revision(Instant now) const;

  // Each applies a committed change.
  void append(std::span<const TimedAction> actions, Instant now);
  void replace(GameRecord record, Instant now);
  void rename(const PlayerRecord& player);
  void reseat(const Reseating& reseating);

  // The rest changes what is never stored.
  void arrive(Side side, ConnectionId connection, Instant now);
  // Their offer lapses. A window that is already open keeps its end.
  void leave(Side side, Instant now, Millis window);
  void restart_windows(Instant now, Millis window);
  void give_grace(Side side, Instant until) { presence_[side].give_grace(until); }

  // For a game of an event. In any other, it follows from the first return.
  void set_end_of_restart_pause(std::optional<Instant> end) { end_of_restart_pause_ = end; }
  void begin_turn(Instant now) { turn_began_ = now; }
  void put_offer(std::optional<protocol::OpenOffer> offer) { offer_ = offer; }
  void decline_offer();
  void charge_to(AddressShares::Place place) { place_ = std::move(place); }
  // While the side to move has a move waiting that was read in time, its flag does not fall.
  void hold_flag(bool held) { flag_is_held_ = held; }
  void note_guru_takes_draw(bool takes) { guru_takes_draw_ = takes; }
  void run_clock(bool running, Instant now);
  // Pauses a game in play without a save. The next `replace` ends this.
  void wait_for_storage(Instant now);

 private:
  void play(const TimedAction& timed);

  GameRecord record_;
  records::SeatLooks looks_;
  Game game_;
  BySide<Millis> time_left_;  // As of the latest action.
  BySide<bool> moved_;
  Millis spent_in_turn_{};  // On the earlier actions of an open chain.
  Instant turn_began_;
  std::optional<Instant> end_of_restart_pause_;
  Stopwatch stopwatch_;
  BySide<SeatPresence> presence_;
  std::optional<protocol::OpenOffer> offer_;
  BySide<std::uint8_t> offers_declined_;
  AddressShares::Place place_;
  std::uint32_t edition_ = 0;
  bool flag_is_held_ = false;
  std::optional<bool> guru_takes_draw_;
  bool waits_for_storage_ = false;
};

}  // namespace battisi::referee
