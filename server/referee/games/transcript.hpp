// What the pages of one game are cut from. Each part is made when it is first needed.
#pragma once

#include "server/referee/match/match.hpp"

namespace battisi::referee {

class Transcript {
 public:
  protocol::HistoryPage history_page(const Match& match, std::uint32_t from);
  std::string_view text(const Match& match);

 private:
  struct TurnStart {
    std::size_t action = 0;
    State state;
  };

  int takebacks_ = 0;
  std::vector<TurnStart> page_starts_;  // Of every page's worth of turns, as far as has been read.
  std::optional<std::uint32_t> edition_;
  std::string text_;
};

}  // namespace battisi::referee
