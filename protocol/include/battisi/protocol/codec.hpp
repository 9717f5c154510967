// Requests and messages to and from JSON. Encoding appends one object, without a line end.
// These functions keep no state, so any thread may call them.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "battisi/engine/expected.hpp"
#include "battisi/protocol/any.hpp"
#include "battisi/protocol/messages.hpp"
#include "battisi/protocol/requests.hpp"

namespace battisi::protocol {

inline constexpr int max_json_depth = 32;

// Why a line is no request or message.
struct Undecodable {
  Error error;  // Its text never holds the whole line, which may have a PIN or a token.
  std::optional<RequestId> id;  // The line's `id` or `re`, if that much could be read.
};

// These take one line from a Framer, and ignore fields that they do not know. A type that they do
// not know is unknown_type in a request, and Unknown in a message.
Expected<RequestLine, Undecodable> decode_request_line(std::string_view line);
Expected<MessageLine, Undecodable> decode_message_line(std::string_view line);
// These know only the types of their closed variants.
Expected<Request, Undecodable> decode_request(std::string_view line);
Expected<Message, Undecodable> decode_message(std::string_view line);

// Strings must be UTF-8. The length is not checked against max_line_bytes.
void encode(const Request& request, std::string& out);
void encode(const Message& message, std::string& out);
// A template, so that `encode({body, id}, out)` has one meaning.
template <AnyOf<RequestLine, MessageLine> Line>
void encode(const Line& line, std::string& out);

// As a string of its own: `encoded(Request{request::Sync{"K7QM2X"}}) + '\n'`.
template <class RequestOrMessage>
std::string encoded(const RequestOrMessage& value) {
  std::string out;
  encode(value, out);
  return out;
}

}  // namespace battisi::protocol
