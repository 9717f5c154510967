// The referee's words, which the club thinks in too.
#pragma once

#include "battisi/engine/text.hpp"
#include "server/referee/parts.hpp"

namespace battisi::club {

using namespace referee;
namespace admin = protocol::admin;
using protocol::AnyMessage;

}  // namespace battisi::club
