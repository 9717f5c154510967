// The cookie by which a browser is known after it has dropped what scripts stored. It is only a
// random name: the database says whom that lets in.
#pragma once

#include <string>

#include "server/net/routes.hpp"

namespace battisi::site {

// For Set-Cookie. It renews the request's cookie, or else makes one.
std::string phone_cookie_for(const net::WebRequest& request);

// Empty unless the request has the cookie, and comes from the web board's own origin.
std::string phone_of(const net::WebRequest& request);

}  // namespace battisi::site
