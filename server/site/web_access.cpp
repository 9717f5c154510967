#include "server/site/web_access.hpp"

#include <algorithm>

#include "battisi/engine/text.hpp"

namespace battisi::site {
namespace {

constexpr std::size_t longest_host = 253;
constexpr std::string_view name_on_hotspot = "battisi.lan";

// Nobody can register a name under these, so only the local network can point one at this box.
constexpr std::array<std::string_view, 5> local_domains{"", ".local", ".lan", ".home.arpa",
                                                        ".internal"};

bool is_host_name(std::string_view text) {
  return !text.empty() && text.size() <= longest_host &&
         text.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789.-_") == std::string::npos;
}

// Avahi takes "box-2.local" if another has "box.local", and "pi-4.local" after "pi-3.local".
bool is_avahis_alternative(std::string_view host, std::string_view label) {
  const auto without_number = [](std::string_view name) {
    const std::size_t dash = name.rfind('-');
    return dash != name.npos && parse_integer(name.substr(dash + 1), 0, 99999)
               ? name.substr(0, dash)
               : name;
  };
  constexpr std::string_view domain = ".local";
  if (!host.ends_with(domain)) return false;
  host.remove_suffix(domain.size());
  return without_number(host) != host && without_number(host) == without_number(label);
}

}  // namespace

std::optional<Authority> Authority::parse(std::string_view text) {
  Authority authority;
  if (const auto colon = text.rfind(':'); colon != std::string::npos && !text.ends_with(']')) {
    const auto port = parse_integer(text.substr(colon + 1), 1, 65535);
    if (!port) return std::nullopt;
    authority.port = static_cast<std::uint16_t>(*port);
    text = text.substr(0, colon);
  }
  if (text.starts_with('[')) {
    const auto address = Address::parse(text);
    if (!address) return std::nullopt;
    authority.host = address->text();
    return authority;
  }
  if (text.ends_with('.')) text.remove_suffix(1);
  authority.host = lower_case(text);
  return is_host_name(authority.host) ? std::optional{authority} : std::nullopt;
}

std::string Authority::text() const {
  const std::string name = host.find(':') == std::string::npos ? host : "[" + host + "]";
  return port ? name + ":" + std::to_string(*port) : name;
}

Expected<std::string> parse_allowed_host(std::string_view text) {
  if (const auto authority = Authority::parse(text); authority && !authority->port)
    return authority->host;
  return Problem{"expected a host without a port, such as board.example, not " + excerpt(text)};
}

Expected<std::string> parse_allowed_origin(std::string_view text) {
  std::string origin = lower_case(text);
  if (origin.ends_with('/')) origin.pop_back();
  const auto scheme_end = origin.find("://");
  if (scheme_end == std::string::npos || !is_host_name(origin.substr(0, scheme_end)) ||
      !Authority::parse(origin.substr(scheme_end + 3))) {
    return Problem{"expected an origin such as http://club.example:8080, not " + excerpt(text)};
  }
  // Browsers leave the scheme's own port out.
  if ((origin.starts_with("http:") && origin.ends_with(":80")) ||
      (origin.starts_with("https:") && origin.ends_with(":443"))) {
    origin.erase(origin.rfind(':'));
  }
  return origin;
}

bool WebAccess::is_configured_host(std::string_view host) const {
  return std::ranges::find(hosts, host) != hosts.end();
}

bool WebAccess::allows_host(std::string_view host, const net::WebRequest& request) const {
  if (is_configured_host(host) || (is_box && host == name_on_hotspot)) return true;
  if (const auto address = Address::parse(host)) {
    if (!address->is_loopback()) return *address == request.local.address;
    // Loopback may come in at any address, through a tunnel or a container's port. From a proxy it
    // would hide the name that the browser asked for.
    return !request.forwarding || request.forwarding->peer.is_loopback();
  }
  const std::string full_name = lower_case(box_name);
  const std::string label = full_name.substr(0, full_name.find('.'));
  return host == full_name || is_avahis_alternative(host, label) ||
         std::ranges::any_of(local_domains, [&](std::string_view domain) {
           return host == label + std::string{domain};
         });
}

bool WebAccess::allows_origin(std::string_view origin, const net::WebRequest& request) const {
  return std::ranges::find(origins, lower_case(origin)) != origins.end() ||
         is_own_origin(origin, request);
}

bool is_own_origin(std::string_view origin, const net::WebRequest& request) {
  const std::string given = lower_case(origin);
  const std::string own = "://" + lower_case(request.host);
  if (const auto scheme = request.proxy_scheme()) return given == *scheme + own;
  return given == "http" + own || given == "https" + own;
}

}  // namespace battisi::site
