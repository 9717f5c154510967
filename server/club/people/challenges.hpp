// Inviting one player to a game, and turning an invitation down.
#pragma once

#include <deque>

#include "server/club/asker.hpp"
#include "server/referee/games/game_requests.hpp"

namespace battisi::club {

class Challenges {
 public:
  static constexpr std::size_t max_to_one_player = 16;
  static constexpr Millis wait_after_declining = std::chrono::minutes{1};

  Challenges(const referee::Context& context, referee::LiveGames& games, referee::Lobby& lobby,
             referee::GameRequests& game_requests)
      : context_(context), games_(games), lobby_(lobby), game_requests_(game_requests) {}

  // The referee gives the reply to these, once it has saved the game.
  Task<> serve(const Asker& asker, const request::Challenge& asked);
  Task<> serve(const Asker& asker, const request::DeclineChallenge& asked);

 private:
  using Pair = std::pair<PlayerId, PlayerId>;  // The sender, and whom they challenged.

  std::optional<Error> check(PlayerId sender, const records::PlayerRecord& challenged);
  const referee::LiveGame* open_challenge(Pair pair);
  void forget_old_refusals();

  const referee::Context& context_;
  referee::LiveGames& games_;
  referee::Lobby& lobby_;
  referee::GameRequests& game_requests_;
  std::map<Pair, Instant> waits_until_;
  std::deque<Pair> declined_;  // Those of the last minute, oldest first.
};

}  // namespace battisi::club
