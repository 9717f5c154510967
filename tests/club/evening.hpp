// A club with an event, on the referee's rig.
#pragma once

#include "tests/referee/rig.hpp"

namespace battisi::test::events {

using namespace std::chrono_literals;
using namespace protocol;

inline constexpr std::string_view rated_game = R"("rated":true,"clock":{"base_ms":600000})";

// The event e1, with entrants who are connected. They are p3 and on.
struct Evening : Rig {
  explicit Evening(admin::CreateEvent terms, int entrants = 2) {
    terms.name = "Friday";
    terms.clock = {1h};
    REQUIRE(operate(terms) == "ok");
    for (int each = 0; each < entrants; ++each) {
      players.push_back(newcomer());
      REQUIRE(ask(players.back(), request::EnterEvent{"friday"}) == "ok");
    }
  }

  std::vector<records::PairingRecord>& pairings() {
    return store.scores.events.at(records::EventId{1}).pairings;
  }
  Entry entry(ConnectionId player) { return heard<Entry>(player).back(); }
  std::string next() { return operate(admin::NextRound{"e1"}); }
  std::string score(int board, Verdict verdict, std::optional<int> round = {}) {
    return operate(admin::ScoreBoard{"e1", board, verdict, round});
  }
  void everyone_goes() {
    for (const ConnectionId player : players) drop(player);
  }

  std::vector<ConnectionId> players;
};

inline std::vector<LadderEntry> ladder(Rig& rig, ConnectionId asker) {
  REQUIRE(rig.ask(asker, request::Ratings{}) == "ok");
  return rig.heard<RatingsPage>(asker).back().players;
}

}  // namespace battisi::test::events
