// Reading a list that comes in pages. Programs use it through `all` and `each_page` of a client.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <type_traits>
#include <utility>

#include "battisi/engine/expected.hpp"
#include "battisi/protocol/club.hpp"

namespace battisi::client {

// A request whose reply has a `next`.
template <class Request>
concept Paged = requires(typename Request::Reply page) { page.next; };

template <class Request>
using PageOrError = Expected<typename Request::Reply, protocol::Error>;

// Which page to ask for. It does no I/O.
template <Paged Request>
class PageTurner {
 public:
  using Page = typename Request::Reply;
  static constexpr std::size_t most_pages = 1'000'000;

  explicit PageTurner(Request first) : request_(std::move(first)) {}

  const Request& request() const { return request_; }
  // To wait before asking.
  protocol::Millis pause() const { return pause_; }

  // From a page that has a `next`. An error if the pages go round in a circle.
  std::optional<protocol::Error> turn(const Page& page) {
    if constexpr (requires { Page::wait_when_empty; })
      pause_ = page.turns.empty() ? Page::wait_when_empty : protocol::Millis{};
    if constexpr (requires { request_.cursor; }) {
      request_.cursor = page.next;
    } else {
      request_.from = page.next;
    }
    const bool is_new = asked_.insert(page.next).second;
    if ((is_new || pause_ > protocol::Millis{}) && asked_.size() <= most_pages) return std::nullopt;
    return protocol::Error{.message =
                               "the server's pages of " + std::string{Page::type} + " do not end"};
  }

 private:
  Request request_;
  std::set<decltype(Page::next)> asked_;
  protocol::Millis pause_{};
};

// Joins the pages into one, and begins again when they do not fit together. It does no I/O.
template <Paged Request>
class PageJoiner {
 public:
  using Page = typename Request::Reply;
  static constexpr int most_readings = 20;

  explicit PageJoiner(const Request& first) : first_(first), turner_(first) {}

  const Request& request() const { return turner_.request(); }
  protocol::Millis pause() const { return turner_.pause(); }

  // Takes the reply to request(). Gives nothing while there is more to ask for.
  std::optional<PageOrError<Request>> take(PageOrError<Request> reply) {
    if (reply ? is_of_another_edition(*reply) : reply.error().cause == "record_changed")
      return begin_again();
    if (!reply) return reply;
    if (whole_) {
      append(*whole_, *reply);
    } else {
      whole_ = *reply;
    }
    whole_->next.reset();
    if (!reply->next) return *std::move(whole_);
    if (auto error = turner_.turn(*reply)) return *std::move(error);
    return std::nullopt;
  }

 private:
  bool is_of_another_edition([[maybe_unused]] const Page& page) const {
    if constexpr (requires { page.edition; }) {
      return whole_ && whole_->edition != page.edition;
    } else {
      return false;
    }
  }

  std::optional<PageOrError<Request>> begin_again() {
    whole_.reset();
    turner_ = PageTurner{first_};
    if (++readings_ <= most_readings) return std::nullopt;
    return protocol::Error{protocol::ErrorCode::stale_seq,
                           "the pages of " + std::string{Page::type} + " keep changing"};
  }

  static void append(Page& whole, const Page& page) {
    const auto add = [](auto& items, const auto& more) {
      if constexpr (requires { items.begin(); }) {
        items.insert(items.end(), more.begin(), more.end());
      }
    };
    if constexpr (requires { page.text; }) add(whole.text, page.text);
    if constexpr (requires { page.turns; }) add(whole.turns, page.turns);
    if constexpr (requires { page.games; }) add(whole.games, page.games);
    if constexpr (requires { page.players; }) add(whole.players, page.players);
    if constexpr (requires { page.steps; }) add(whole.steps, page.steps);
    if constexpr (requires { page.entries; }) add(whole.entries, page.entries);
    if constexpr (requires { page.losses; }) add(whole.losses, page.losses);
    if constexpr (requires { page.events; }) add(whole.events, page.events);
    if constexpr (requires { page.standings; }) add(whole.standings, page.standings);
    if constexpr (requires { page.pairings; }) add(whole.pairings, page.pairings);
    if constexpr (requires { page.done; }) whole.done = page.done;
    if constexpr (std::is_same_v<Page, protocol::ExportPage>) {
      whole.games += page.games;
      if (page.damaged) whole.damaged = whole.damaged.value_or(0) + *page.damaged;
      if (page.gone) add(whole.gone ? *whole.gone : whole.gone.emplace(), *page.gone);
    }
  }

  Request first_;
  PageTurner<Request> turner_;
  std::optional<Page> whole_;
  int readings_ = 1;
};

// What a client's reply holds. One of another type gives the error `internal`.
template <class Reply, class Any>
Expected<Reply, protocol::Error> wanted_of(Any reply) {
  if (auto* wanted = std::get_if<Reply>(&reply)) return std::move(*wanted);
  if (auto* error = std::get_if<protocol::Error>(&reply)) return std::move(*error);
  return protocol::Error{.message = "the reply is not a " + std::string{Reply::type}};
}

}  // namespace battisi::client
