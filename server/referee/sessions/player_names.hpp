// Which names a player may take.
#pragma once

#include "battisi/engine/expected.hpp"
#include "server/referee/context.hpp"

namespace battisi::referee {

// protocol::checked_name, with the cause of a refusal.
Expected<std::string, Error> well_formed_name(std::string_view name);

// For a well-formed name that its player does not have yet. It must show something, and must not
// pass for the Guru or for what stands in for a name.
std::optional<Error> check_new_name(std::string_view name, const Settings& settings);

Error name_taken(std::string_view name);

}  // namespace battisi::referee
