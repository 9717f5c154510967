// Codes that bring a player to another device, and new tokens that shut the others out.
#pragma once

#include "server/club/box_actions.hpp"
#include "server/club/people/arrivals.hpp"
#include "server/club/people/roles.hpp"
#include "server/club/tasks.hpp"
#include "server/referee/alarms.hpp"
#include "server/referee/sessions/reception.hpp"

namespace battisi::club {

class Recovery {
 public:
  // A hello with the old token waits this long for the receipt of the new one.
  static constexpr Millis wait_for_receipt = std::chrono::seconds{2};

  struct Uses {
    const referee::Context& context;
    referee::Sessions& sessions;
    referee::Reception& reception;
    referee::AddressShares& shares;
    referee::Alarms& alarms;
    Tasks& tasks;
    Errands& errands;
    const PlayerChanges& player_changes;
    const Arrivals& arrivals;
    const Roles& roles;
    const BoxActions& box;
  };

  explicit Recovery(Uses uses) : uses_(uses) {}

  // These give their own replies. A hello is one that a token alone does not settle.
  Task<> serve(const Asker& asker, const request::Recovery& asked);
  Task<> serve(const Asker& asker, const request::Hello& hello);

 private:
  struct SentToken {
    referee::ConnectionId to = 0;
    std::string token;
    Later<> is_settled;  // By its receipt, or by time.
  };

  void await_receipt(referee::Session& session, const std::string& token);
  void stop_awaiting(PlayerId player, const std::string& token);
  Task<> void_old_token(PlayerId player, std::string arrived, referee::ConnectionId holder);
  Task<> settle_tokens(const Asker& asker, const std::string& shown);

  Uses uses_;
  std::map<PlayerId, SentToken> sent_;
};

}  // namespace battisi::club
