// A contest's organiser. It starts the event, counts its results, and stops the clock of an engine
// that is being started afresh.
#pragma once

#include <map>

#include "battisi/client/client.hpp"

namespace battisi::bots {

class ContestOrganiser {
 public:
  struct Handlers {
    std::function<void(int finished, int all)> on_progress;
    std::function<void()> on_finish;
    std::function<void(const std::string&)> on_trouble;
  };

  ContestOrganiser(const boost::asio::any_io_executor& executor, client::Options options,
                   std::string event, Handlers handlers);

  // Pairs the first round unless that has been done. The rest follow by themselves.
  void begin();
  // Pauses the game or lets it go on, unless that has been asked for already.
  void hold(const protocol::GameState& game, bool must_wait);
  void forget(const protocol::GameId& game) { held_.erase(game); }

 private:
  template <class Reply>
  void ask(const protocol::ClubRequest& request, std::function<void(const Reply&)> then);
  void follow();
  void take(const protocol::EventState& state);
  void count_from(std::uint32_t from, int finished);

  std::string event_;
  Handlers handlers_;
  client::Client client_;
  std::map<protocol::GameId, bool> held_;

  bool has_begun_ = false;
  protocol::EventState state_;
  bool is_counting_ = false;
  bool is_count_stale_ = false;
  // The leading pairings that all have a score, and the games among them. They are read only once.
  std::uint32_t settled_pairings_ = 0;
  int settled_games_ = 0;
};

}  // namespace battisi::bots
