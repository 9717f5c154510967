// Which games a bot looks for and takes, and when it has had enough.
#pragma once

#include <deque>

#include "server/bots/engine_player.hpp"

namespace battisi::bots {

// At most one of the first three.
struct GamesWanted {
  std::optional<std::string> level;
  std::optional<protocol::GameId> join;
  std::optional<std::string> event;
  std::optional<int> games;
};

class GameSeeker {
 public:
  static constexpr std::size_t max_challenges = 16;

  // `say` gets a sentence for the user.
  GameSeeker(const boost::asio::any_io_executor& executor, EnginePlayer& player, GamesWanted wish,
             std::function<void(const std::string&)> say, std::function<void()> on_change);

  void take_welcome();
  void take_news(const client::News& news);
  void take_result(const protocol::GameState& state);
  // Sends the next request, if one is due.
  void act();

  bool is_done() const;
  // Why its wish cannot be met.
  const std::optional<std::string>& refusal() const { return refusal_; }

 private:
  bool has_room() const;
  bool plays_the_guru() const;
  void answer_challenge();
  void take_entry(const protocol::Entry& entry);
  void take_refusal(const protocol::Error& error, const std::string& wish);
  // A handler for the reply to the one request that it has in flight.
  template <class Reply, class Take>
  std::function<void(const Reply&)> awaiting(Take take);

  EnginePlayer& player_;
  GamesWanted wish_;
  std::function<void(const std::string&)> say_;
  std::function<void()> on_change_;
  Alarm rest_;

  std::deque<protocol::GameId> challenges_;
  int finished_ = 0;
  bool is_waiting_ = false;
  bool has_asked_ = false;  // To join or enter, on this connection.
  bool has_entered_ = false;
  bool is_over_ = false;  // The game that it joined, or its part in the event.
  std::optional<std::string> refusal_;
};

}  // namespace battisi::bots
