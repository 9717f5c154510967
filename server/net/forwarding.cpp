#include "server/net/forwarding.hpp"

#include <algorithm>
#include <utility>

#include "battisi/engine/text.hpp"

namespace battisi::net {
namespace {

// A proxy adds its value at the end, so any before it are the client's own words.
std::optional<std::string> last_value(std::span<const Header> headers, std::string_view name) {
  std::optional<std::string> last;
  for (const Header& header : headers) {
    if (lower_case(header.name) == name)
      last = lower_case(trimmed(header.value.substr(header.value.rfind(',') + 1)));
  }
  return last;
}

}  // namespace

bool is_forwarded(std::span<const Header> headers) {
  return std::ranges::any_of(headers, [](const Header& header) {
    const std::string name = lower_case(header.name);
    return name.starts_with("x-forwarded-") || name == "forwarded" || name == "x-real-ip" ||
           name == "via";
  });
}

Expected<Forwarding> read_forwarding(std::span<const Header> headers, const Address& sender,
                                     bool is_trusted) {
  if (!is_trusted) {
    // Any other sender stays itself, or a header would give it a second share of everything.
    return Forwarding{{sender.bytes, /*is_behind_proxy=*/sender.is_loopback()}};
  }
  const auto client = Address::parse(last_value(headers, "x-forwarded-for").value_or(""));
  if (!client) return Problem{"the proxy's X-Forwarded-For: " + client.error().message};

  std::string scheme = last_value(headers, "x-forwarded-proto").value_or("");
  if (scheme == "ws" || scheme == "wss") scheme.replace(0, 2, "http");
  if (scheme != "http" && scheme != "https")
    return Problem{"the proxy's X-Forwarded-Proto: expected http or https, not " + excerpt(scheme)};

  // Another box's loopback is that box, and not this one.
  const bool is_the_sender = client->is_loopback() && !sender.is_loopback();
  return Forwarding{is_the_sender ? sender : *client, std::move(scheme),
                    last_value(headers, "x-forwarded-host")};
}

}  // namespace battisi::net
