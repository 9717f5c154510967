// Requests that a command cannot do without. These throw, in the server's words, if it refuses.
#pragma once

#include <stdexcept>

#include "battisi/client/blocking_client.hpp"
#include "server/report/event_report.hpp"

namespace battisi::terminal {

template <class Reply = protocol::GameState, class Request>
Reply granted(client::BlockingClient& client, const Request& request) {
  auto reply = [&] {
    if constexpr (std::is_constructible_v<protocol::request::Body, Request>) {
      return client.ask<Reply>(request);
    } else {
      return client.ask_club<Reply>(request);
    }
  }();
  if (!reply) throw std::runtime_error{reply.error().message};
  return *std::move(reply);
}

template <class Request>
typename Request::Reply all_granted(client::BlockingClient& client, const Request& request) {
  auto whole = client.all(request);
  if (!whole) throw std::runtime_error{whole.error().message};
  return *std::move(whole);
}

template <class Request, class Take>
void for_each_page(client::BlockingClient& client, const Request& request, Take take) {
  const auto take_all = [&](const typename Request::Reply& page) {
    take(page);
    return true;
  };
  if (const auto error = client.each_page(request, take_all))
    throw std::runtime_error{error->message};
}

// With the pairings of one round: by default the latest.
report::EventReport ask_for_report(client::BlockingClient& client, const std::string& id_or_name,
                                   std::optional<int> round = {});

}  // namespace battisi::terminal
