// IP addresses, this box's networks, and which peers count as local.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "battisi/engine/expected.hpp"

struct sockaddr;

namespace battisi::net {

// IPv4 is held in its IPv6-mapped form, so both ways of writing it are one address.
struct Address {
  std::array<std::uint8_t, 16> bytes{};
  // It stands for whoever is behind a proxy on this box that is not trusted to name them. So it is
  // not loopback, and its text is "behind 127.0.0.1", which nobody takes for the box itself.
  bool is_behind_proxy = false;

  static Expected<Address> parse(std::string_view text);
  static std::optional<Address> from(const sockaddr* socket_address);

  bool is_v4() const;
  bool is_loopback() const;
  bool is_private() const;  // Link-local too.
  bool is_unspecified() const;
  std::string text() const;

  auto operator<=>(const Address&) const = default;
};

struct Endpoint {
  Address address;
  std::uint16_t port = 0;

  // "192.168.1.20:16032" or "[::]:16032"
  std::string text() const;
};

struct Network {
  Address address;
  int prefix = 128;  // Of the mapped form.

  // "203.0.113.0/24", or one address.
  static Expected<Network> parse(std::string_view text);
  bool contains(const Address& other) const;
};

struct Interface {
  std::string name;
  int index = 0;
  Network network;
  bool point_to_point = false;
  bool has_default_route = false;
};

// One element for each address of each interface that is up, as they are now.
std::vector<Interface> interfaces();

// The IPv4 address that people in the room can reach: not a VPN's, or a container bridge's.
std::optional<Address> lan_address(std::span<const Interface> candidates);

// Loopback, private, link-local, directly attached, or in `also_allowed`. A proxy on this box
// passes as one on the LAN would.
bool is_local_peer(const Address& peer, std::span<const Network> also_allowed);

}  // namespace battisi::net
