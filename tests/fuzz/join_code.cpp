// Join codes and browser addresses.
#include "battisi/protocol/join_code.hpp"

#include <arpa/inet.h>

#include "battisi/engine/text.hpp"
#include "tests/fuzz/target.hpp"

namespace battisi::test {

void fuzz(std::string_view input) {
  const auto code = protocol::parse_join_code(input);
  if (!code)
    return require(printable(code.error().message) == code.error().message,
                   "the error is harmless");
  require(*protocol::parse_join_code(join_code_text(*code)) == *code, "the code round-trips");
  require(*protocol::parse_join_code(browser_address(*code)) == *code, "the address round-trips");
  if (code->host == "localhost" || code->host == "::1") return;
  // The C library's most lenient reader must see a private host too.
  in_addr address{};
  require(::inet_aton(code->host.c_str(), &address) != 0, "the host is an address");
  const std::uint32_t bits = ntohl(address.s_addr);
  require(bits >> 24 == 10 || bits >> 24 == 127 || bits >> 20 == 0xAC1 || bits >> 16 == 0xC0A8,
          "the host is private");
}

}  // namespace battisi::test
