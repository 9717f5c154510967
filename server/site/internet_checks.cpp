#include "server/site/internet_checks.hpp"

#include <array>

namespace battisi::site {
namespace {

struct InternetCheck {
  std::string_view host;  // Empty for any: makers of Android phones have many of their own.
  std::string_view path;  // Likewise.
  std::string_view answer;
};

constexpr std::string_view for_apple =
    "<HTML><HEAD><TITLE>Success</TITLE></HEAD><BODY>Success</BODY></HTML>";

constexpr std::array<InternetCheck, 14> internet_checks{{
    {"", "/generate_204", ""},
    {"", "/gen_204", ""},
    {"", "/generate204", ""},
    {"connectivity-check.ubuntu.com", "", ""},
    {"captive.apple.com", "", for_apple},
    {"", "/hotspot-detect.html", for_apple},
    {"", "/library/test/success.html", for_apple},
    {"", "/connecttest.txt", "Microsoft Connect Test"},
    {"", "/ncsi.txt", "Microsoft NCSI"},
    {"detectportal.firefox.com", "/success.txt", "success\n"},
    {"detectportal.firefox.com", "/canonical.html",
     R"(<meta http-equiv="refresh" content="0;url=https://support.mozilla.org/kb/captive-portal"/>)"},
    {"", "/check_network_status.txt", "NetworkManager is online\n"},
    {"network-test.debian.org", "/nm", "NetworkManager is online\n"},
    {"fedoraproject.org", "/static/hotspot.txt", "OK"},
}};

}  // namespace

std::optional<std::string_view> answer_to_internet_check(std::string_view host,
                                                         std::string_view path) {
  for (const InternetCheck& check : internet_checks) {
    if ((check.host.empty() || check.host == host) && (check.path.empty() || check.path == path))
      return check.answer;
  }
  return std::nullopt;
}

}  // namespace battisi::site
