// The only way that a game changes: the change is described, saved, and only then applied and told.
// A game has one save in flight, and its clocks stand still meanwhile.
#pragma once

#include <unordered_set>

#include "server/referee/games/game_observer.hpp"
#include "server/referee/games/presence.hpp"

namespace battisi::referee {

// What goes with a change.
struct SaveExtras {
  // Their request is answered: with the new state, or with the failure of the save.
  std::optional<ConnectionId> sender;
  std::vector<Write> also;     // Committed with the change.
  StoreJobs::AfterSave after;  // If it is set, it runs once everyone has been told.
};

struct Revision {
  LiveGame* game = nullptr;
  GameRecord record;
};

class Changes {
 public:
  // Answers a session, in place of the usual state.
  using Reply = std::function<void(Session&)>;

  Changes(Context& context, StoreJobs& jobs, Sessions& sessions, LiveGames& games,
          Audience& audience, Presence& presence)
      : context_(context),
        jobs_(jobs),
        sessions_(sessions),
        games_(games),
        audience_(audience),
        presence_(presence) {}

  void add_observer(GameObserver& observer) { observers_.push_back(&observer); }

  // Brings a stored game into memory, unless it is there. Null if the record is damaged, and then
  // an unfinished game is ended.
  LiveGame* adopt(GameRecord record);

  void create(GameRecord record, SaveExtras extras);
  // In one commit with `also`. `after` runs once everyone has been told.
  void create_all(std::vector<GameRecord> records, std::vector<Write> also,
                  StoreJobs::AfterSave after);
  // The sender is answered with the old game's state, which names the new one.
  void create_rematch(LiveGame& old, GameRecord next, SaveExtras extras);
  // `applied` runs after a commit, once everyone has been told.
  void play(LiveGame& game, NewActions played, std::optional<ConnectionId> sender,
            std::function<void()> applied = {});
  void revise(LiveGame& game, GameRecord record, SaveExtras extras = {});
  // Nobody else is told, since a state does not show the count.
  void count_hint(LiveGame& game, ConnectionId sender, Reply reply);

  // Of games that Holds has given, in one commit with `also`. `after` runs once everyone has been
  // told.
  void revise_all(std::vector<Revision> revisions, std::vector<Write> also,
                  StoreJobs::AfterSave after);
  // It stands still, as during a save, until it is released.
  void hold(LiveGame& game);

  // Something went wrong inside this game. It is aborted, and the others go on.
  void break_off(LiveGame& game, std::string_view why);

  // Since the start.
  std::uint64_t actions_played() const { return actions_played_; }
  std::uint64_t games_finished() const { return games_finished_; }

 private:
  using Sender = std::optional<ConnectionId>;

  void begin_save(LiveGame& game);
  void stop_time(LiveGame& game);
  bool end_save(LiveGame& game, SaveOutcome outcome, Sender sender);
  void propose(LiveGame& game, GameRecord record, std::vector<Write>& writes);
  void conclude(LiveGame& game, SaveOutcome outcome, Sender sender);
  void prepare_ending(GameRecord& record, std::vector<Write>& writes);
  void report_ending(const GameRecord& record);
  void end_damaged(GameRecord record);
  Session* session_of(Sender sender) { return sender ? sessions_.find(*sender) : nullptr; }

  Context& context_;
  StoreJobs& jobs_;
  Sessions& sessions_;
  LiveGames& games_;
  Audience& audience_;
  Presence& presence_;
  std::vector<GameObserver*> observers_;
  std::unordered_set<GameId> damaged_in_flight_;
  std::uint64_t actions_played_ = 0;
  std::uint64_t games_finished_ = 0;
};

}  // namespace battisi::referee
