// The server's names for the functions of battisi/protocol/codec.hpp.
#pragma once

#include "battisi/protocol/codec.hpp"
#include "protocol/served.hpp"

namespace battisi::protocol {

inline auto decode_served(std::string_view line) { return decode_request_line(line); }
inline auto decode_served_message(std::string_view line) { return decode_message_line(line); }
inline void encode_served(const MessageLine& message, std::string& out) { encode(message, out); }
inline void encode_served(AnyRequest body, std::optional<RequestId> id, std::string& out) {
  encode(RequestLine{std::move(body), std::move(id)}, out);
}

}  // namespace battisi::protocol
