#include "server/cli/events/event_changes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iostream>
#include <set>

#include "protocol/causes.hpp"
#include "server/cli/admin_output.hpp"
#include "server/cli/class_list.hpp"
#include "server/cli/events/event_choices.hpp"
#include "server/downloads/stored_events.hpp"
#include "server/report/event_text.hpp"
#include "server/report/phrases.hpp"
#include "server/terminal/json_output.hpp"

namespace battisi::cli {
namespace {

using report::EventReport;

namespace admin = protocol::admin;

enum class Venue : std::uint8_t { real_boards, screens };
constexpr auto names_of(Venue) { return words("real-boards", "screens"); }

// As many from the front as fit a request, and at least one.
std::span<const std::string> first_batch(std::span<const std::string> players) {
  constexpr std::size_t most_bytes = protocol::max_line_bytes - 512;  // The rest names the event.
  std::size_t bytes = 0;
  std::size_t count = 0;
  for (; count < std::min<std::size_t>(players.size(), protocol::max_entrants); ++count) {
    bytes += in_quotes(players[count]).size() + 1;
    if (bytes > most_bytes && count > 0) break;
  }
  return players.first(count);
}

class EventChanges : public std::enable_shared_from_this<EventChanges> {
 public:
  explicit EventChanges(std::shared_ptr<EventTarget> target) : target_(std::move(target)) {}

  std::vector<flags::Command> entry_commands();
  std::vector<flags::Command> round_commands();
  std::vector<flags::Command> edit_commands();

 private:
  flags::Command command(std::string name, std::string help, std::vector<flags::Option> options,
                         void (EventChanges::*run)()) {
    return {std::move(name), std::move(help), std::move(options), [self = shared_from_this(), run] {
              ((*self).*run)();
              return 0;
            }};
  }

  // Afterwards the target's event is an id.
  void ask(const protocol::AnyAdminRequest& request) {
    const std::string reply = target_->daemon.ask(request);
    if (const auto error = refusal_in(reply)) {
      if (error->cause != protocol::cause::board_in_play.word || !error->game)
        throw std::runtime_error{error->message};
      throw std::runtime_error{fmt::format(
          "{}; `battisi admin result {} RESULT` would end {}", error->message, *error->game,
          request.is<admin::EndEvent>() ? "that game, and --abort would abort all" : "it")};
    }
    target_->event = granted_as<protocol::Done>(reply).event.value_or(target_->event);
  }

  // For people it prints what `lines` makes of the event as it now stands, and how far that has
  // come.
  void tell(const std::function<std::string(const EventReport&)>& lines = {}) const {
    if (target_->json) return terminal::print_json({{"event", target_->event}});
    try {
      store::Database database = target_->daemon.database();
      const report::EventReport report = downloads::read_report(database, target_->event);
      std::cout << (lines ? lines(report) : "")
                << fmt::format("{} ({}): {}\n", printable(report.state.name), target_->event,
                               progress_text(report));
    } catch (const store::StoreError& error) {
      // To fail now would invite doing it twice.
      std::cout << fmt::format("It is done, but {} cannot be shown: {}\n", target_->event,
                               printable(error.what()));
    }
  }

  void tell_of_board() const {
    tell([&](const EventReport& report) {
      return round_text(report, score_.round.value_or(report.state.round), score_.board);
    });
  }

  void create() {
    if (!choices_.event.real_boards && choices_.event.clock == protocol::TimeControl{})
      throw flags::UsageError{"--clock is required, unless it is for --real-boards"};
    ask(request_for(choices_));
    tell();
  }

  void enter_list() {
    const protocol::ClassList done = list_.add(target_->daemon, target_->event);
    target_->event = done.event.value();
    tell([&](const EventReport& /*report*/) {
      return fmt::format("Entered {}, {} of them new to the club.\n",
                         report::counted(done.names, "player"), done.added);
    });
  }

  void enter() {
    list_.require_it_or(!players_.empty(), "PLAYER");
    if (list_.file) return enter_list();
    for (std::span<const std::string> rest = players_; !rest.empty();) {
      const auto batch = first_batch(rest);
      try {
        ask(admin::EnterPlayers{target_->event, {batch.begin(), batch.end()}});
      } catch (const std::runtime_error& error) {
        if (rest.size() == players_.size()) throw;
        throw std::runtime_error{fmt::format("{}; the first {} of the list were entered",
                                             error.what(), players_.size() - rest.size())};
      }
      rest = rest.subspan(batch.size());
    }
    tell([&](const EventReport& /*report*/) {
      const std::set<std::string> distinct{players_.begin(), players_.end()};
      return fmt::format("Entered {}.\n", report::counted(std::ssize(distinct), "player"));
    });
  }

  void leave() {
    ask(admin::RemoveEntrant{target_->event, players_.front()});
    tell([&](const EventReport& /*report*/) {
      return printable(players_.front()) + " has left.\n";
    });
  }

  void next() {
    ask(admin::NextRound{target_->event});
    tell([](const EventReport& report) { return round_text(report, report.state.round); });
  }

  void start() {
    ask(admin::StartBoards{target_->event, board_});
    tell([&](const EventReport& report) { return round_text(report, report.state.round, board_); });
  }

  void result() {
    score_.event = target_->event;
    ask(score_);
    tell_of_board();
  }

  void reopen() {
    ask(admin::ReopenBoard{target_->event, score_.board, score_.round, score_.number});
    tell_of_board();
  }

