// A person at a game and its rematches, or at an event's games: typed lines become requests, and
// what the client tells becomes the screen.
#pragma once

#include <deque>
#include <future>
#include <map>
#include <optional>
#include <set>
#include <string>

#include "battisi/client/blocking_client.hpp"
#include "server/terminal/line_reader.hpp"
#include "server/terminal/poller.hpp"
#include "server/terminal/review_reader.hpp"
#include "server/terminal/screen.hpp"

namespace battisi::terminal {

// Against the Guru, or on both seats: nobody else is kept waiting.
bool is_solitary(const protocol::GameState& state);

class PlaySession {
 public:
  struct Parting {
    std::string words;
    std::optional<std::string> finished_event{};  // If its end was the session's.
  };

  PlaySession(client::BlockingClient& client, protocol::GameId game);
  // It has no game until the event begins one.
  PlaySession(client::BlockingClient& client, const protocol::Entry& entry);

  // Plays until the person leaves, or their event is over. Throws if the server ends it.
  Parting run();

 private:
  // The event whose games come to the screen by themselves.
  struct FollowedEvent {
    protocol::Entry entry;
    std::future<client::ClubReply> check{};
  };

  static constexpr std::string_view first_words = "Type a move such as c4-c5, or help.";
  static constexpr std::string_view event_help =
      "In an event, type standings to see them, or withdraw to leave it.";
  static constexpr std::string_view not_connected =
      "Not connected. Only a move or resign can wait for the link.";

  // play_session.cpp
  void take_events();
  void take(const client::Event& event);
  void take_reply(const protocol::MessageBody& reply);
  void draw();
  bool is_ready_for_input() const;
  bool must_hold(std::string_view line) const;
  std::string leave();

  // play_session_commands.cpp
  void obey(const std::string& line);
  void play(const std::string& line);
  bool obey_locally(const std::string& word);
  bool show_of_game(const std::string& word);
  std::optional<protocol::request::Body> request_for(const std::string& word,
                                                     const std::string& argument);

  // play_session_club.cpp
  void take_news(const client::News& news);
  bool obey_about_people(const std::string& word, const std::string& argument);
  void show_players(const std::string& part_of_name);
  bool may_change_game();
  void change_game(const Expected<protocol::GameState, protocol::Error>& next);

  // play_session_event.cpp
  void follow(const protocol::Entry& entry);
  void follow_event_of(const protocol::GameState& state);
  bool is_of_followed_event(const protocol::GameState& state) const;
  void take_entry(const protocol::Entry& entry);
  void check_event();
  void go_on_with_event();
  bool obey_about_event(const std::string& word);
  void show_standings();
  void withdraw();
  Parting leave_event();

  // play_session_guru.cpp
  bool obey_about_guru(const std::string& word, const std::string& argument);
  void read_review();
  void look_for_wins(const protocol::GameState& ended);
  void suggest_next_level(const protocol::GamesPage& latest);

  // Whether the screen has caught up with `id_`.
  bool is_shown() const { return id_ == (screen_.game() ? game().state.game : ""); }
  bool is_between_games() const { return !screen_.game() || game().state.result; }
  bool is_reply_due() const { return !replies_.empty() || review_; }
  std::optional<protocol::OfferKind> offer_to_answer() const;
  void ask(protocol::request::Body request);
  const client::GameCopy& game() const { return *screen_.game(); }

  client::BlockingClient& client_;
  protocol::GameId id_;  // Empty before an event's first game.
  std::string token_;
  bool scripted_ = !input_is_terminal();
  Poller poller_;
  Screen screen_{!scripted_};
  LineReader input_;
  std::optional<std::string> line_;  // Read, and not yet obeyed.
  std::deque<std::future<protocol::MessageBody>> replies_;
  std::optional<ReviewReader> review_;
  // The first offer to be shown since the last line, which the next may have been typed for.
  std::optional<protocol::OfferKind> offer_in_mind_;
  bool answered_ = false;                  // By the line that is being obeyed.
  std::set<protocol::GameId> challenges_;  // That have been shown, and are open.
  std::optional<FollowedEvent> event_;
  std::map<std::string, std::string> entries_told_;  // The latest words, by event.
  bool online_ = true;
  bool leaving_ = false;
};

}  // namespace battisi::terminal
