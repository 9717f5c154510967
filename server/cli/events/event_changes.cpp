#include "server/cli/events/event_changes.hpp"

#include <fmt/core.h>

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

namespace admin = protocol::admin;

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

  std::vector<flags::Command> commands();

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
      throw std::runtime_error{fmt::format("{}; `battisi admin result {} RESULT` would end it",
                                           error->message, *error->game)};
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

  void create() {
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
    tell([&](const EventReport& report) {
      return round_text(report, score_.round.value_or(report.state.round), score_.board);
    });
  }

  void end() {
    ask(admin::EndEvent{target_->event});
    tell();
  }

  std::shared_ptr<EventTarget> target_;
  EventChoices choices_;
  std::vector<std::string> players_;
  ListChoice list_;
  std::optional<int> board_;
  admin::ScoreBoard score_;
};

std::vector<flags::Command> EventChanges::commands() {
  using flags::Occurs;
  constexpr int most_boards = protocol::max_entrants;
  const flags::Option event = target_->event_argument();
  const flags::Setter add_player = flags::appended(players_, flags::as_given);
  std::vector<flags::Option> terms = event_options(choices_);
  terms.insert(terms.begin(), {"NAME", "", "Up to 60 characters, in quotes",
                               flags::text(choices_.event.name), Occurs::required});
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
              &EventChanges::leave),
      command("next", "Pair the next round", {event}, &EventChanges::next),
      command("start", "Start boards, whoever is ready",
              {event,
               {"BOARD", "", "Its number (default: all that wait)",
                flags::number(board_, 1, most_boards)}},
              &EventChanges::start),
      command(
          "result", "Score a board that is not in play, or correct its score",
          {event,
           {"BOARD", "", "Its number", flags::number(score_.board, 1, most_boards),
            Occurs::required},
           {"RESULT", "", "The winner, red or blue; or draw; or abort, where both score 0",
            flags::word(score_.result), Occurs::required},
           {"--round", "N", "The board's round (default: the latest)",
            flags::number(score_.round, 1, report::max_round_number)},
           {"--game", "N", "Which of its games (default: the first without a score, else the last)",
            flags::number(score_.number, 1, protocol::max_games_of_pairing + 1)}},
          &EventChanges::result),
      command("end", "Finish an event as it stands, for good", {event}, &EventChanges::end)};
}

}  // namespace

std::vector<flags::Command> event_changes(const std::shared_ptr<EventTarget>& target) {
  return std::make_shared<EventChanges>(target)->commands();
}

}  // namespace battisi::cli
