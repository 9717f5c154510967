// The game that a person is at, and the requests of theirs that await a reply.
#pragma once

#include <deque>
#include <functional>
#include <future>

#include "battisi/client/blocking_client.hpp"
#include "server/terminal/screen.hpp"

namespace battisi::terminal {

// Against the Guru, or on both seats: nobody else is kept waiting.
bool is_solitary(const protocol::GameState& state);

class CurrentGame {
 public:
  using OnReply = std::function<void(const protocol::MessageBody&)>;

  // `id` is empty before an event's first game.
  CurrentGame(client::BlockingClient& client, Screen& screen, protocol::GameId id)
      : client_(client), screen_(screen), id_(std::move(id)) {}

  const protocol::GameId& id() const { return id_; }
  // Whether the screen has caught up with id().
  bool is_shown() const { return id_ == (screen_.game() ? state().game : ""); }
  bool is_between_games() const { return !screen_.game() || state().result; }
  // These two need a game on the screen.
  const client::GameCopy& copy() const { return *screen_.game(); }
  const protocol::GameState& state() const { return copy().state; }

  bool is_online() const { return is_online_; }
  void set_online(bool is_online) { is_online_ = is_online; }
  // Also tells the person, if it is not.
  bool check_online();

  // A refusal is told, and any other reply goes to `on_reply`.
  void ask(protocol::request::Body request, OnReply on_reply = {});
  bool is_reply_due() const { return !asked_.empty(); }
  std::size_t replies_ready() const;
  void take_replies(std::size_t count);
  void tell_refusal(const protocol::Error& error);

  // To a game that follows this one.
  void go_on_to(protocol::GameId next);
  // Leaves this game for the one in a reply.
  void change_to(const Expected<protocol::GameState, protocol::Error>& next);
  // Pauses or calls off the game where that is right, and gives the words for it.
  std::string leave();

 private:
  struct Asked {
    std::future<protocol::MessageBody> reply;
    OnReply on_reply;
  };

  client::BlockingClient& client_;
  Screen& screen_;
  protocol::GameId id_;
  std::deque<Asked> asked_;
  bool is_online_ = true;
};

}  // namespace battisi::terminal
