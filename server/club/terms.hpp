// The few words that all of the club shares with the referee.
#pragma once

#include "server/referee/effects.hpp"

namespace battisi::club {

namespace admin = protocol::admin;
namespace cause = protocol::cause;
namespace request = protocol::request;
using protocol::Done;
using protocol::Error;
using protocol::refusal;
using records::EventId;
using records::GameId;
using records::Millis;
using records::PlayerId;
using referee::Instant;

}  // namespace battisi::club
