#include "server/club/director.hpp"

#include <fmt/core.h>

#include "server/scoring/progress.hpp"

namespace battisi::club {
namespace {

std::optional<Error> check_may_pair(const EventRecord& event) {
  if (const PairingRecord* open = scoring::first_open_game(event)) {
    return refusal(cause::board_open, fmt::format("board {} of round {} has no result yet",
                                                  open->place.board, open->place.round));
  }
  const bool pairs_leavers = event.round() > 0 && event.header.format != EventFormat::swiss;
  if (pairs_leavers || std::ranges::count_if(event.entrants, &EntrantRecord::is_present) >= 2)
    return std::nullopt;
  return refusal(cause::too_few_entrants, "a round needs two entrants");
}

}  // namespace

Director::Director(Parts& referee, Errands& errands, LiveEvents& events, EventViews& views,
                   Ratings& ratings)
    : referee_(referee),
      errands_(errands),
      events_(events),
      views_(views),
      ratings_(ratings),
      end_of_waiting_(referee.context.now + longest_wait) {}

// Seeing what is due

bool Director::settle() {
  const bool is_overdue = deadline_ && *deadline_ <= referee_.context.now;
  if (!events_.take_dirty() && !is_overdue) return false;
  if (is_overdue) deadline_.reset();
  for (const auto& [id, event] : std::map{events_.unfinished()}) {
    const bool is_dirty = std::exchange(event->is_dirty, false);
    if (is_dirty) views_.tell(*event);
    if (is_dirty || is_overdue) look_at(event);
  }
  return true;
}

void Director::player_came_or_went(PlayerId player) {
  for (const auto& [id, event] : events_.unfinished()) {
    event->awaited.erase(player_id_text(player));
    event->told.erase(player);
  }
}

std::optional<Instant> Director::end_of_restart_pause(EventId event) const {
  const auto found = events_.unfinished().find(event);
  const bool is_attended =
      found != events_.unfinished().end() && !found->second->record.header.auto_break;
  return is_attended ? std::nullopt : std::optional{end_of_waiting_};
}

void Director::look_again_at(Instant time) { deadline_ = std::min(time, deadline_.value_or(time)); }

void Director::look_at(const EventPointer& event) {
  if (event->is_finished()) return events_.retire(event);
  if (with_errand_.contains(event->id())) return;
  if (failed_until_ > referee_.context.now) return look_again_at(failed_until_);
  if (scoring::due_change(event->record).is_empty() && games_to_start(*event).empty() &&
      !is_round_due(*event))
    return;
  with_errand_.insert(event->id());
  errands_.add_own([this, event] {
    work_on(event, [this, event](bool is_saved) {
      if (!is_saved) failed_until_ = referee_.context.now + retry_interval;
      with_errand_.erase(event->id());
      look_again_at(referee_.context.now);
      errands_.end();
    });
  });
}

bool Director::is_round_due(const LiveEvent& event) {
  const EventHeader& header = event.record.header;
  if (!header.auto_break || header.paused || header.finished || event.record.round() == 0 ||
      scoring::first_open_game(event.record) != nullptr)
    return false;
  const Instant due = event.break_began + *header.auto_break;
  if (due > referee_.context.now) look_again_at(due);
  return due <= referee_.context.now;
}

bool Director::may_start(const LiveEvent& event, const Board& board) {
  const PairingRecord& game = *board.next_game();
  if (event.released.contains({board.round(), board.number()})) return true;
  if (views_.is_ready(event, game, Side::red) && views_.is_ready(event, game, Side::blue))
    return true;
  // A restart came between two games of the board.
  const bool was_under_way = &game != &board.games.front() && (&game - 1)->game;
  if (was_under_way && views_.is_connected(game.red) && views_.is_connected(*game.blue))
    return true;
  if (!event.record.header.auto_break) return false;
  Instant due = event.break_began + *event.record.header.auto_break;
  if (event.awaited.contains(game.red) || event.awaited.contains(*game.blue))
    due = std::max(due, end_of_waiting_);
  if (due > referee_.context.now) look_again_at(due);
  return due <= referee_.context.now;
}

// A board that is under way goes on before another begins.
std::vector<const PairingRecord*> Director::games_to_start(const LiveEvent& event) {
  const EventHeader& header = event.record.header;
  if (header.paused || header.finished) return {};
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

void Director::work_on(const EventPointer& event, const Then& then) {
  const auto save = [this, event, then](const Expected<EventChange, Error>& round) {
    if (!round && round.error().code == ErrorCode::storage_unavailable) return then(false);
    EventChange change{event->id(), event->record.header};
    change.header->finished = true;  // Unless there is a round to play.
    referee_.jobs.save("a round", {round ? *round : change},
                       [then](SaveOutcome outcome) { then(outcome == SaveOutcome::committed); });
  };
  start_boards(event, [this, event, then, save](bool is_saved) {
    if (!is_saved || !is_round_due(*event)) return then(is_saved);
    pair_round(event, save);
  });
}

void Director::catch_up(const EventPointer& event, Then then) {
  EventChange change = scoring::due_change(event->record);
  if (change.is_empty()) return then(true);
  referee_.jobs.save("what follows in an event", {std::move(change)},
                     [this, event, then = std::move(then)](SaveOutcome outcome) {
                       if (outcome != SaveOutcome::committed) return then(false);
                       catch_up(event, then);
                     });
}

void Director::catch_up_all(std::function<void()> then) {
  for (const auto& [id, event] : events_.unfinished()) {
    if (scoring::due_change(event->record).is_empty()) continue;
    return catch_up(event, [this, then = std::move(then)](bool is_saved) {
      if (!is_saved) return then();
      catch_up_all(then);
    });
  }
  then();
}

GameDescription Director::describe(const EventRecord& event, const PairingRecord& game) const {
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

// A game and its place in the event are one commit, so none is lost or doubled.
void Director::start_boards(const EventPointer& event, Then then) {
  catch_up(event, [this, event, then = std::move(then)](bool is_saved) {
    if (!is_saved) return then(false);
    EventChange change{event->id()};
    std::vector<GameRecord> games;
    for (const PairingRecord* game : games_to_start(*event)) {
      games.push_back(referee_.new_games.make_record(describe(event->record, *game)));
      change.pairings.push_back(*game);
      change.pairings.back().game = games.back().id;
    }
    if (games.empty()) return then(true);
    const bool may_have_more = games.size() == games_at_once;
    referee_.changes.create_all(std::move(games), {std::move(change)},
                                [this, event, then, may_have_more](SaveOutcome outcome) {
                                  if (outcome != SaveOutcome::committed) return then(false);
                                  if (!may_have_more) return then(true);
                                  start_boards(event, then);
                                });
  });
}

// By rating, and then in the order of entering.
EventChange Director::seeding_of(const EventRecord& event) const {
  const protocol::ServerInfo& server = referee_.context.settings.server;
  const auto rating_of = [&](const EntrantId& id) {
    if (const auto* player = ratings_.find(parse_player_id(id).value_or(0)))
      return player->rating.value;
    const auto level = static_cast<std::size_t>(
        std::ranges::find(server.levels, level_of(id).value_or("")) - server.levels.begin());
    return level < server.level_ratings.size() ? server.level_ratings[level]
                                               : scoring::Rating{}.value;
  };
  std::multimap<double, const EntrantRecord*, std::greater<>> order;
  for (const EntrantRecord& entrant : event.entrants)
    order.emplace(rating_of(entrant.id), &entrant);
  EventChange change{event.header.id, event.header};
  for (const auto& [rating, entrant] : order) {
    change.entrants.push_back(*entrant);
    change.entrants.back().seed = static_cast<int>(change.entrants.size());
  }
  if (event.header.format == EventFormat::swiss && !event.header.rounds)
    change.header->rounds =
        scoring::usual_swiss_rounds(static_cast<int>(order.size()), event.header.games);
  return change;
}

// No game is in play, and all other changes are errands, so the event stands still meanwhile.
void Director::pair_round(const EventPointer& event, WithRound then) {
  if (auto error = check_may_pair(event->record)) return then(*std::move(error));
  const auto pair = [this, event, then = std::move(then)](bool may_seed) {
    if (!may_seed) return then(storage_unavailable());
    const auto change = std::make_shared<EventChange>(
        event->record.round() == 0 ? seeding_of(event->record) : EventChange{event->id()});
    referee_.computations.run(
        [change, record = event->record]() mutable {
          change->apply_to(record);
          change->pairings = scoring::next_round(record);
        },
        [change, then] {
          if (!change->pairings.empty()) return then(*change);
          then(refusal(cause::no_pairing_left,
                       "no pairing is left in which nobody meets twice, so end the event"));
        });
  };
  if (event->record.round() > 0) return pair(true);
  ratings_.when_up_to_date(pair);
}

}  // namespace battisi::club
