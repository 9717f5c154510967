// Keeps the copy of one game whole. A state carries only the latest turn, so after a gap or a
// takeback the turns have to be fetched.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "battisi/client/events.hpp"

namespace battisi::client {

class FollowedGame {
 public:
  // Well over the longest game that any rules allow.
  static constexpr std::size_t max_turns = 10'000;

  void take(const protocol::GameState& state);
  // False if the server's turns do not lead to its state.
  [[nodiscard]] bool take(const protocol::HistoryPage& page);
  // The page to ask for now, if turns are missing and none is on its way.
  std::optional<protocol::request::History> take_wanted_page();
  void cancel_fetch() { fetch_.reset(); }

  // Whether copy().played has reached copy().state.
  bool is_whole() const { return whole_; }
  bool is_fetching() const { return !whole_ && fetch_; }
  const GameCopy& copy() const { return copy_; }

 private:
  struct Fetch {
    enum class Page : std::uint8_t { wanted, on_its_way };

    std::uint64_t seq_gap = 0;  // Of the state that it began with.
    std::vector<Turn> turns;
    Page page = Page::wanted;
  };

  bool catch_up_from_last_turn();
  bool rebuild(const Position& start, const std::vector<Turn>& turns);

  GameCopy copy_;
  bool whole_ = false;
  std::optional<std::uint64_t> seq_gap_;  // `seq - ply` when `played` was last whole.
  std::optional<Fetch> fetch_;
  int failed_fetches_ = 0;
};

}  // namespace battisi::client
