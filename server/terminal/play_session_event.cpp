// An event, during a session: its pairings are told, and its games come to the screen in turn.
#include <fmt/core.h>

#include <utility>

#include "battisi/engine/text.hpp"
#include "server/report/event_text.hpp"
#include "server/terminal/play_session.hpp"
#include "server/terminal/wording.hpp"

namespace battisi::terminal {

using namespace protocol;

void PlaySession::follow(const Entry& entry) {
  event_ = FollowedEvent{entry};
  if (entry.status != EventStatus::finished) screen_.say(event_help);
}

void PlaySession::follow_event_of(const GameState& state) {
  const std::optional<EventBoard>& board = state.kind.event;
  if (!board || !state.you || state.result || is_of_followed_event(state)) return;
  follow({board->id, board->name, EventStatus::running, true, board->round});
}

bool PlaySession::is_of_followed_event(const GameState& state) const {
  return event_ && state.kind.event && state.kind.event->id == event_->entry.event;
}

void PlaySession::take_entry(const Entry& entry) {
  const bool is_followed = event_ && event_->entry.event == entry.event;
  if (is_followed) event_->entry = entry;
  std::string text = entry_text(entry);
  const auto begun = entry.fixture ? entry.fixture->game : std::nullopt;
  const bool comes_by_itself =
      is_followed && (is_between_games() || is_of_followed_event(game().state));
  if (begun && begun != id_ && !comes_by_itself)
    text += " It has begun: type join " + printable(*begun) + ".";
  // A pairing that was told while it waited is not told again when it starts.
  if (!std::exchange(entries_told_[entry.event], text).starts_with(text)) screen_.say(text);
}

// An event that finished while the link was down sends no entry.
void PlaySession::check_event() {
  if (event_) event_->check = client_.ask_club_later(request::Event{event_->entry.event});
}

void PlaySession::go_on_with_event() {
  if (!event_) return;
  if (event_->check.valid() && event_->check.wait_for(Millis{0}) == std::future_status::ready) {
    const client::ClubReply reply = event_->check.get();
    const auto* state = std::get_if<EventState>(&reply);
    if (state != nullptr && state->status == EventStatus::finished)
      take_entry({state->event, state->name, state->status});
  }
  if (!is_shown()) return;
  const Entry& entry = event_->entry;
  const bool is_finished = entry.status == EventStatus::finished;
  if (!is_between_games()) {
    // Someone who has turned to another game is left at it.
    if (is_finished && !is_of_followed_event(game().state)) event_.reset();
  } else if (is_finished) {
    leaving_ = true;
  } else if (entry.fixture && entry.fixture->game && entry.fixture->game != id_) {
    // The next game may follow at once, and take the last one's result off the screen.
    if (screen_.game()) screen_.say("Last game: " + outcome_text(game().state));
    screen_.say(fmt::format("The game begins. {}", screen_.game() ? "" : first_words));
    id_ = *entry.fixture->game;
    ask(request::Sync{id_});
  }
}

bool PlaySession::obey_about_event(const std::string& word) {
  if (word != "standings" && word != "withdraw") return false;
  if (!event_) {
    screen_.say("That is for an event: battisi events lists them.");
  } else if (!online_) {
    screen_.say(not_connected);
  } else if (word == "standings") {
    show_standings();
  } else {
    withdraw();
  }
  return true;
}

void PlaySession::show_standings() {
  const Entry& entry = event_->entry;
  const auto page = client_.ask_club<StandingsPage>(request::Standings{entry.event});
  if (!page) return take_reply(page.error());
  std::vector<std::string> lines = report::leaders_lines(page->standings);
  if (page->next) lines.push_back("For all: battisi events " + printable(entry.event));
  screen_.show_page(std::move(lines));
  if (is_between_games()) screen_.say(entry_text(entry));
}

void PlaySession::withdraw() {
  const auto entry = client_.ask_club<Entry>(request::LeaveEvent{event_->entry.event});
  if (!entry) return take_reply(entry.error());
  entries_told_[entry->event] = entry_text(*entry);
  screen_.say("You have left " + printable(entry->name) + "." +
              (is_between_games() ? "" : " This game goes on."));
  event_.reset();
  leaving_ = is_between_games();
  if (leaving_) draw();
}

PlaySession::Parting PlaySession::leave_event() {
  const Entry& entry = event_->entry;
  if (entry.status == EventStatus::finished) return {.finished_event = entry.event};
  if (!is_between_games() || !entry.entered) return {leave()};
  return {
      fmt::format("You are still entered. Run battisi play --event {} to be there for your games.",
                  printable(entry.event))};
}

}  // namespace battisi::terminal
