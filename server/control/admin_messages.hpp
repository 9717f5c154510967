// The operator's requests as an organiser, on the local socket. They and their replies are lines of
// the wire protocol.
#pragma once

#include "battisi/engine/expected.hpp"
#include "battisi/protocol/any.hpp"

namespace battisi::control {

bool is_admin_request(std::string_view line);
Expected<protocol::AnyAdminRequest, protocol::Error> admin_request_from(std::string_view line);

}  // namespace battisi::control
