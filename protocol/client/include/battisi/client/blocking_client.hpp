// The client for programs without an event loop. A thread of its own keeps the connection alive,
// so the program may think for as long as it likes.
#pragma once

#include <future>
#include <memory>
#include <optional>
#include <stdexcept>
#include <thread>
#include <type_traits>

#include "battisi/client/club.hpp"
#include "battisi/client/events.hpp"
#include "battisi/client/options.hpp"
#include "battisi/client/pages.hpp"

namespace battisi::client {

// The server could not be reached, or turned the client away.
struct ConnectError : std::runtime_error {
  explicit ConnectError(const Closed& closed)
      : std::runtime_error(closed.reason), refusal(closed.refusal) {}
  std::optional<protocol::Error> refusal;  // Such as pin_required or wrong_pin.
};

// Several threads may call it at once, while none moves or destroys it. One that was moved from may
// only be destroyed or assigned to.
//
//   BlockingClient bot{{.name = "Riya", .pin = "0427"}};
//   bot.send(protocol::request::Create{.level = "easy"});
//   const Event event = bot.next();
class BlockingClient {
 public:
  // Beyond this many unread events the oldest is dropped, a YourMove last of all.
  static constexpr std::size_t max_unread_events = 1024;

  // Returns once welcomed, or throws ConnectError.
  explicit BlockingClient(Options options);
  // Waits up to Timing::linger for unanswered requests.
  ~BlockingClient();
  BlockingClient(BlockingClient&&) noexcept;
  BlockingClient& operator=(BlockingClient&&) noexcept;

  // The latest welcome, and the address that gave it.
  Connected connection() const;

  // Waits for the next event. The first is Connected; after Closed, every one is Closed.
  Event next();
  // Nothing if no event comes in that time.
  std::optional<Event> next(Millis patience);
  // For poll(): readable while an event is waiting. Do not read or close it.
  int event_descriptor() const;

  // These work as Client::send does. This one does not wait; a refusal becomes a Refused event.
  void send(protocol::request::Body request);
  // Waits for the reply, through reconnections: `ask<protocol::GamesPage>(request::List{})`. A
  // reply of another type gives the error `internal`.
  template <class Reply = protocol::GameState>
  Expected<Reply, protocol::Error> ask(protocol::request::Body request) {
    return wanted_of<Reply>(reply_to(std::move(request)));
  }
  // Does not wait. The future gets the reply or an Error, and the events that the reply causes are
  // waiting before it is ready.
  std::future<protocol::MessageBody> ask_later(protocol::request::Body request);

  // The same two for Client::send_club: `ask_club<protocol::PlayersPage>(request::Players{})`.
  template <class Reply = protocol::Done>
  Expected<Reply, protocol::Error> ask_club(const protocol::ClubRequest& request) {
    return wanted_of<Reply>(ask_club_later(request).get());
  }
  std::future<ClubReply> ask_club_later(const protocol::ClubRequest& request);

  // As Client::all: `all(request::Standings{"e1"})->standings`.
  template <Paged Request>
  PageOrError<Request> all(const Request& request) {
    for (PageJoiner pages{request};;) {
      if (auto whole = pages.take(ask_after(pages.pause(), pages.request())))
        return *std::move(whole);
    }
  }
  // Hands `take` a page at a time, and asks for the next when it returns true. So games in bulk
  // need the memory of one page. Gives the refusal that stopped it, if any.
  //
  //   each_page(request::Export{.event = "e1"},
  //             [](const ExportPage& page) { return (std::cout << page.text).good(); });
  template <Paged Request, class Take>
  std::optional<protocol::Error> each_page(const Request& request, Take take) {
    for (PageTurner pages{request};;) {
      const auto page = ask_after(pages.pause(), pages.request());
      if (!page) return page.error();
      if (!take(*page) || !page->next) return std::nullopt;
      if (auto error = pages.turn(*page)) return error;
    }
  }

  // News has a queue of its own, of the same length. Nothing if none comes in that time.
  std::optional<News> next_news(Millis patience);
  // For poll(): readable while news is waiting. Do not read or close it.
  int news_descriptor() const;

 private:
  class Worker;

  // Out of line, since moving these variants takes a program's compiler seconds.
  protocol::MessageBody reply_to(protocol::request::Body&& request);

  template <Paged Request>
  PageOrError<Request> ask_after(Millis pause, const Request& request) {
    std::this_thread::sleep_for(pause);
    if constexpr (std::is_constructible_v<protocol::request::Body, Request>) {
      return ask<typename Request::Reply>(request);
    } else {
      return ask_club<typename Request::Reply>(request);
    }
  }

  std::unique_ptr<Worker> worker_;
};

}  // namespace battisi::client
