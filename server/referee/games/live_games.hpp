// The games in memory, and the ways to find them: by id, player, free seat and deadline.
#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <deque>
#include <map>
#include <set>
#include <unordered_set>

#include "server/referee/games/transcript.hpp"

namespace battisi::referee {

// A match, how it stands with the store, and the requests that wait for it.
//
//   creating -> idle or never_created
//   idle, rejected -> saving -> idle or rejected
//   idle, rejected -> held -> idle, so that a rejected game tries again
class LiveGame {
 public:
  enum class Phase : std::uint8_t {
    creating,       // Its first save is in flight. Until that is committed, nobody knows of it.
    never_created,  // That save failed.
    idle,
    saving,    // Nothing else happens to it meanwhile.
    held,      // Likewise, while Holds gathers other games to be changed with it.
    rejected,  // The store would not take its latest save, so it stands still.
  };

  LiveGame(Match match, Phase phase) : match_(std::move(match)), phase_(phase) {}

  const GameId& id() const { return match_.id(); }
  const Match& match() const { return match_; }
  Match& match() { return match_; }

  Phase phase() const { return phase_; }
  bool is_stored() const { return phase_ != Phase::creating && phase_ != Phase::never_created; }
  // Whether a callback or a hold has its address.
  bool is_busy() const { return has_save_in_flight() || phase_ == Phase::held; }
  // Whether a request about it can be served now.
  bool can_serve() const { return phase_ == Phase::idle || phase_ == Phase::rejected; }
  void begin_save();
  void end_save(SaveOutcome outcome);
  void hold();
  void release();

  // The record that is being saved in place of the match's.
  void set_proposal(GameRecord record) {
    proposal_ = std::make_unique<GameRecord>(std::move(record));
  }
  std::unique_ptr<GameRecord> take_proposal() { return std::move(proposal_); }

  // Whether the player sits here, is about to, or has a seat kept.
  bool concerns(PlayerId player) const;
  void reseat(const Reseating& reseating);

  Transcript& transcript() {
    return transcript_ ? *transcript_ : *(transcript_ = std::make_unique<Transcript>());
  }
  void drop_transcript() { transcript_.reset(); }
  // It stays in memory until then, though nothing else needs it.
  void keep_until(Instant time) { kept_until_ = std::max(kept_until_, time); }
  void stop_keeping() { kept_until_ = Instant::min(); }
  Instant kept_until() const { return kept_until_; }

  // The request of a connection that waits here is served again from the top.
  void add_waiting(ConnectionId connection) { waiting_.push_back(connection); }
  std::optional<ConnectionId> take_waiting();

 private:
  bool has_save_in_flight() const { return phase_ == Phase::creating || phase_ == Phase::saving; }

  Match match_;
  Phase phase_;
  std::vector<ConnectionId> waiting_;
  std::unique_ptr<GameRecord> proposal_;
  std::unique_ptr<Transcript> transcript_;
  Instant kept_until_ = Instant::min();
};

// A game stays at one address for as long as it is here.
class LiveGames {
 public:
  LiveGame* find(const GameId& id);
  // The game is marked dirty.
  LiveGame& add(Match match, LiveGame::Phase phase);
  void remove(LiveGame& game);
  // Match::replace, for a change that may be of seats or status.
  void replace(LiveGame& game, GameRecord record, Instant now);
  // Gives the games that it changed.
  std::vector<LiveGame*> reseat(const Reseating& reseating);

  std::vector<LiveGame*> of_player(PlayerId player);
  std::vector<LiveGame*> challenges_to(PlayerId player);
  std::vector<LiveGame*> all();
  // Games with a seat that is free for anyone, oldest first.
  const std::map<std::int64_t, LiveGame*>& with_free_seat() const { return with_free_seat_; }
  std::size_t size() const { return games_.size(); }

  // A dirty game is one that Upkeep has yet to look at.
  void mark_dirty(const LiveGame& game) { dirty_.push_back(game.id()); }
  // It stays the first until mark_first_clean. Null if none is dirty.
  LiveGame* first_dirty();
  void mark_first_clean() { dirty_.pop_front(); }

  // When many need a look at once, they queue in the backlog, and a few at a time are marked dirty.
  // A request about one of them must wait for that, or call look_at_next.
  void add_to_backlog(const LiveGame& game);
  void add_overdue_to_backlog(Instant now);
  bool is_in_backlog(const LiveGame& game) const {
    return !backlog_.empty() && in_backlog_.contains(game.id());
  }
  bool has_backlog() const { return !backlog_.empty(); }
  void look_at_next(const LiveGame& game);  // Marks it dirty, and takes it out of any backlog.
  void take_from_backlog(std::size_t most);

  // When time alone gives the game something to do.
  void schedule(const LiveGame& game, std::optional<Instant> deadline);
  std::optional<Instant> next_deadline() const;

 private:
  struct Entry {
    std::unique_ptr<LiveGame> game;
    std::optional<Instant> deadline;
  };

  using Index = std::set<std::pair<PlayerId, GameId>>;

  void index(LiveGame& game);
  void unindex(const GameRecord& record);
  std::vector<LiveGame*> look_up(const Index& index, PlayerId player);

  boost::unordered_flat_map<GameId, Entry> games_;
  Index by_player_;
  Index by_kept_seat_;
  std::map<std::int64_t, LiveGame*> with_free_seat_;
  std::set<std::pair<Instant, GameId>> deadlines_;
  std::deque<GameId> dirty_;
  std::deque<GameId> backlog_;
  std::unordered_set<GameId> in_backlog_;
};

}  // namespace battisi::referee
