// The client's aggregates and events, as released.
#pragma once

#include <battisi/client/address.hpp>
#include <battisi/client/blocking_client.hpp>
#include <battisi/client/client.hpp>
#include <battisi/client/discovery.hpp>
#include <battisi/client/events.hpp>
#include <battisi/client/options.hpp>

#include "checks.hpp"

namespace released::client_types {

using namespace battisi;
using namespace battisi::client;

inline void check() {
  has_members<std::string, std::uint16_t>(&Address::host, &Address::port);
  has_members<Address, std::optional<std::string>>(&Destination::address, &Destination::pin);
  has_members<std::string, std::string, bool, std::vector<Address>>(
      &FoundServer::name, &FoundServer::id, &FoundServer::needs_pin, &FoundServer::addresses);
  has_members<protocol::GameState, Game>(&GameCopy::state, &GameCopy::played);
  has_members<protocol::Welcome, Address>(&Connected::welcome, &Connected::address);
  has_members<std::string>(&Disconnected::reason);
  has_members<GameCopy>(&GameChanged::game);
  has_members<GameCopy, std::optional<protocol::Error>>(&YourMove::game, &YourMove::refusal);
  has_members<protocol::GameId, std::string>(&GameGone::game, &GameGone::reason);
  has_members<protocol::Error>(&Refused::error);
  has_members<std::string, std::optional<protocol::Error>>(&Closed::reason, &Closed::refusal);
  has_members<Millis, Millis, Millis, Millis, Millis, Millis, Millis, std::optional<Millis>>(
      &Timing::connect, &Timing::ping_after, &Timing::answer, &Timing::first_retry,
      &Timing::longest_retry, &Timing::browse, &Timing::linger, &Timing::give_up);
  has_members<std::vector<Address>, std::optional<std::string>, std::optional<std::string>,
              std::optional<std::string>, std::optional<std::string>, bool, Timing,
              std::optional<std::string>, std::optional<bool>, std::optional<bool>>(
      &Options::addresses, &Options::server_id, &Options::name, &Options::pin, &Options::token,
      &Options::wait_for_server, &Options::timing, &Options::code, &Options::bot,
      &Options::says_ready);
  visit_exhaustively<Event, Connected, Disconnected, GameChanged, YourMove, GameGone,
                     protocol::Listing, Refused, Closed>();
}

}  // namespace released::client_types
