// Requests that a command cannot do without. These throw, in the server's words, if it refuses.
#pragma once

#include <set>
#include <stdexcept>

#include "battisi/client/blocking_client.hpp"
#include "server/report/event_report.hpp"

namespace battisi::terminal {

inline constexpr std::size_t most_pages = 1'000'000;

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

// `cursor` is the member of the request that takes a page's `next`.
template <class Page, class Request, class Cursor, class Take>
void for_each_page(client::BlockingClient& client, Request request, Cursor Request::* cursor,
                   Take take) {
  for (std::set<Cursor> asked;
       asked.insert(request.*cursor).second && asked.size() <= most_pages;) {
    const auto page = granted<Page>(client, request);
    take(page);
    if (!page.next) return;
    request.*cursor = page.next;
  }
  throw std::runtime_error{"the server's pages of " + std::string{Page::type} + " do not end"};
}

// With the pairings of one round: by default the latest.
report::EventReport ask_for_report(client::BlockingClient& client, const std::string& id_or_name,
                                   std::optional<int> round = {});

}  // namespace battisi::terminal
