#include "tests/bench/entrants.hpp"

#include <sys/epoll.h>

namespace battisi::bench {

Entrants::Entrants(std::uint16_t port, int count, Scorebook& book)
    : book_(book), poll_(::epoll_create1(EPOLL_CLOEXEC)) {
  for (int number = 1; number <= count; ++number) {
    LineSocket& socket = sockets_.emplace_back(port);
    socket.send(protocol::request::Hello{.token = "t" + std::to_string(number)});
    epoll_event event{EPOLLIN, {.ptr = &socket}};
    checked(::epoll_ctl(poll_, EPOLL_CTL_ADD, socket.descriptor(), &event), "epoll_ctl");
  }
}

Entrants::~Entrants() { ::close(poll_); }

void Entrants::play_until(const std::function<bool()>& is_done) {
  const auto give_up = std::chrono::steady_clock::now() + std::chrono::minutes{10};
  while (!is_done()) {
    if (std::chrono::steady_clock::now() > give_up) throw std::runtime_error{"the event is stuck"};
    std::array<epoll_event, 256> events{};
    const int ready = std::max(0, ::epoll_wait(poll_, events.data(), events.size(), 2));
    for (const epoll_event& event : std::span{events}.first(static_cast<std::size_t>(ready))) {
      auto& socket = *static_cast<LineSocket*>(event.data.ptr);
      socket.receive([&](std::string_view line) {
        const protocol::Message message = *protocol::decode_message(line);
        if (const auto* state = std::get_if<protocol::GameState>(&message.body))
          take(socket, *state);
      });
    }
  }
}

void Entrants::take(const LineSocket& socket, const protocol::GameState& state) {
  if (state.kind.event->round > book_.round) {
    book_.round = state.kind.event->round;
    book_.moves_in_round = 0;
  }
  if (state.result) {
    book_.finished[state.game] = {{*state.players.red->id, *state.players.blue->id},
                                  state.result->winner};
  }
  if (state.legal.empty() || !plays(state.you, state.position.turn)) return;
  const std::pair turn{state.game, state.seq};
  if (std::exchange(latest_moves_[&socket], turn) == turn) return;
  const Hop hop = random_.pick(state.legal);
  socket.send(protocol::request::Move{state.game, state.seq, hop.from.number(), hop.to.number()});
  ++book_.moves_in_round;
}

}  // namespace battisi::bench
