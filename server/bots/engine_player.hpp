// An engine as a player on a server. It plays whatever games the player sits in, one turn at a
// time and the most urgent first. Finding games is its owner's business.
#pragma once

#include <map>
#include <set>

#include "battisi/client/client.hpp"
#include "server/bots/engine.hpp"

namespace battisi::bots {

class EnginePlayer {
 public:
  // Where nothing else would end a silence.
  static constexpr Millis longest_untimed_turn = std::chrono::minutes{1};

  // Any may be left out.
  struct Handlers {
    std::function<void(const client::Event&)> on_event;  // Before the player acts on it.
    std::function<void(const protocol::GameState&)> on_new_game;
    // Of a game that it has seen unfinished. The fault is why it lost.
    std::function<void(const protocol::GameState&, const std::optional<Fault>&)> on_result;
    std::function<void()> on_change;  // Of its games, its connection or its engine.
  };

  // Whether an engine that is still starting is asked at once, or when its time for that is up.
  enum class WhileStarting : std::uint8_t { ask, wait };

  // Starts the engine.
  EnginePlayer(const boost::asio::any_io_executor& executor, Reaper& reaper, EngineLog& log,
               EngineSettings settings, WhileStarting while_starting, Handlers handlers);

  void connect(client::Options options);
  // After connect().
  client::Client& client() { return *client_; }
  const Engine& engine() const { return engine_; }

  // It is online, and has heard of all its games.
  bool is_up_to_date() const { return client_ && client_->is_online() && awaited_.empty(); }
  // The unfinished ones, until control returns to the executor.
  std::vector<const protocol::GameState*> games() const;

 private:
  using Clock = Engine::Clock;

  // What an answer is good for. It outlasts a pause, which `seq` does not.
  struct Moment {
    protocol::GameId game;
    int ply = 0;
    Position position;

    bool operator==(const Moment&) const = default;
  };

  struct Table {
    client::GameCopy game;
    Clock::time_point heard;
    bool is_fresh = true;  // It was heard on the present connection.
    std::optional<Path> answer;
    std::optional<Fault> fault;
    std::optional<std::int64_t> sent_at;  // The `seq` of its latest action or resignation.
    bool is_declining = false;

    Moment moment() const { return {game.state.game, game.state.ply, game.state.position}; }
    bool is_to_move() const;
  };

  void take(const client::Event& event);
  void take_state(const client::GameCopy& game);
  void take_result(Table& table);
  void take_outcome(const Engine::TurnOrFault& outcome);
  void drop_question(const protocol::GameId& game);
  void blame(Table& table, Fault fault);

  void act();
  void act_at(Table& table);
  void send_for(Table& table, protocol::request::Body request);
  void ask_most_urgent();

  boost::asio::any_io_executor executor_;
  EngineLog& log_;
  WhileStarting while_starting_;
  Handlers handlers_;
  Engine engine_;
  Alarm retry_;
  std::map<protocol::GameId, Table> tables_;
  std::set<protocol::GameId> awaited_;  // Named by the welcome, and not yet heard of.
  std::optional<Moment> asked_;
  std::optional<client::Client> client_;
};

}  // namespace battisi::bots
