// Tells plain TCP connections when their sockets are ready. Asio would arm every wait anew, with a
// system call; here a socket stays armed, and Asio waits for them all as one.
#pragma once

#include <boost/asio/io_context.hpp>
#include <boost/asio/posix/basic_stream_descriptor.hpp>
#include <cstdint>
#include <vector>

namespace battisi::net {

class Poller {
 public:
  using Executor = boost::asio::io_context::executor_type;

  // Each is called again and again, for as long as the socket is ready and that is wanted. A
  // socket that has failed counts as ready.
  class Waiter {
   public:
    virtual void can_read() = 0;
    virtual void can_write() = 0;

   protected:
    ~Waiter() = default;
  };

  struct Wanted {
    bool input = false;
    bool room = false;

    bool operator==(const Wanted&) const = default;
  };

  // Throws if the kernel refuses.
  explicit Poller(boost::asio::io_context& io);

  // False if the kernel is out of memory for it. A waiter must want nothing before it goes, and
  // before its socket closes.
  bool watch(int socket, Waiter& waiter, Wanted wanted);

  Executor executor() { return epoll_.get_executor(); }

 private:
  // Then their requests are served, before more are read.
  static constexpr int sockets_at_once = 128;

  struct Watch {
    Waiter* waiter = nullptr;
    Wanted wanted;
  };

  void await_sockets();
  void tell_waiters();

  boost::asio::posix::basic_stream_descriptor<Executor> epoll_;
  // By socket. Events name no waiter, since one may have gone before its event's turn.
  std::vector<Watch> watches_;
};

}  // namespace battisi::net
