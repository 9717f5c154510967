// Pages of a game's history and of its record. What a long game's pages are cut from is kept for a
// moment, so that each page after the first costs only what it holds.
#pragma once

#include <deque>

#include "server/referee/games/live_games.hpp"
#include "server/referee/sessions/sessions.hpp"

namespace battisi::referee {

class Transcripts {
 public:
  static constexpr std::size_t most_games = 64;
  static constexpr Millis kept_for = std::chrono::seconds{2};

  Transcripts(Context& context, LiveGames& games) : context_(context), games_(games) {}

  // `from` counts turns.
  protocol::HistoryPage history_page(LiveGame& game, std::uint32_t from);
  // `from` counts bytes. There is no page if what the reader has already been given has changed.
  std::optional<protocol::RecordPage> record_page(LiveGame& game, std::uint32_t from,
                                                  Bookmark& bookmark);

 private:
  void keep_if(bool is_long, LiveGame& game);

  Context& context_;
  LiveGames& games_;
  std::deque<GameId> kept_;  // The latest to be read is last.
};

}  // namespace battisi::referee
