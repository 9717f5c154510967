// How a file's bytes travel in JSON.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace battisi::records {

std::string to_base64(std::string_view bytes);
// Only as to_base64 writes it, with its padding.
std::optional<std::string> from_base64(std::string_view text);

}  // namespace battisi::records
