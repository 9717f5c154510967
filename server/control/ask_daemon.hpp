// A command's end of the local socket.
#pragma once

#include <chrono>
#include <filesystem>
#include <optional>
#include <string>

#include "battisi/protocol/any.hpp"

namespace battisi::control {

// Nothing if no daemon listens for this folder. Throws if one does and gives no reply in time.
std::optional<std::string> ask_daemon(const std::filesystem::path& data_folder,
                                      std::string_view request, std::chrono::seconds patience);

// Likewise, with a request and a reply that are lines of the wire protocol.
std::optional<std::string> ask_as_operator(const std::filesystem::path& data_folder,
                                           const protocol::AnyAdminRequest& request);

}  // namespace battisi::control
