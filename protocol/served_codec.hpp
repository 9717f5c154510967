// As battisi/protocol/codec.hpp, for every request and message.
#pragma once

#include "battisi/protocol/codec.hpp"
#include "protocol/served.hpp"

namespace battisi::protocol {

Expected<ServedRequest, Undecodable> decode_served(std::string_view line);
Expected<ServedMessage, Undecodable> decode_served_message(std::string_view line);
void encode_served(const AnyRequest& body, const std::optional<RequestId>& id, std::string& out);
void encode_served(const ServedMessage& message, std::string& out);

}  // namespace battisi::protocol
