// The server's names for the types of battisi/protocol/any.hpp.
#pragma once

#include "battisi/protocol/any.hpp"

namespace battisi::protocol {

using ServedRequest = RequestLine;
using ServedMessage = MessageLine;

}  // namespace battisi::protocol
