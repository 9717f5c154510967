#include "server/club/events/event_runner.hpp"

#include "server/scoring/progress.hpp"

namespace battisi::club {

using namespace records;
using namespace referee;

using scoring::Board;

namespace {

GameDescription describe(const EventRecord& event, const PairingRecord& game) {
  const EventHeader& header = event.header;
  GameDescription description{
      .rules = scoring::rules_of(event, game),
      .start = scoring::opening_of(event, game),
      .clock = header.clock,
      .pace = Millis{},
      .strict = true,
      .no_show = header.no_show,
      .turn_limit = header.turn_limit,
      .rated = header.rated,
      .event = {{header.id, header.name, game.place.round, game.place.board}}};
  for (const Side side : both_sides) {
    const EntrantRecord& entrant = *event.find_entrant(game.at(side));
    if (const auto level = level_of(entrant.id)) {
      description.seats[side] = GuruSeat{*level};
      description.nodes[side] = entrant.nodes;
      description.rated = false;
    } else {
      description.seats[side] =
          PersonSeat{*parse_player_id(entrant.id), entrant.name, entrant.is_bot};
      if (!entrant.is_bot) description.pace = protocol::default_pace;
    }
  }
  return description;
}

}  // namespace

// Seeing what is due

bool EventRunner::settle() {
  if (!uses_.events.take_dirty()) return false;
  if (!std::exchange(has_started_, true)) set_ends_of_restart_pauses();
  for (const EventPointer& event : uses_.events.in_memory()) {
    if (std::exchange(event->is_dirty, false)) look_at(event);
  }
  return true;
}

// Those of an event that has an organiser wait for both players, or for them.
void EventRunner::set_ends_of_restart_pauses() const {
  for (LiveGame* game : uses_.edits.games.all()) {
    const auto id = game->match().record().event_id;
    if (!id) continue;
    const auto event = uses_.events.unfinished().find(*id);
    if (event != uses_.events.unfinished().end() && !event->second->record.header.auto_break)
      continue;
    game->match().set_end_of_restart_pause(end_of_waiting_);
    uses_.edits.games.mark_dirty(*game);
  }
}

void EventRunner::player_came_or_went(PlayerId player) const {
  for (const auto& [id, event] : uses_.events.unfinished()) {
    event->awaited.erase(player_id_text(player));
    event->told.erase(player);
  }
  uses_.events.touch_events_of(player);
}

void EventRunner::look_at(const EventPointer& event) {
  const bool has_news = std::exchange(event->told_edition, event->edition) != event->edition;
  if (has_news) uses_.views.tell_followers(*event);
  if (!uses_.events.unfinished().contains(event->id())) return;
  if (has_news) uses_.views.tell_entrants(*event);
  if (event->is_finished()) return uses_.events.retire(event);
  if (working_on_.contains(event->id())) return;
  if (!scoring::due_change(event->record).is_empty() || !games_to_start(*event).empty() ||
      is_round_due(*event))
    uses_.tasks.keep(work_on(event));
}

// If it has not, the event is looked at again then.
bool EventRunner::has_come(Instant time, const LiveEvent& event) {
  if (time <= uses_.context.now) return true;
  if (!alarms_.emplace(time, event.id()).second) return false;
  uses_.alarms.set(time, [this, time, id = event.id()] {
    alarms_.erase({time, id});
    uses_.events.look_again_at(id);
  });
  return false;
}

bool EventRunner::is_round_due(const LiveEvent& event) {
  const EventHeader& header = event.record.header;
  if (!header.auto_break || header.paused || header.finished || event.record.round() == 0 ||
      scoring::first_open_game(event.record) != nullptr)
    return false;
  return has_come(event.break_began + *header.auto_break, event);
}

bool EventRunner::may_start(const LiveEvent& event, const Board& board) {
  const PairingRecord& game = *board.next_game();
  if (!uses_.views.busy_sides(event, game).empty()) return false;
  if (event.released.contains({board.round(), board.number()})) return true;
  if (uses_.views.is_ready(event, game, Side::red) && uses_.views.is_ready(event, game, Side::blue))
    return true;
  // A restart came between two games of the board.
  const bool was_under_way = &game != &board.games.front() && (&game - 1)->game;
  if (was_under_way && uses_.views.is_connected(game.red) && uses_.views.is_connected(*game.blue))
    return true;
  if (!event.record.header.auto_break) return false;
  Instant due = event.break_began + *event.record.header.auto_break;
  if (event.awaited.contains(game.red) || event.awaited.contains(*game.blue))
    due = std::max(due, end_of_waiting_);
  return has_come(due, event);
}

// A board that is under way goes on before another begins.
std::vector<const PairingRecord*> EventRunner::games_to_start(const LiveEvent& event) {
  const EventHeader& header = event.record.header;
  if (header.paused || header.finished || header.real_boards) return {};
  std::vector<const PairingRecord*> games;
  std::vector<const PairingRecord*> first_games;
  std::set<std::string_view> busy;
  int room = header.boards.value_or(protocol::max_entrants);
  for (const Board& board : scoring::latest_boards(event.record)) {
    const PairingRecord* game = board.next_game();
    if (game == nullptr) continue;
    const bool is_free = !busy.contains(game->red) && !busy.contains(*game->blue);
    busy.insert({game->red, *game->blue});
    if (game->is_in_play()) {
      --room;
    } else if (is_free && may_start(event, board)) {
      (game->place.number > 1 ? games : first_games).push_back(game);
    }
  }
  games.insert(games.end(), first_games.begin(), first_games.end());
  games.resize(
      std::min({games.size(), games_at_once, static_cast<std::size_t>(std::max(room, 0))}));
  return games;
}

// Doing it

Task<> EventRunner::work_on(EventPointer event) {
  working_on_.insert(event->id());
  bool is_saved = false;
  try {
    is_saved = co_await succeeds(do_what_is_due(*event));
  } catch (const std::exception& failure) {
    uses_.tasks.log_failure(failure);
  }
  if (!is_saved) {
    const Later<> rested;
    uses_.alarms.set(uses_.context.now + retry_interval, rested);
    co_await rested;
  }
  working_on_.erase(event->id());
  uses_.events.look_again_at(event->id());
}

Task<> EventRunner::do_what_is_due(const LiveEvent& event) {
  Rounds::Draft draft;
  const bool was_round_due = is_round_due(event);
  if (was_round_due) draft = co_await uses_.rounds.draft(event);
  const Errand errand = co_await uses_.errands.begin_own("an event");
  co_await start_boards(errand, event);
  if (!was_round_due || !is_round_due(event)) co_return;
  const EventChanged round = co_await uses_.rounds.settle(event, std::move(draft));
  const EventChange change = round ? *round : scoring::ending_of(event.record);
  co_await errand.save(change);
}

Task<Errand> EventRunner::begin_errand(const Asker& asker, const LiveEvent& event) const {
  Errand errand = co_await uses_.errands.begin(asker);
  if (event.is_deleted) refuse(unknown_event(event_id_text(event.id())));
  errand.entry.event = event.id();
  co_await catch_up(errand, event);
  co_return errand;
}

Task<> EventRunner::catch_up(const Errand& errand, const LiveEvent& event) {
  while (true) {
    const EventChange change = scoring::due_change(event.record);
    if (change.is_empty()) co_return;
    co_await errand.save(change);
  }
}

Task<> EventRunner::catch_up_all(const Errand& errand) const {
  const std::map<EventId, EventPointer> events = uses_.events.unfinished();
  for (const auto& each : events) co_await catch_up(errand, *each.second);
}

// A game and its place in the event are one commit, so none is lost or doubled.
Task<> EventRunner::start_boards(const Errand& errand, const LiveEvent& event) {
  for (std::size_t started = games_at_once; started == games_at_once;) {
    co_await catch_up(errand, event);
    EventChange change{event.id()};
    std::vector<GameRecord> games;
    for (const PairingRecord* game : games_to_start(event)) {
      games.push_back(uses_.new_games.make_record(describe(event.record, *game)));
      change.pairings.push_back(*game);
      change.pairings.back().game = games.back().id;
    }
    started = games.size();
    if (started > 0) co_await uses_.edits.create(std::move(games), change);
  }
}

}  // namespace battisi::club
