// The protocol's client side, with no I/O and no clock: lines and requests go in; lines and notices
// come out. It outlives the links that carry it.
#pragma once

#include <deque>
#include <map>
#include <string>
#include <string_view>
#include <variant>

#include "battisi/client/club.hpp"
#include "battisi/client/options.hpp"
#include "followed_game.hpp"
#include "outbox.hpp"

namespace battisi::client {

struct Answer {
  ReplyHandler handler;
  AnyMessage reply;
};

// This link is of no more use, but another may be.
struct DropLink {
  std::string reason;
};

// The driver acts on these, so that no user's code runs while the session is half updated.
using Notice = std::variant<DropLink, Answer, Event, News>;

class Session {
 public:
  static constexpr std::size_t max_finished_games = 64;

  explicit Session(const Options& options);

  // Welcomes from any other server are turned down from now on.
  void insist_on(const std::string& server_id) { server_id_ = server_id; }

  void link_opened(const Address& address);
  void received(std::string_view line);
  void link_lost(const std::string& reason);
  // No address gave a welcome, so a refusal from one of them is final.
  void round_failed();
  void send(AnyRequest body, ReplyHandler on_reply);
  // Fails what is unanswered, then gives the last event.
  void close(Closed closed);

  std::string take_output();
  std::optional<Notice> take_notice();

  bool is_online() const { return phase_ == Phase::online; }
  bool is_closed() const { return phase_ == Phase::closed; }
  bool has_unanswered() const { return outbox_.has_user_requests(); }
  // Null unless the game is followed and no turn of it is missing.
  const GameCopy* game(const protocol::GameId& id) const;

 private:
  enum class Phase : std::uint8_t {
    offline,
    greeting_with_code,  // Or with the key.
    greeting_with_token,
    greeting_as_newcomer,
    online,
    closed,
  };

  struct Followed {
    FollowedGame game;
    bool watched = false;
    std::optional<std::int64_t> announced_seq;  // Of the latest YourMove.
    std::optional<protocol::Error> refusal;     // Of an illegal move, for the next YourMove.
    std::vector<Answer> held_replies;           // They wait for the copy to catch up with them.
    std::uint64_t last_heard = 0;               // states_seen_ at its latest state.
  };

  // session.cpp
  void greet_as_newcomer();
  void greet(Phase phase, protocol::request::Hello hello);
  void on_greeting(const AnyMessage& body);
  void on_welcome(const protocol::Welcome& welcome);
  void on_message(protocol::MessageLine message);
  void on_piece(const protocol::Piece& piece);
  void on_club_reply(const Pending& request, const AnyMessage& reply);
  void on_error(const protocol::Error& error);
  void answer(Pending request, AnyMessage reply);
  void ask_internally(AnyRequest body);
  void write(AnyRequest body);
  void tell(Event event) { notices_.emplace_back(std::move(event)); }

  // session_games.cpp
  int ply_for(const AnyRequest& body) const;
  void on_state(const protocol::GameState& state, const std::optional<Pending>& request);
  void on_reply(Pending request, AnyMessage reply);
  void on_internal_reply(const AnyRequest& request, const AnyMessage& reply);
  void announce(Followed& followed);
  void release_replies(Followed& followed);
  void forget(const protocol::GameId& id);
  void renew_games(const protocol::Welcome& welcome);
  void forget_old_games();

  protocol::request::Hello identity_;
  std::optional<std::string> known_name_;  // For starting over, if the server forgets the token.
  std::optional<std::string> server_id_;
  Address address_;
  Phase phase_ = Phase::offline;
  std::optional<protocol::Error> doubtful_refusal_;  // Final only if no other address welcomes.
  Outbox outbox_;
  std::map<protocol::GameId, Followed> games_;
  std::uint64_t states_seen_ = 0;
  std::optional<protocol::request::List> followed_list_;
  bool follows_people_ = false;
  bool follows_events_ = false;
  std::string pieces_;  // Of the export that comes next.
  std::string output_;
  std::deque<Notice> notices_;
};

}  // namespace battisi::client
