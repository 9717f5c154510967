#include "server/site/web_site.hpp"

#include <algorithm>
#include <boost/json/serialize.hpp>
#include <cctype>

#include "battisi/engine/text.hpp"
#include "battisi/protocol/cards.hpp"
#include "battisi/protocol/join_code.hpp"
#include "battisi/protocol/people.hpp"
#include "server/site/internet_checks.hpp"
#include "server/site/phone_cookie.hpp"
#include "server/site/qr_code.hpp"
#include "server/site/web_files.hpp"

namespace battisi::site {
namespace {

constexpr std::uint16_t http_port = 80;
constexpr std::size_t game_id_length = 6;
constexpr std::size_t most_turn_digits = 6;
constexpr std::string_view cache_for_good = "max-age=31536000, immutable";
constexpr std::string_view content_policy =
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'";

WebResponse response(HttpStatus status, std::string_view media_type, std::string_view caching,
                     std::string body) {
  return {status,
          {{"Content-Type", std::string{media_type}},
           {"Cache-Control", std::string{caching}},
           {"Content-Security-Policy", std::string{content_policy}},
           {"X-Content-Type-Options", "nosniff"},
           {"Cross-Origin-Resource-Policy", "same-origin"},
           {"Referrer-Policy", "same-origin"}},
          std::move(body)};
}

WebResponse refusal(HttpStatus status, const std::string& why) {
  return response(status, "text/plain; charset=utf-8", "no-store", why + '\n');
}

WebResponse with_header(WebResponse response, std::string_view name, std::string_view value) {
  response.headers.emplace_back(name, value);
  return response;
}

// Whether an Accept-Encoding header names gzip, with a weight above 0.
bool accepts_gzip(std::string_view header) {
  std::string codings = ",";
  for (const char each : header) {
    if (each != ' ' && each != '\t')
      codings += static_cast<char>(std::tolower(static_cast<unsigned char>(each)));
  }
  codings += ',';
  if (codings.find(",gzip,") != std::string::npos) return true;
  constexpr std::string_view weighted = ",gzip;q=";
  const auto start = codings.find(weighted);
  return start != std::string::npos &&
         codings[codings.find_first_not_of("0.", start + weighted.size())] != ',';
}

// The browser asks each time whether its index.html is current, so an upgraded daemon shows at
// once. The files that index.html names never change, so it need not ask about those.
WebResponse file_at(std::string_view path, const WebRequest& request) {
  const auto files = web_files();
  const bool is_page = path == "/" || path == "/wall";
  const auto file = std::ranges::find(files, is_page ? "/index.html" : path, &WebFile::path);
  if (file == files.end())
    return refusal(HttpStatus::not_found, "There is no page " + excerpt(path) + ".");
  const bool gzip = accepts_gzip(request.accept_encoding);
  const auto& [etag, bytes] = gzip ? file->gzipped : file->plain;
  const bool current =
      request.if_none_match == "*" || request.if_none_match.find(etag) != std::string::npos;
  WebResponse answer =
      response(current ? HttpStatus::not_modified : HttpStatus::ok, file->media_type,
               file->is_immutable ? cache_for_good : "no-cache", current ? "" : std::string{bytes});
  answer.headers.emplace_back("ETag", etag);
  answer.headers.emplace_back("Vary", "Accept-Encoding");
  if (path == "/") answer.headers.emplace_back("Set-Cookie", phone_cookie_for(request));
  if (gzip && !current) answer.headers.emplace_back("Content-Encoding", "gzip");
  return answer;
}

std::optional<std::string> query_field(std::string_view query, std::string_view key) {
  const std::string fields = "&" + std::string{query};
  const auto start = fields.find("&" + std::string{key} + "=");
  if (start == std::string::npos) return std::nullopt;
  const std::string rest = fields.substr(start + key.size() + 2);
  return rest.substr(0, rest.find('&'));
}

bool is_capitals_and_digits(std::string_view text, std::size_t length) {
  return text.size() == length &&
         text.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789") == std::string::npos;
}

bool looks_like_turn(std::string_view text) {
  return !text.empty() && text.size() <= most_turn_digits &&
         text.find_first_not_of("0123456789") == std::string::npos;
}

std::string invitation_json(const std::string& address) {
  const QrCode rows = qr_code(address);
  return boost::json::serialize(boost::json::object{
      {"address", address}, {"qr", boost::json::array(rows.begin(), rows.end())}});
}

// A hotspot's DNS sends every name here. A redirect would open the board in a sign-in window.
WebResponse answer_for_internet(std::string_view host, std::string_view path,
                                const WebRequest& request) {
  const auto wanted = answer_to_internet_check(host, path);
  if (!wanted) {
    return refusal(HttpStatus::forbidden, "This box has no Internet. To play, open http://" +
                                              request.local.address.text() + " in your browser.");
  }
  return response(wanted->empty() ? HttpStatus::no_content : HttpStatus::ok,
                  wanted->starts_with('<') ? "text/html" : "text/plain", "no-store",
                  std::string{*wanted});
}

}  // namespace

WebResponse WebSite::refuse(HttpStatus status, const std::string& why) const {
  return refusal(status, why);
}

WebResponse WebSite::answer(const WebRequest& request) const {
  using enum HttpStatus;
  const auto asked = Authority::parse(request.host);
  if (!asked) return refusal(bad_request, "The request needs one valid Host header.");
  const std::string_view path = request.target.substr(0, request.target.find('?'));
  if (!access_.allows_host(asked->host, request)) {
    if (access_.is_box) return answer_for_internet(asked->host, path, request);
    return refusal(forbidden, "This server does not answer to the name " + excerpt(asked->host) +
                                  ". Use its address, or start battisid with --allow-host.");
  }
  if (request.origin && !access_.allows_origin(*request.origin, request)) {
    return refusal(forbidden, "Pages from " + excerpt(*request.origin) +
                                  " may not use this server without battisid --allow-origin.");
  }
  if (request.method != "GET" && request.method != "HEAD") {
    return with_header(refusal(method_not_allowed, "Only GET and HEAD are served."), "Allow",
                       "GET, HEAD");
  }
  const std::string_view query =
      request.target.substr(std::min(path.size() + 1, request.target.size()));
  if (path == "/invite") return invitation(query, *asked, request);
  if (path == "/metrics")
    return response(ok, "text/plain; version=0.0.4; charset=utf-8", "no-store", monitor_.metrics());
  if (path == "/healthz") {
    if (const auto storage_problem = monitor_.storage_problem())
      return refusal(unavailable, *storage_problem);
    return response(ok, "text/plain; charset=utf-8", "no-store", "ok\n");
  }
  if (path != "/ws") return file_at(path, request);
  if (request.wants_websocket) return {.status = switching_protocols, .phone = phone_of(request)};
  return with_header(refusal(upgrade_required, "/ws is a WebSocket."), "Upgrade", "websocket");
}

// The PIN, the game and the code are the asker's own. None is looked up, so nothing can be learnt
// here.
WebResponse WebSite::invitation(std::string_view query, const Authority& asked,
                                const WebRequest& request) const {
  const auto pin = query_field(query, "k");
  const auto game = query_field(query, "g");
  if ((pin && !protocol::is_pin(*pin)) ||
      (game && !is_capitals_and_digits(*game, game_id_length))) {
    return refusal(HttpStatus::bad_request,
                   "k must be 4 digits, and g a game's 6 capitals and digits.");
  }
  // A card comes in a header, since proxies log addresses.
  const bool is_card = !request.card.empty();
  const auto code = is_card ? std::optional{std::string{request.card}} : query_field(query, "c");
  const std::size_t length = is_card ? protocol::card_length : protocol::recovery_code_length;
  if (code && (pin || game || !is_capitals_and_digits(*code, length))) {
    return refusal(HttpStatus::bad_request,
                   is_card
                       ? "Battisi-Card must be a card's 12 capitals and digits, and stand alone."
                       : "c must be a code's 10 capitals and digits, and stand alone.");
  }
  const auto turn = query_field(query, "t");
  if (turn && !(game && looks_like_turn(*turn)))
    return refusal(HttpStatus::bad_request, "t must be the number of a turn of the game g.");
  std::string address = page_address(asked, request);
  if (pin) address += "#k=" + *pin;
  if (game) address += (pin ? "&g=" : "#g=") + *game;
  if (turn) address += "&t=" + *turn;
  if (code) address += "#c=" + *code;
  return response(HttpStatus::ok, "application/json", "no-store", invitation_json(address));
}

// Where another phone finds the page.
std::string WebSite::page_address(const Authority& asked, const WebRequest& request) const {
  if (const auto scheme = request.proxy_scheme()) return *scheme + "://" + asked.text() + "/";
  const net::Endpoint& local = request.local;
  protocol::JoinCode code{local.address.text(), local.port};
  if (access_.is_box && !asked.port) code.port = http_port;  // To a browser, another is elsewhere.
  if (access_.is_configured_host(asked.host)) {
    code = {asked.host, asked.port.value_or(http_port)};
  } else if (local.address.is_loopback() || !local.address.is_v4()) {
    code.host = join_address_().value_or(local.address).text();
  }
  return browser_address(code);
}

}  // namespace battisi::site
