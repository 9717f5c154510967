#include "server/site/phone_cookie.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>

#include "battisi/engine/text.hpp"
#include "server/os/random.hpp"
#include "server/site/web_access.hpp"

namespace battisi::site {
namespace {

constexpr std::string_view cookie_start = "battisi_phone=";
constexpr std::size_t phone_digits = 32;
constexpr std::chrono::seconds cookie_life =
    std::chrono::days{400};  // The most that browsers keep.

// Of several, the last: one that a page on another port has set for a longer path comes before.
std::string phone_in(std::string_view cookies) {
  std::string phone;
  while (!cookies.empty()) {
    const std::size_t end = std::min(cookies.find(';'), cookies.size());
    const std::string_view cookie = trimmed(cookies.substr(0, end));
    cookies.remove_prefix(std::min(end + 1, cookies.size()));
    if (cookie.starts_with(cookie_start) && cookie.size() == cookie_start.size() + phone_digits &&
        cookie.find_first_not_of("0123456789abcdef", cookie_start.size()) == cookie.npos)
      phone = cookie.substr(cookie_start.size());
  }
  return phone;
}

}  // namespace

// Not Strict: a link from the camera would then come without it, and get a new one.
std::string phone_cookie_for(const net::WebRequest& request) {
  std::string phone = phone_in(request.cookies);
  if (phone.empty())
    phone = fmt::format("{:016x}{:016x}", os::kernel_random(), os::kernel_random());
  return fmt::format("{}{}; Max-Age={}; Path=/; HttpOnly; SameSite=Lax{}", cookie_start, phone,
                     cookie_life.count(), request.proxy_scheme() == "https" ? "; Secure" : "");
}

std::string phone_of(const net::WebRequest& request) {
  const bool is_own = request.origin && is_own_origin(*request.origin, request);
  return is_own ? phone_in(request.cookies) : "";
}

}  // namespace battisi::site
