#include "server/net/address.hpp"

#include <arpa/inet.h>
#include <ifaddrs.h>
#include <net/if.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <fstream>
#include <memory>
#include <set>

#include "battisi/engine/text.hpp"
#include "battisi/protocol/join_code.hpp"

namespace battisi::net {
namespace {

constexpr int v4_offset = 12;
constexpr int v4_prefix = v4_offset * 8;

constexpr Network v4(std::uint8_t first, std::uint8_t second, int prefix) {
  return {{{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0xFF, 0xFF, first, second}}, v4_prefix + prefix};
}

bool any_contains(std::span<const Network> networks, const Address& address) {
  return std::ranges::any_of(networks, [&](const Network& each) { return each.contains(address); });
}

int prefix_of(const Address& mask, bool is_v4) {
  int bits = is_v4 ? v4_prefix : 0;
  for (const std::uint8_t byte : std::span{mask.bytes}.subspan(is_v4 ? v4_offset : 0))
    bits += std::popcount(byte);
  return bits;
}

std::set<std::string> interfaces_with_default_route() {
  std::set<std::string> names;
  std::ifstream routes{"/proc/net/route"};
  for (std::string name, destination, rest;
       routes >> name >> destination && std::getline(routes, rest);) {
    if (destination == "00000000") names.insert(name);
  }
  return names;
}

bool is_virtual(const Interface& interface) {
  constexpr std::array prefixes{"br-",    "cni",       "docker", "lxc", "lxd",
                                "podman", "tailscale", "tap",    "tun", "vbox",
                                "veth",   "virbr",     "vmnet",  "wg",  "zt"};
  return interface.point_to_point || std::ranges::any_of(prefixes, [&](const char* prefix) {
           return interface.name.starts_with(prefix);
         });
}

}  // namespace

Expected<Address> Address::parse(std::string_view text) {
  if (text.starts_with('[') && text.ends_with(']')) text = text.substr(1, text.size() - 2);
  const std::string plain{text == "localhost" ? "127.0.0.1" : text};
  Address address = v4(0, 0, 0).address;
  if (::inet_pton(AF_INET, plain.c_str(), &address.bytes[v4_offset]) == 1) return address;
  if (::inet_pton(AF_INET6, plain.c_str(), address.bytes.data()) == 1) return address;
  return Problem{"expected an IPv4 or IPv6 address, not " + excerpt(text)};
}

std::optional<Address> Address::from(const sockaddr* socket_address) {
  Address address = v4(0, 0, 0).address;
  if (socket_address != nullptr && socket_address->sa_family == AF_INET) {
    std::memcpy(&address.bytes[v4_offset],
                &reinterpret_cast<const sockaddr_in*>(socket_address)->sin_addr, 4);
  } else if (socket_address != nullptr && socket_address->sa_family == AF_INET6) {
    std::memcpy(address.bytes.data(),
                &reinterpret_cast<const sockaddr_in6*>(socket_address)->sin6_addr, 16);
  } else {
    return std::nullopt;
  }
  return address;
}

bool Address::is_v4() const { return v4(0, 0, 0).contains(*this); }

bool Address::is_loopback() const {
  if (is_behind_proxy) return false;
  return v4(127, 0, 8).contains(*this) ||
         *this == Address{{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1}};
}

bool Address::is_private() const {
  constexpr std::array ranges{v4(10, 0, 8),     v4(172, 16, 12),      v4(192, 168, 16),
                              v4(169, 254, 16), Network{{{0xFC}}, 7}, Network{{{0xFE, 0x80}}, 10}};
  return any_contains(ranges, *this);
}

bool Address::is_unspecified() const { return *this == Address{} || *this == v4(0, 0, 0).address; }

std::string Address::text() const {
  std::array<char, INET6_ADDRSTRLEN> text{};
  ::inet_ntop(is_v4() ? AF_INET : AF_INET6, &bytes[is_v4() ? v4_offset : 0], text.data(),
              text.size());
  return std::string{is_behind_proxy ? "behind " : ""} + text.data();
}

std::string Endpoint::text() const { return protocol::host_and_port(address.text(), port); }

Expected<Network> Network::parse(std::string_view text) {
  const auto slash = text.find('/');
  const auto address = Address::parse(text.substr(0, slash));
  if (!address) return address.error();
  if (slash == std::string_view::npos) return Network{*address};
  const int skipped = address->is_v4() ? v4_prefix : 0;
  const auto prefix = parse_integer(text.substr(slash + 1), 0, 128 - skipped);
  if (!prefix) return Problem{"expected a network such as 203.0.113.0/24, not " + excerpt(text)};
  return Network{*address, static_cast<int>(*prefix) + skipped};
}

bool Network::contains(const Address& other) const {
  const auto [own, theirs] = std::ranges::mismatch(address.bytes, other.bytes);
  if (own == address.bytes.end()) return true;
  return (own - address.bytes.begin()) * 8 +
             std::countl_zero(static_cast<std::uint8_t>(*own ^ *theirs)) >=
         prefix;
}

std::vector<Interface> interfaces() {
  ifaddrs* first = nullptr;
  if (::getifaddrs(&first) != 0) return {};
  const std::unique_ptr<ifaddrs, void (*)(ifaddrs*)> owner{first, ::freeifaddrs};
  const auto routed = interfaces_with_default_route();
  std::vector<Interface> found;
  for (const ifaddrs* each = first; each != nullptr; each = each->ifa_next) {
    const auto address = Address::from(each->ifa_addr);
    const auto mask = Address::from(each->ifa_netmask);
    if (!address || !mask || (each->ifa_flags & IFF_UP) == 0) continue;
    found.push_back({each->ifa_name,
                     static_cast<int>(::if_nametoindex(each->ifa_name)),
                     {*address, prefix_of(*mask, address->is_v4())},
                     (each->ifa_flags & IFF_POINTOPOINT) != 0,
                     routed.contains(each->ifa_name)});
  }
  return found;
}

std::optional<Address> lan_address(std::span<const Interface> candidates) {
  const auto merit = [](const Interface& each) {
    const Address& address = each.network.address;
    return std::array{address.is_v4() && !address.is_loopback(), !is_virtual(each),
                      !v4(169, 254, 16).contains(address), address.is_private(),
                      each.has_default_route};
  };
  const auto best = std::ranges::max_element(candidates, {}, merit);
  if (best == candidates.end() || !merit(*best)[0]) return std::nullopt;
  return best->network.address;
}

bool is_local_peer(const Address& peer, std::span<const Network> also_allowed) {
  if (peer.is_loopback() || peer.is_behind_proxy || peer.is_private()) return true;
  if (any_contains(also_allowed, peer)) return true;
  return std::ranges::any_of(interfaces(),
                             [&](const Interface& each) { return each.network.contains(peer); });
}

}  // namespace battisi::net
