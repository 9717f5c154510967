#include "server/net/poller.hpp"

#include <sys/epoll.h>

#include <array>
#include <span>
#include <system_error>

namespace battisi::net {
namespace {

int make_epoll() {
  const int epoll = ::epoll_create1(EPOLL_CLOEXEC);
  if (epoll < 0) throw std::system_error{errno, std::generic_category(), "epoll_create1"};
  return epoll;
}

}  // namespace

Poller::Poller(boost::asio::io_context& io) : epoll_(io, make_epoll()) { await_sockets(); }

// A socket that wants nothing is taken out, or its failure would be reported without end.
bool Poller::watch(int socket, Waiter& waiter, Wanted wanted) {
  const auto index = static_cast<std::size_t>(socket);
  if (index >= watches_.size()) watches_.resize(index + 1);
  const Wanted before = watches_[index].wanted;
  if (wanted == before) return true;

  int change = before == Wanted{} ? EPOLL_CTL_ADD : EPOLL_CTL_MOD;
  if (wanted == Wanted{}) change = EPOLL_CTL_DEL;
  epoll_event event{(wanted.input ? EPOLLIN : 0U) | (wanted.room ? EPOLLOUT : 0U), {.fd = socket}};
  const bool is_done = ::epoll_ctl(epoll_.native_handle(), change, socket, &event) == 0;
  if (is_done || change == EPOLL_CTL_DEL) watches_[index] = {&waiter, wanted};
  return is_done;
}

void Poller::await_sockets() {
  epoll_.async_wait(decltype(epoll_)::wait_read, [this](boost::system::error_code cancelled) {
    if (cancelled) return;
    tell_waiters();
    await_sockets();
  });
}

void Poller::tell_waiters() {
  std::array<epoll_event, sockets_at_once> events;
  const int ready = ::epoll_wait(epoll_.native_handle(), events.data(), sockets_at_once, 0);
  if (ready < 0) return;  // A signal came first.
  for (const epoll_event& event : std::span{events}.first(static_cast<std::size_t>(ready))) {
    const auto is_ready = [&](std::uint32_t to) {
      return (event.events & (to | EPOLLERR | EPOLLHUP)) != 0;
    };
    // A waiter may change any watch, so it is looked up for each call.
    const auto watch = [&] { return watches_[static_cast<std::size_t>(event.data.fd)]; };
    if (is_ready(EPOLLOUT) && watch().wanted.room) watch().waiter->can_write();
    if (is_ready(EPOLLIN) && watch().wanted.input) watch().waiter->can_read();
  }
}

}  // namespace battisi::net
