// What a simulated client decides to send.
#pragma once

#include <map>

#include "battisi/engine/random.hpp"
#include "battisi/protocol/any.hpp"

namespace battisi::test {

struct Actor {
  std::optional<std::string> token;
  std::optional<std::int64_t> player;
  std::map<protocol::GameId, protocol::GameState> games;  // The latest that it has seen of each.

  std::optional<std::string>
      code;  // For its next hello, if it has lost its token or feels like it.
  std::optional<protocol::GameId> challenge;  // The latest to it.
  std::optional<std::string> card{};          // It may have been replaced.
  std::string phone{};

  protocol::request::Hello hello(Random& random, const std::string& key);

  // One of the state's legal hops, in any of the ways to send it.
  static protocol::AnyRequest move_in(const protocol::GameState& state, Random& random);

  // Anything at all, allowed or not. `rumour` is someone else's game.
  protocol::AnyRequest whim(Random& random, const protocol::GameState* rumour) const;

  // `other` is some player's id.
  protocol::AnyClubRequest club_whim(Random& random, const std::string& other,
                                     const std::string& key) const;

  static protocol::AnyClubRequest event_whim(Random& random, const std::string& event);

  // What brings one of its unfinished games nearer its end, if it can do anything.
  static std::optional<protocol::AnyRequest> step_to_finish(const protocol::GameState& state,
                                                            Random& random);
};

}  // namespace battisi::test
