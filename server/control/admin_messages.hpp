// The operator's requests as an organiser, on the local socket. They and their replies are lines of
// the wire protocol.
#pragma once

#include <filesystem>

#include "battisi/engine/expected.hpp"
#include "protocol/served.hpp"

namespace battisi::control {

// The daemon's side.
bool is_admin_request(std::string_view line);
Expected<protocol::AnyAdminRequest, protocol::Error> admin_request_from(std::string_view line);

// The command's side: the line of the reply, or nothing if no daemon listens. Throws as ask_daemon.
std::optional<std::string> ask_as_operator(const std::filesystem::path& data_folder,
                                           const protocol::AnyAdminRequest& request);

}  // namespace battisi::control
