// A contest's organiser. It starts each leg, counts its results, and stops the clock of an engine
// that is being started afresh.
#pragma once

#include <map>

#include "battisi/client/client.hpp"
#include "server/bots/contest_legs.hpp"

namespace battisi::bots {

class ContestOrganiser {
 public:
  struct Handlers {
    LegSource legs;
    std::function<void()> on_finish;
    std::function<void(const std::string&)> on_trouble;
  };

  ContestOrganiser(const boost::asio::any_io_executor& executor, client::Options options,
                   Handlers handlers);

  // A leg's later rounds follow by themselves.
  void begin(std::size_t lanes);
  // Pauses the game or lets it go on, unless that has been asked for already.
  void hold(const protocol::GameState& game, bool must_wait);
  void forget(const protocol::GameId& game) { held_.erase(game); }

 private:
  struct LegInPlay {
    std::size_t lane = 0;
    std::vector<std::string> players;
    int finished_games = 0;
    bool is_counting = false;
    bool is_count_stale = false;
    // The leading pairings that all have a score, and the games among them. They are read once.
    std::uint32_t settled_pairings = 0;
    int settled_games = 0;
  };

  template <class Reply>
  void ask(const protocol::ClubRequest& request, std::function<void(const Reply&)> then = {});
  void follow();
  void give_next_leg(std::size_t lane);
  void start(const std::string& event);
  void take(const protocol::EventState& state);
  void recount(const std::string& event);
  void count_from(const std::string& event, std::uint32_t from, int finished);
  void tell_progress() const;

  Handlers handlers_;
  client::Client client_;
  std::map<protocol::GameId, bool> held_;
  std::map<std::string, LegInPlay> legs_;  // By event.
  std::size_t busy_lanes_ = 0;
};

}  // namespace battisi::bots
