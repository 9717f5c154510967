#include "server/control/admin_messages.hpp"

#include "battisi/protocol/codec.hpp"

namespace battisi::control {

// As the codec writes it.
bool is_admin_request(std::string_view line) {
  return line.starts_with(R"({"v":1,"type":"admin_)");
}

Expected<protocol::AnyAdminRequest, protocol::Error> admin_request_from(std::string_view line) {
  // A class list comes whole, since the operator's connection lasts for one request.
  if (line.size() > protocol::max_line_bytes &&
      !line.starts_with(R"({"v":1,"type":"admin_add_list")"))
    return protocol::Error{protocol::ErrorCode::line_too_long,
                           "the request does not fit in 4096 bytes"};
  auto decoded = protocol::decode_request_line(line);
  if (!decoded) return decoded.error().error;
  // A second `type` in the line may have made it another request.
  if (auto* request = decoded->body.get_if<protocol::AnyAdminRequest>()) return std::move(*request);
  return protocol::Error{protocol::ErrorCode::not_allowed, "that is not an organiser's request"};
}

}  // namespace battisi::control
