// A client session with the test in the server's part.
#pragma once

#include <doctest/doctest.h>

#include <sstream>

#include "battisi/engine/notation.hpp"
#include "battisi/protocol/codec.hpp"
#include "protocol/client/src/session.hpp"

namespace battisi::client::test {

using namespace protocol;

inline const GameId game_id = "K7QM2X";

struct Stage {
  explicit Stage(const Options& options = {.name = "Riya", .pin = "0427"}) : session(options) {}

  void say(MessageBody body, std::optional<RequestId> re = {}) {
    session.received(encoded(Message{std::move(body), std::move(re)}));
    collect();
  }

  void send(const request::Body& body) {
    session.send(boxed<AnyRequest>(body), [this](const AnyMessage& reply) {
      replies.push_back(*unboxed<MessageBody>(reply));
    });
    collect();
  }

  void open() {
    session.link_opened({"127.0.0.1"});
    collect();
  }

  // Leaves in `sent` what followed the hello.
  void connect(std::vector<GameId> games = {}) {
    open();
    next<request::Hello>();
    say(Welcome{{"p1", "Riya"}, "secret", {.id = "s1"}, {}, {}, std::move(games)});
  }

  void cut() {
    sent.clear();
    session.link_lost("cut");
    collect();
  }

  // Takes the oldest request, which must be of this type, and notes its id in `re`.
  template <class Type>
  Type next() {
    if (sent.empty()) throw std::logic_error{"no " + std::string{Type::type} + " was sent"};
    const Request request = sent.front();
    sent.pop_front();
    re = request.id;
    return std::get<Type>(request.body);
  }

  template <class Type>
  std::vector<Type> told() const {
    std::vector<Type> chosen;
    for (const Event& event : events) {
      if (const auto* each = std::get_if<Type>(&event)) chosen.push_back(*each);
    }
    return chosen;
  }

  void play(const char* turn) { REQUIRE(!game.play_turn(*parse_path(turn))); }

  GameState state(std::optional<You> you = You::red) const {
    const int ply = static_cast<int>(game.actions().size());
    const State& now = game.state();
    return {game_id,
            Status::playing,
            you,
            ply + skew,
            ply,
            now.position(),
            now.chain(),
            now.legal_hops(),
            now.can_end_chain(),
            game.last_turn()};
  }

  // Answers the oldest request, which must ask for history. Gives the turn that it started from.
  std::uint32_t serve_page(std::uint32_t most_turns = 48) {
    const std::uint32_t from = next<request::History>().from.value_or(0);
    HistoryPage page{game_id, game.start(), from};
    const auto turns = game.turns();
    for (std::uint32_t index = from; index < turns.size() && !page.next; ++index) {
      if (index == from + most_turns) page.next = index;
      if (!page.next) page.turns.push_back({turns[index].turn});
    }
    say(page, re);
    return from;
  }

  void collect() {
    while (auto notice = session.take_notice()) {
      if (const auto* event = std::get_if<Event>(&*notice)) events.push_back(*event);
      if (const auto* answer = std::get_if<Answer>(&*notice)) answer->handler(answer->reply);
      if (const auto* drop = std::get_if<DropLink>(&*notice)) drops.push_back(drop->reason);
    }
    std::istringstream lines{session.take_output()};
    for (std::string line; std::getline(lines, line);) sent.push_back(*decode_request(line));
  }

  Session session;
  Game game;
  std::int64_t skew = 0;  // seq - ply
  std::deque<Request> sent;
  std::optional<RequestId> re;
  std::vector<Event> events;
  std::vector<MessageBody> replies;
  std::vector<std::string> drops;
};

}  // namespace battisi::client::test
