#include "server/control/admin_messages.hpp"

#include "protocol/served_codec.hpp"

namespace battisi::control {

// As the codec writes it.
bool is_admin_request(std::string_view line) {
  return line.starts_with(R"({"v":1,"type":"admin_)");
}

Expected<protocol::AnyAdminRequest, protocol::Error> admin_request_from(std::string_view line) {
  if (line.size() > protocol::max_line_bytes)
    return protocol::Error{protocol::ErrorCode::line_too_long,
                           "the request does not fit in 4096 bytes"};
  auto decoded = protocol::decode_served(line);
  if (!decoded) return decoded.error().error;
  return std::move(decoded->body.get<protocol::AnyClubRequest>().get<protocol::AnyAdminRequest>());
}

}  // namespace battisi::control
