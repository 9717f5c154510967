// Lines, names and join codes.
#include <doctest/doctest.h>

#include <ostream>
#include <vector>

#include "battisi/engine/random.hpp"
#include "battisi/protocol/framer.hpp"
#include "battisi/protocol/join_code.hpp"
#include "battisi/protocol/player_name.hpp"

namespace battisi::protocol {
namespace {

using Lines = std::vector<std::string>;

// Feeds `stream` in pieces of random size; an overflow shows as a last line "!".
Lines framed(std::string_view stream, std::uint64_t seed) {
  Random random{seed};
  Framer framer;
  Lines lines;
  while (!stream.empty() && !framer.overflowed()) {
    std::string_view piece =
        stream.substr(0, static_cast<std::size_t>(random.between(1, seed % 2 == 0 ? 3 : 6000)));
    stream.remove_prefix(piece.size());
    while (const auto line = framer.next(piece)) lines.emplace_back(*line);
  }
  if (framer.overflowed()) lines.emplace_back("!");
  return lines;
}

TEST_CASE("lines are the same wherever the stream is split") {
  const std::string longest(max_line_bytes, 'x');
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    CHECK(framed("\xEF\xBB\xBF{} \r\n\r\n\t b\nunfinished", seed) == Lines{"{}", "", "b"});
    CHECK(framed(std::string{longest}.append("\r\n").append(longest).append("\n"), seed) ==
          Lines{longest, longest});
    CHECK(framed("a\n" + longest + "x\nb\n", seed) == Lines{"a", "!"});
    CHECK(framed(longest + "\r\r\n", seed) == Lines{"!"});
  }
}

TEST_CASE("names in any script come back intact, without the spaces round them") {
  for (const std::string name :
       {"রিয়া", "क्ष\u200dत्र", "👩\u200d👩\u200d👧", "=1+1", "<b>\"R\"</b>", "Guru Dutt"}) {
    CHECK(*checked_name(" \u00a0" + name + "\u3000 ") == name);
  }
  CHECK(checked_name(std::string(32, 'a') + "  "));
}

TEST_CASE("names that would mislead or disturb are refused") {
  using namespace std::string_literals;
  const std::string override_direction{'a', '\xE2', '\x80', '\xAE', 'b'};
  for (const std::string& name :
       {""s, " "s, "\u200b"s, std::string(33, 'a'), "a\nb"s, "a\0b"s, "\x1b[2J"s,
        override_direction, "a\u2028b"s, "\xff"s, "\xc0\xaf"s, "Guru"s, " gU\u200bru "s}) {
    CHECK_FALSE(checked_name(name));
  }
}

TEST_CASE("both forms of a join code are written and read") {
  const JoinCode code{"192.168.1.20", 16032, "0427"};
  CHECK(join_code_text(code) == "battisi://join?h=192.168.1.20&p=16032&k=0427&v=1");
  CHECK(browser_address(code) == "http://192.168.1.20:16032/#k=0427");
  for (const JoinCode& each :
       {code, {"10.0.0.1", 1}, {"172.31.255.255", 65535}, {"127.0.0.1"}, {"::1"}}) {
    CHECK(*parse_join_code(join_code_text(each)) == each);
    CHECK(*parse_join_code(" " + browser_address(each) + "\r\n") == each);
  }
  CHECK(*parse_join_code("BATTISI://JOIN?k=0427&new=1&h=192.168.1.20") == code);
}

TEST_CASE("a join code that leads off the LAN, or is damaged, is refused") {
  for (const char* text :
       {"battisi://join?h=8.8.8.8", "battisi://join?h=172.32.0.1", "battisi://join?h=010.0.0.1",
        "battisi://join?h=10.0.0", "battisi://join?h=10.0.0.1.example.com",
        "battisi://join?h=10.0.0.1.", "battisi://join?h=10.0.0.1&p=0",
        "battisi://join?h=10.0.0.1&p=65536", "battisi://join?h=10.0.0.1&k=123",
        "battisi://join?h=10.0.0.1&v=2", "battisi://join?h=10.0.0.1&h=10.0.0.2", "battisi://join",
        "", "http://10.0.0.1@example.com/", "http://10.0.0.1:80@example.com/",
        "http://10.0.0.1/#h=8.8.8.8", "https://10.0.0.1/"}) {
    CAPTURE(text);
    CHECK_FALSE(parse_join_code(text));
  }
}

}  // namespace
}  // namespace battisi::protocol
