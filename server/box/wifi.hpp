// A box's Wi-Fi, in the forms that NetworkManager and phones take.
#pragma once

#include <string>
#include <vector>

namespace battisi::box {

// In bytes, by the standard.
inline constexpr std::size_t longest_wifi_name = 32;
inline constexpr std::size_t shortest_wifi_password = 8;
inline constexpr std::size_t longest_wifi_password = 63;

struct WifiChoice {
  std::string name;
  std::string password;
  bool is_hotspot = false;
};

// A connection called `battisi`, as a keyfile.
std::string network_manager_file(const WifiChoice& wifi);

// As protocol::Wifi has it.
std::vector<std::string> joining_code(const WifiChoice& wifi);

}  // namespace battisi::box
