// Requests and messages to and from JSON. Encoding appends one object, without a line end.
#pragma once

#include <string>
#include <string_view>

#include "battisi/engine/expected.hpp"
#include "battisi/protocol/messages.hpp"
#include "battisi/protocol/requests.hpp"

namespace battisi::protocol {

inline constexpr int max_json_depth = 32;

struct Undecodable {
  Error error;
  std::optional<RequestId> id;  // If that much could be read.
};

Expected<Request, Undecodable> decode_request(std::string_view line);
Expected<Message, Undecodable> decode_message(std::string_view line);

// Strings must be UTF-8.
void encode(const Request& request, std::string& out);
void encode(const Message& message, std::string& out);

template <class RequestOrMessage>
std::string encoded(const RequestOrMessage& value) {
  std::string out;
  encode(value, out);
  return out;
}

}  // namespace battisi::protocol
