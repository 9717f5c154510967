// A player's connection to a server, on the caller's Asio executor. It finds the server, answers
// pings, returns with its token when the link breaks, and keeps whole copies of the player's games.
#pragma once

#include <boost/asio/any_io_executor.hpp>
#include <functional>
#include <memory>
#include <type_traits>

#include "battisi/client/club.hpp"
#include "battisi/client/events.hpp"
#include "battisi/client/options.hpp"
#include "battisi/client/pages.hpp"

namespace battisi::client {

// Use it only from its executor, which must be a strand if several threads run it. Handlers run
// there too, never from inside a call to the client. They may call or destroy it, and must not
// throw.
class Client {
 public:
  // The argument of a handler lasts only for the call.
  using EventHandler = std::function<void(const Event&)>;
  using ReplyHandler = std::function<void(const protocol::MessageBody&)>;
  using ClubReplyHandler = std::function<void(const ClubReply&)>;
  using NewsHandler = std::function<void(const News&)>;

  // Starts to connect.
  Client(const boost::asio::any_io_executor& executor, Options options, EventHandler on_event);
  // Drops the link at once. No handler is called afterwards.
  ~Client();
  Client(const Client&) = delete;
  Client& operator=(const Client&) = delete;

  // Requests go out in order; made while offline, they wait. `on_reply` is called once, with the
  // reply or an Error. Without it, an Error becomes a Refused event.
  //
  // If the link breaks before the reply, a request that is `repeatable` is sent again. Others
  // fail as `timeout`.
  //
  // The client itself refuses Hello, Pong and Bye, a request that no server could read, and any
  // while 256 are unanswered or once it is closed.
  void send(protocol::request::Body request, ReplyHandler on_reply = {});

  // The same for a request about people, a review, ratings or events, or an organiser's request:
  // `send_club(admin::Kick{"p7"})`. The client goes on with any token that a reply brings.
  void send_club(const protocol::ClubRequest& request, ClubReplyHandler on_reply = {});

  // Reads every page of a list. `on_whole` is called once, with one page that has all the items,
  // or with an Error. It reads afresh if an edition or a record changes on the way, and fails as
  // `stale_seq` after 20 readings.
  template <Paged Request>
  void all(const Request& request, std::function<void(const PageOrError<Request>&)> on_whole) {
    read_on(std::make_shared<PageJoiner<Request>>(request), std::move(on_whole));
  }

  // Without a handler, news is dropped.
  void on_news(NewsHandler handler);

  // Waits up to Timing::linger for unanswered requests, then ends with a Closed event.
  void close();

  // Whether the server has welcomed the present link.
  bool is_online() const;
  // A game that the player sits in or watches; null for others, and while turns are being fetched.
  // The pointer lasts until control returns to the executor.
  const GameCopy* game(const protocol::GameId& id) const;

 private:
  class Driver;

  // Unless the client is destroyed first.
  void after(Millis pause, std::function<void()> step);

  template <Paged Request>
  void read_on(const std::shared_ptr<PageJoiner<Request>>& pages,
               std::function<void(const PageOrError<Request>&)> on_whole) {
    const auto take = [this, pages, on_whole = std::move(on_whole)](const auto& reply) {
      if (const auto whole = pages->take(wanted_of<typename Request::Reply>(reply)))
        return on_whole(*whole);
      if (pages->pause() == Millis{}) return read_on(pages, on_whole);
      after(pages->pause(), [this, pages, on_whole] { read_on(pages, on_whole); });
    };
    if constexpr (std::is_constructible_v<protocol::request::Body, Request>) {
      send(pages->request(), take);
    } else {
      send_club(pages->request(), take);
    }
  }

  std::shared_ptr<Driver> driver_;
};

}  // namespace battisi::client
