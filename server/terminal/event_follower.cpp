#include "server/terminal/event_follower.hpp"

#include <fmt/core.h>

#include <utility>

#include "battisi/engine/text.hpp"
#include "server/report/event_text.hpp"
#include "server/terminal/wording.hpp"

namespace battisi::terminal {

using namespace protocol;

void EventFollower::follow(const Entry& entry) {
  entry_ = entry;
  check_ = {};
  if (entry.status != EventStatus::finished) show_help();
}

void EventFollower::show_help() {
  if (entry_) screen_.say("In an event, type standings to see them, or withdraw to leave it.");
}

void EventFollower::follow_event_of(const GameState& state) {
  const std::optional<EventBoard>& board = state.kind.event;
  if (!board || !state.you || state.result || is_of_followed_event(state)) return;
  follow({board->id, board->name, EventStatus::running, true, board->round});
}

bool EventFollower::is_of_followed_event(const GameState& state) const {
  return entry_ && state.kind.event && state.kind.event->id == entry_->event;
}

void EventFollower::take_entry(const Entry& entry) {
  const bool is_followed = entry_ && entry_->event == entry.event;
  if (is_followed) entry_ = entry;
  std::string text = entry_text(entry);
  const auto begun = entry.fixture ? entry.fixture->game : std::nullopt;
  const bool comes_by_itself =
      is_followed && (game_.is_between_games() || is_of_followed_event(game_.state()));
  if (begun && begun != game_.id() && !comes_by_itself)
    text += " It has begun: type join " + printable(*begun) + ".";
  // A pairing that was told while it waited is not told again when it starts.
  if (!std::exchange(entries_told_[entry.event], text).starts_with(text)) screen_.say(text);
}

// An event that finished or was deleted while the link was down sends no entry.
void EventFollower::take_reconnection() {
  if (entry_) check_ = client_.ask_club_later(request::Event{entry_->event});
}

void EventFollower::go_on() {
  if (!entry_) return;
  if (check_.valid() && check_.wait_for(Millis{0}) == std::future_status::ready) {
    const client::ClubReply reply = check_.get();
    const auto* state = std::get_if<EventState>(&reply);
    if (state != nullptr && state->status == EventStatus::finished)
      take_entry({state->event, state->name, state->status});
    const auto* error = std::get_if<Error>(&reply);
    if (error != nullptr && error->code == ErrorCode::no_such_event) {
      take_entry({.event = entry_->event,
                  .name = entry_->name,
                  .status = EventStatus::finished,
                  .deleted = true});
    }
  }
  if (!game_.is_shown()) return;
  const Entry& entry = *entry_;
  const bool is_finished = entry.status == EventStatus::finished;
  if (!game_.is_between_games()) {
    // Someone who has turned to another game is left at it.
    if (is_finished && !is_of_followed_event(game_.state())) entry_.reset();
  } else if (is_finished) {
    is_done_ = true;
  } else if (entry.fixture && entry.fixture->game && entry.fixture->game != game_.id()) {
    // The next game may follow at once, and take the last one's result off the screen.
    if (screen_.game()) screen_.say("Last game: " + outcome_text(game_.state()));
    screen_.say(fmt::format("The game begins. {}", screen_.game() ? "" : first_words));
    game_.go_on_to(*entry.fixture->game);
  }
}

bool EventFollower::obey(const std::string& word) {
  if (word != "standings" && word != "withdraw") return false;
  if (!entry_) {
    screen_.say("That is for an event: battisi events lists them.");
  } else if (game_.check_online()) {
    word == "standings" ? show_standings() : withdraw();
  }
  return true;
}

void EventFollower::show_standings() {
  const Entry& entry = *entry_;
  const auto page = client_.ask_club<StandingsPage>(request::Standings{entry.event});
  if (!page) return game_.tell_refusal(page.error());
  std::vector<std::string> lines = report::leaders_lines(page->standings);
  if (page->next) lines.push_back("For all: battisi events " + printable(entry.event));
  screen_.show_page(std::move(lines));
  if (game_.is_between_games()) screen_.say(entry_text(entry));
}

void EventFollower::withdraw() {
  const auto entry = client_.ask_club<Entry>(request::LeaveEvent{entry_->event});
  if (!entry) return game_.tell_refusal(entry.error());
  entries_told_[entry->event] = entry_text(*entry);
  screen_.say("You have left " + printable(entry->name) + "." +
              (game_.is_between_games() ? "" : " This game goes on."));
  entry_.reset();
  is_done_ = game_.is_between_games();
}

}  // namespace battisi::terminal
