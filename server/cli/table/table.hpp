// A person at a game, and at its rematches: typed lines become requests, events become the screen.
#pragma once

#include <deque>
#include <future>
#include <optional>
#include <string>

#include "battisi/client/blocking_client.hpp"
#include "server/cli/remote/line_reader.hpp"
#include "server/cli/table/screen.hpp"
#include "server/cli/table/waiter.hpp"

namespace battisi::cli {

// Against the Guru, or on both seats: nobody else is kept waiting.
bool is_solitary(const protocol::GameState& state);

class Table {
 public:
  Table(client::BlockingClient& client, protocol::GameId game);

  // Plays until the person leaves, and gives the parting words. Throws if the server ends it.
  std::string run();

 private:
  // table.cpp
  void take_events();
  void take(const client::Event& event);
  void take_reply(const protocol::MessageBody& reply);
  bool is_ready_for_input() const;
  bool must_hold(std::string_view line) const;
  std::string leave();

  // table_commands.cpp
  void obey(const std::string& line);
  void play(const std::string& line);
  bool obey_locally(const std::string& word);
  std::optional<protocol::request::Body> request_for(const std::string& word,
                                                     const std::string& argument);

  void ask(protocol::request::Body request);
  const client::GameCopy& game() const { return *screen_.game(); }

  client::BlockingClient& client_;
  protocol::GameId id_;
  std::string token_;
  bool scripted_ = !input_is_terminal();
  Waiter waiter_;
  Screen screen_{!scripted_};
  LineReader input_;
  std::optional<std::string> line_;  // Read, and not yet obeyed.
  std::deque<std::future<protocol::MessageBody>> replies_;
  bool online_ = true;
  bool leaving_ = false;
};

}  // namespace battisi::cli
