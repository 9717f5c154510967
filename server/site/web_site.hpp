// What each HTTP request is answered with. It knows nothing of games or players.
#pragma once

#include <functional>

#include "server/net/routes.hpp"
#include "server/site/web_access.hpp"

namespace battisi::site {

using net::HttpStatus;
using net::WebRequest;
using net::WebResponse;

// For /healthz and /metrics.
struct Monitor {
  std::function<std::optional<std::string>()> storage_problem;  // Nothing if all is well.
  std::function<std::string()> metrics;
};

class WebSite final : public net::Routes {
 public:
  // The address for invitations made on the box itself, if it has one.
  using JoinAddress = std::function<std::optional<Address>()>;

  WebSite(WebAccess access, JoinAddress join_address, Monitor monitor)
      : access_(std::move(access)),
        join_address_(std::move(join_address)),
        monitor_(std::move(monitor)) {}

  void set_access(WebAccess access) { access_ = std::move(access); }

  WebResponse answer(const WebRequest& request) const override;
  WebResponse refuse(HttpStatus status, const std::string& why) const override;

 private:
  WebResponse invitation(std::string_view query, const Authority& asked,
                         const WebRequest& request) const;
  std::string page_address(const Authority& asked, const WebRequest& request) const;

  WebAccess access_;
  JoinAddress join_address_;
  Monitor monitor_;
};

}  // namespace battisi::site
