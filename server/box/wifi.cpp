#include "server/box/wifi.hpp"

#include <fmt/core.h>

#include "server/site/qr_code.hpp"

namespace battisi::box {
namespace {

// Some Pis' radios cannot start a hotspot with protected management frames, hence pmf=1. Every
// phone has 2.4 GHz.
constexpr std::string_view hotspot_file = R"(mode=ap
band=bg

[wifi-security]
key-mgmt=wpa-psk
proto=rsn;
pairwise=ccmp;
group=ccmp;
pmf=1
wps-method=1
psk={}

[ipv4]
method=shared
address1=10.42.0.1/24

[ipv6]
method=disabled
)";

constexpr std::string_view joining_file = R"(mode=infrastructure
hidden=true

[wifi-security]
key-mgmt=wpa-psk
psk={}
)";

// It never stops trying, and its radio does not doze between moves.
constexpr std::string_view file_start = R"([connection]
id=battisi
type=wifi
autoconnect-priority=100
autoconnect-retries=0
auth-retries=0

[wifi]
powersave=2
ssid={}
)";

std::string with_backslashes(std::string_view text, std::string_view special) {
  std::string escaped;
  for (const char letter : text) {
    if (special.find(letter) != special.npos) escaped += '\\';
    escaped += letter;
  }
  return escaped;
}

}  // namespace

std::string network_manager_file(const WifiChoice& wifi) {
  std::string bytes;  // As numbers, since a name such as "1;2;" would be read as them.
  for (const char byte : wifi.name) bytes += fmt::format("{};", static_cast<unsigned char>(byte));
  const std::string password = with_backslashes(wifi.password, "\\");
  return fmt::format(file_start, bytes) + (wifi.is_hotspot ? fmt::format(hotspot_file, password)
                                                           : fmt::format(joining_file, password));
}

std::vector<std::string> joining_code(const WifiChoice& wifi) {
  constexpr std::string_view special = R"(\;,:")";
  const site::QrCode code =
      site::qr_code(fmt::format("WIFI:T:WPA;S:{};P:{};;", with_backslashes(wifi.name, special),
                                with_backslashes(wifi.password, special)));
  std::vector<std::string> rows;
  for (const std::string& modules : code) {
    std::string& row = rows.emplace_back();
    for (std::size_t at = 0; at < modules.size(); at += 4) {
      const std::string bits = (modules.substr(at, 4) + "000").substr(0, 4);
      row += fmt::format("{:x}", std::stoi(bits, nullptr, 2));
    }
  }
  return rows;
}

}  // namespace battisi::box
