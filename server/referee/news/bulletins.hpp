// Who watches which game and who follows the lobby or the people, and what each has yet to hear.
// News for a crowd is kept once, only the latest of each game or player, and handed out a little at
// a time.
#pragma once

#include <deque>
#include <list>
#include <map>
#include <unordered_map>

#include "server/referee/context.hpp"

namespace battisi::referee {

class Watchers {
 public:
  explicit Watchers(Context& context) : context_(context) {}

  void add(const GameId& game, ConnectionId watcher);
  void remove(const GameId& game, ConnectionId watcher);
  bool has_any(const GameId& game) const { return crowds_.contains(game); }

  // The game has watchers. `players` have been told already.
  void tell(std::shared_ptr<const SharedState> state, BySide<std::optional<ConnectionId>> players);

  bool are_behind() const { return !behind_.empty(); }
  void carry_on();

 private:
  struct Watcher {
    ConnectionId connection = 0;
    std::uint64_t heard = 0;  // The edition.
  };
  struct Crowd {
    std::list<Watcher> queue;  // Whoever heard longest ago is first.
    std::unordered_map<ConnectionId, std::list<Watcher>::iterator> places;
    std::uint64_t edition = 0;
    std::shared_ptr<const SharedState> latest;  // While some have not heard it.
    BySide<std::optional<ConnectionId>> players;
    bool is_behind = false;
  };

  std::size_t hand_out(Crowd& crowd, std::size_t most);

  Context& context_;
  std::unordered_map<GameId, Crowd> crowds_;
  std::deque<GameId> behind_;  // They take turns.
};

class Followers {
 public:
  // Whoever falls this many subjects behind is not reading, and is closed.
  static constexpr std::size_t max_unread_subjects = 16384;
  // How soon it looks again at a follower whose connection had no room.
  static constexpr Millis retry_interval{20};

  using HasRoom = std::function<bool(ConnectionId)>;

  // News waits for `gathering` before anyone hears it.
  explicit Followers(Context& context, Millis gathering = {})
      : context_(context), gathering_(gathering) {}

  void set(ConnectionId connection, bool follows);
  bool has_any() const { return !next_edition_of_.empty(); }

  // It replaces earlier news of the same subject, which is the id of a game or a player.
  void tell(const std::string& subject, protocol::AnyMessage news);

  // When carry_on has something to do.
  std::optional<Instant> next_due() const;
  void carry_on(const HasRoom& has_room);

 private:
  using Edition = std::uint64_t;

  struct News {
    std::string subject;
    std::shared_ptr<const Bulletin> bulletin;
  };

  void hand_out(ConnectionId follower, Edition& next);
  void forget_oldest();

  Context& context_;
  Millis gathering_;
  std::map<Edition, News> news_;
  std::unordered_map<std::string, Edition> edition_of_;
  Edition next_edition_ = 0;
  Edition forgotten_before_ = 0;
  std::map<ConnectionId, Edition> next_edition_of_;

  // A round takes each follower once, in the order of their ids.
  struct Round {
    ConnectionId next = 0;
    Edition heard_by_all = 0;  // Those so far have heard everything before it.
  };
  std::optional<Round> round_;
  std::optional<Instant> next_round_;
};

}  // namespace battisi::referee