  void end() {
    ask(admin::EndEvent{target_->event, abort_games_});
    tell();
  }

  void change() {
    change_.event = target_->event;
    if (venue_) change_.real_boards = venue_ == Venue::real_boards;
    ask(change_);
    tell();
  }

  template <bool is_pinned>
  void pin() {
    change_.pinned = is_pinned;
    change();
  }

  void remove() {
    ask(admin::DeleteEvent{target_->event});
    if (target_->json) return tell();
    std::cout << fmt::format("Deleted {}.\n", target_->event);
  }

  std::shared_ptr<EventTarget> target_;
  EventChoices choices_;
  std::vector<std::string> players_;
  ListChoice list_;
  std::optional<int> board_;
  admin::ScoreBoard score_;
  admin::ChangeEvent change_;
  std::optional<Venue> venue_;
  std::optional<bool> abort_games_;
};

std::vector<flags::Command> EventChanges::entry_commands() {
  using flags::Occurs;
  const flags::Option event = target_->event_argument();
  const flags::Setter add_player = flags::appended(players_, flags::as_given);
  std::vector<flags::Option> terms = event_options(choices_);
  terms.insert(terms.begin(), {"NAME", "", "Up to 60 characters, in quotes",
                               flags::text(choices_.event.name), Occurs::required});
  std::ranges::find(terms, "--clock", &flags::Option::name)->occurs = Occurs::optional;
  terms.push_back({"--real-boards", "", "It is played on real boards, and needs no --clock",
                   flags::turn_on(choices_.event.real_boards)});
  return {
      command("create", "Make an event, which is open for entries", std::move(terms),
              &EventChanges::create),
      command("enter", "Enter players, or bring back those who left",
              list_.options({event,
                             {"PLAYER", "",
                              "An id such as p7, a name that only one has, or guru:LEVEL[,nodes=N]",
                              add_player, Occurs::any_number}}),
              &EventChanges::enter),
      command("leave", "Take a player out; their games that have not begun are forfeited",
              {event, {"PLAYER", "", "An id, a name, or guru:LEVEL", add_player, Occurs::required}},
              &EventChanges::leave)};
}

std::vector<flags::Command> EventChanges::round_commands() {
  using flags::Occurs;
  constexpr int most_boards = protocol::max_entrants;
  const flags::Option event = target_->event_argument();
  const flags::Option board{"BOARD", "", "Its number", flags::number(score_.board, 1, most_boards),
                            Occurs::required};
  const flags::Option round{"--round", "N", "The board's round (default: the latest)",
                            flags::number(score_.round, 1, report::max_round_number)};
  const flags::Setter game = flags::number(score_.number, 1, protocol::max_games_of_pairing + 1);
  return {
      command("next", "Pair the next round", {event}, &EventChanges::next),
      command("start", "Start boards, whoever is ready",
              {event,
               {"BOARD", "", "Its number (default: all that wait)",
                flags::number(board_, 1, most_boards)}},
              &EventChanges::start),
      command(
          "result", "Score a board that is not in play, or correct its score",
          {event,
           board,
           {"RESULT", "", "The winner, red or blue; or draw; or abort, where both score 0",
            flags::word(score_.result), Occurs::required},
           {"--forfeit", "", "The loser did not come, or with abort neither did; it is not rated",
            flags::turn_on(score_.forfeit)},
           round,
           {"--game", "N", "Which of its games (default: the first without a score, else the last)",
            game}},
          &EventChanges::result),
      command("reopen", "Take back the score of a board that was not played out on screens",
              {event,
               board,
               round,
               {"--game", "N", "Which of its games (default: the last with a score)", game}},
              &EventChanges::reopen),
      command("end", "Finish an event as it stands",
              {event,
               {"--abort", "", "Abort the games in play, so that both sides score 0",
                flags::turn_on(abort_games_)}},
              &EventChanges::end)};
}

std::vector<flags::Command> EventChanges::edit_commands() {
  using flags::Occurs;
  const flags::Option event = target_->event_argument();
  return {command("rename", "Give an event another name",
                  {event,
                   {"NAME", "", "Up to 60 characters, in quotes", flags::text(change_.name),
                    Occurs::required}},
                  &EventChanges::change),
          command("rounds", "Give a Swiss another number of rounds, even after its last",
                  {event,
                   {"N", "", "In all", flags::number(change_.rounds, 1, protocol::max_swiss_rounds),
                    Occurs::required}},
                  &EventChanges::change),
          command("use", "Move an event to real boards, or to screens",
                  {event,
                   {"WHAT", "", "real-boards or screens", flags::word(venue_), Occurs::required}},
                  &EventChanges::change),
          command("pin", "Keep an event on the wall screen, in place of any other", {event},
                  &EventChanges::pin<true>),
          command("unpin", "Let the wall screen choose its event again", {event},
                  &EventChanges::pin<false>),
          command("delete", "Delete an event that has no result", {event}, &EventChanges::remove)};
}

}  // namespace

std::vector<flags::Command> event_changes(const std::shared_ptr<EventTarget>& target) {
  const auto changes = std::make_shared<EventChanges>(target);
  std::vector<flags::Command> all = changes->entry_commands();
  for (const auto& group : {changes->round_commands(), changes->edit_commands()})
    all.insert(all.end(), group.begin(), group.end());
  return all;
}

}  // namespace battisi::cli
