// The framer and both decoders, on a stream of bytes.
#include "battisi/protocol/codec.hpp"

#include <vector>

#include "battisi/engine/text.hpp"
#include "battisi/protocol/framer.hpp"
#include "battisi/protocol/player_name.hpp"
#include "tests/fuzz/target.hpp"

namespace battisi::test {
namespace {

using namespace protocol;

std::vector<std::string> framed(std::string_view stream, std::size_t piece_size) {
  Framer framer;
  std::vector<std::string> lines;
  while (!stream.empty() && !framer.overflowed()) {
    std::string_view piece = stream.substr(0, piece_size);
    stream.remove_prefix(piece.size());
    while (const auto line = framer.next(piece)) lines.emplace_back(*line);
  }
  return lines;
}

void check_name(const std::string& given) {
  const auto name = checked_name(given);
  if (!name) return;
  require(printable(*name) == *name, "an accepted name is harmless");
  require(*checked_name(*name) == *name, "an accepted name is accepted again");
}

void check_request(std::string_view line) {
  const auto request = decode_request_line(line);
  if (!request) {
    const Error& error = request.error().error;
    require(printable(error.message) == error.message, "an error's message is harmless");
    const std::string reply = encoded(Message{error, request.error().id});
    require(reply.size() <= max_line_bytes, "an error fits a line");
    require(static_cast<bool>(decode_message(reply)), "an error can be read");
    return;
  }
  const std::string written = encoded(*request);
  require(encoded(*decode_request_line(written)) == written, "a request round-trips");
  if (const auto* hello = request->body.get_if<request::Hello>())
    check_name(hello->name.value_or(""));
}

}  // namespace

void fuzz(std::string_view input) {
  const auto lines = framed(input, input.size());
  require(lines == framed(input, 1 + input.size() % 7), "splitting the stream changes no line");
  for (const std::string& line : lines) {
    require(line.size() <= max_line_bytes, "a line is bounded");
    check_request(line);
    if (const auto message = decode_message_line(line)) {
      const std::string written = encoded(*message);
      require(encoded(*decode_message_line(written)) == written, "a message round-trips");
    }
  }
}

}  // namespace battisi::test
