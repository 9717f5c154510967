#include "server/daemon/banner.hpp"

#include "battisi/protocol/join_code.hpp"
#include "server/net/qr_code.hpp"

namespace battisi::daemon {

std::optional<net::Address> join_address(const net::Endpoint& listening) {
  if (!listening.address.is_unspecified()) return listening.address;
  return net::lan_address(net::interfaces());
}

void print_banner(std::ostream& out, const referee::Settings& settings,
                  const net::Endpoint& listening) {
  const auto address = join_address(listening);
  const net::Endpoint shown{address.value_or(*net::Address::parse("127.0.0.1")), listening.port};
  const protocol::JoinCode code{shown.address.text(), shown.port, settings.pin};
  out << "\n  " << settings.server.name << "\n\n"
      << net::terminal_picture(net::qr_code(browser_address(code))) << '\n'
      << "  Browser    " << browser_address(code) << '\n'
      << "  Address    " << shown.text()
      << (address ? "" : "  (this box has no network address yet)") << '\n'
      << "  PIN        " << settings.pin.value_or("none") << '\n'
      << "  Join code  " << join_code_text(code) << "\n\n"
      << std::flush;
}

}  // namespace battisi::daemon
