#include "server/terminal/play_session.hpp"

#include <utility>

#include "battisi/engine/text.hpp"
#include "server/terminal/board_commands.hpp"
#include "server/terminal/connect.hpp"
#include "server/terminal/event_follower.hpp"
#include "server/terminal/guru_commands.hpp"
#include "server/terminal/line_reader.hpp"
#include "server/terminal/people_commands.hpp"
#include "server/terminal/poller.hpp"
#include "server/terminal/typed_move.hpp"

namespace battisi::terminal {
namespace {

using namespace protocol;

constexpr Millis reply_poll{10};

constexpr auto help_page = words(
    "c4-c5       step; also c4c5, C4 c5 or 17 22", "c6xc4xe4    jump, naming each landing point",
    "end         stop a chain that could go on", "moves       list the legal moves",
    "hint        ask the Guru for a move", "undo        offer to take your turn back",
    "draw        offer a draw", "pause       offer a pause; resume ends it",
    "accept      agree to an offer; or decline", "claim       win against an absent player",
    "abort       call it off, before you move", "resign      give up the game",
    "rematch     play again; review shows your mistakes",
    "guru LEVEL  play the Guru; levels lists them", "players     who is here; also challenge NAME",
    "flip        turn the board over; board redraws it", "quit        leave; a Guru game is kept");

// Waits for lines and events, and hands each to the part that it is for.
class PlaySession {
 public:
  PlaySession(client::BlockingClient& client, GameId game)
      : client_(client), game_(client, screen_, std::move(game)) {}

  Parting run(const std::optional<Entry>& entry) {
    if (entry) {
      event_.follow(*entry);
      event_.take_entry(*entry);
    } else {
      screen_.say(first_words);
    }
    while (!has_quit_) {
      take_events();
      event_.go_on();
      if (scripted_ || !line_ || event_.is_done()) draw();
      if (event_.is_done()) break;
      const bool ready = is_ready_for_input();
      if (ready && line_ && !must_hold(*line_)) {
        obey(*std::exchange(line_, std::nullopt));
        board_.end_line();
        continue;
      }
      if (ready && !line_ && input_.has_ended()) break;
      const auto woken =
          poller_.wait(client_, ready && !line_, is_reply_due() ? reply_poll : Screen::tick);
      has_quit_ = woken.interrupted;
      if (woken.input) line_ = input_.read_byte();
      if (woken.input && line_ && !scripted_) screen_.line_entered();
    }
    return leave();
  }

 private:
  bool is_reply_due() const { return game_.is_reply_due() || guru_.is_reviewing(); }

  void draw() {
    const bool holds_prompt = event_.is_done() || (game_.is_online() && is_reply_due());
    game_.id().empty() ? screen_.draw_notes(holds_prompt) : screen_.draw(holds_prompt);
  }

  // A script is all there at once, so it is read no faster than the game goes.
  bool is_ready_for_input() const {
    if (!game_.is_shown()) return false;
    if (!scripted_ || game_.id().empty()) return true;
    const GameState& state = game_.state();
    const auto& mover = state.players[state.position.turn];
    return !is_reply_due() &&
           !(game_.is_online() && state.status == Status::playing && mover && mover->guru);
  }

  bool must_hold(std::string_view line) const {
    if (!scripted_) return false;
    if (game_.is_between_games())
      return event_.entry() && (looks_like_move(line) || lower_case(line) == "resign");
    const GameState& state = game_.state();
    return looks_like_move(line) &&
           (state.status == Status::waiting ||
            (state.status == Status::playing && !plays(state.you, state.position.turn)));
  }

  void obey(const std::string& line) {
    if (line.empty()) return;
    if (looks_like_move(line) && screen_.game()) return board_.play(line);
    const std::string word = lower_case(line.substr(0, line.find_first_of(" \t")));
    const std::string argument{trimmed(line.substr(word.size()))};
    has_quit_ = is_any_of(word, {"quit", "exit", "q"});
    if (has_quit_ || event_.obey(word) || people_.obey(word, argument)) return;
    if (is_any_of(word, {"help", "?", "h"})) {
      screen_.show_page({help_page.begin(), help_page.end()});
      event_.show_help();
    } else if (!screen_.game()) {
      screen_.say("No game has begun yet. Type standings, help or quit.");
    } else if (!guru_.obey(word, argument)) {
      board_.obey(word, argument);
    }
  }

  // A reply is taken after the events that it causes.
  void take_events() {
    const std::size_t replies = game_.replies_ready();
    while (const auto event = client_.next(Millis{0})) take(*event);
    while (const auto news = client_.next_news(Millis{0})) {
      const auto* entry = std::get_if<Entry>(&*news);
      entry != nullptr ? event_.take_entry(*entry) : people_.take_news(*news);
    }
    game_.take_replies(replies);
    guru_.read_review();
  }

  void take(const client::Event& event) {
    if (const auto* changed = std::get_if<client::GameChanged>(&event)) {
      if (changed->game.state.game == game_.id()) show(changed->game);
    } else if (const auto* connected = std::get_if<client::Connected>(&event)) {
      if (!game_.is_online()) {
        screen_.say("Connected again.");
        event_.take_reconnection();
      }
      game_.set_online(true);
      if (std::exchange(token_, connected->welcome.token) != connected->welcome.token)
        remember_player(*connected);
    } else if (const auto* lost = std::get_if<client::Disconnected>(&event)) {
      game_.set_online(false);
      screen_.say("The connection is lost (" + lost->reason + "). Trying to return.");
    } else if (const auto* refused = std::get_if<client::Refused>(&event)) {
      game_.tell_refusal(refused->error);
    } else if (const auto* gone = std::get_if<client::GameGone>(&event)) {
      if (gone->game == game_.id()) throw std::runtime_error{"the game is gone: " + gone->reason};
    } else if (const auto* closed = std::get_if<client::Closed>(&event)) {
      if (!has_twin(*closed)) throw std::runtime_error{closed->reason};
      throw std::runtime_error{
          "this player has connected from somewhere else; a second player needs another --name"};
    }
  }

  void show(const client::GameCopy& game) {
    const GameState& state = game.state;
    if (state.result && !game_.is_between_games() &&
        game.played.start() == opening_under(state.rules))
      guru_.look_for_wins(state);
    screen_.show(game);
    event_.follow_event_of(state);
    board_.take_shown_game();
    if (!state.rematch) return;
    screen_.say("The rematch begins.");
    game_.go_on_to(*state.rematch);
  }

  Parting leave() {
    const std::optional<Entry>& entry = event_.entry();
    if (entry && entry->deleted) return {};
    if (entry && entry->status == EventStatus::finished) return {.finished_event = entry->event};
    if (!entry || !entry->entered || !game_.is_between_games()) return {game_.leave()};
    return {"You are still entered. Run battisi play --event " + printable(entry->event) +
            " to be there for your games."};
  }

  client::BlockingClient& client_;
  std::string token_ = client_.connection().welcome.token;
  bool scripted_ = !input_is_terminal();
  Poller poller_;
  Screen screen_{!scripted_};
  CurrentGame game_;
  BoardCommands board_{screen_, game_};
  PeopleCommands people_{client_, screen_, game_};
  GuruCommands guru_{client_, screen_, game_};
  EventFollower event_{client_, screen_, game_};
  LineReader input_;
  std::optional<std::string> line_;  // Read, and not yet obeyed.
  bool has_quit_ = false;
};

}  // namespace

Parting play_game(client::BlockingClient& client, const GameId& game) {
  return PlaySession{client, game}.run(std::nullopt);
}

Parting play_event(client::BlockingClient& client, const Entry& entry) {
  return PlaySession{client, {}}.run(entry);
}

}  // namespace battisi::terminal
