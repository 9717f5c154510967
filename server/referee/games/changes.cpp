#include "server/referee/games/changes.hpp"

#include <cassert>
#include <stdexcept>

#include "server/referee/match/transitions.hpp"

namespace battisi::referee {

// Coming into memory

LiveGame* Changes::adopt(GameRecord record) {
  if (LiveGame* game = games_.find(record.id)) return game;
  try {
    LiveGame& game = games_.add(Match{record, context_.now}, LiveGame::Phase::idle);
    presence_.look_at_seats(game.match());
    return &game;
  } catch (const std::runtime_error& damage) {
    context_.emit(Note{Severity::error, "game is damaged", record.id, {}, damage.what()});
    if (!record.result || record.status != Status::finished) end_damaged(std::move(record));
    return nullptr;
  }
}

// It cannot be a Match, so it ends as a record alone. Both its players may load it before that.
void Changes::end_damaged(GameRecord record) {
  if (!damaged_in_flight_.insert(record.id).second) return;
  const Ending result = std::exchange(record.result, {}).value_or(Result{{}, Reason::aborted});
  record = finished(std::move(record), result);
  std::vector<Write> writes;
  prepare_ending(record, writes);
  writes.emplace_back(record);
  jobs_.save("the end of a damaged game", std::move(writes), [this, record](SaveOutcome outcome) {
    damaged_in_flight_.erase(record.id);
    if (outcome == SaveOutcome::committed) report_ending(record);
  });
}

// The kinds of change

void Changes::create(GameRecord record, SaveExtras extras) {
  assert(!record.result && record.actions.empty());
  LiveGame& game = games_.add(Match{record, context_.now}, LiveGame::Phase::creating);
  std::vector<Write> writes = std::exchange(extras.also, {});
  writes.emplace_back(std::move(record));
  jobs_.save("a new game", std::move(writes),
             [this, &game, extras = std::move(extras)](SaveOutcome outcome) {
               conclude(game, outcome, extras.sender);
               if (extras.after) extras.after(outcome);
             });
}

void Changes::create_all(std::vector<GameRecord> records, std::vector<Write> also,
                         StoreJobs::AfterSave after) {
  std::vector<Match> matches;  // First, since a record from a damaged event may throw.
  for (GameRecord& record : records) {
    matches.emplace_back(record, context_.now);
    also.emplace_back(std::move(record));
  }
  std::vector<LiveGame*> games;
  games.reserve(matches.size());
  for (Match& match : matches)
    games.push_back(&games_.add(std::move(match), LiveGame::Phase::creating));
  jobs_.save("new games", std::move(also),
             [this, games, after = std::move(after)](SaveOutcome outcome) {
               for (LiveGame* game : games) conclude(*game, outcome, std::nullopt);
               after(outcome);
             });
}

void Changes::create_rematch(LiveGame& old, GameRecord next, SaveExtras extras) {
  GameRecord linked = old.match().record();
  assert(linked.result && !linked.rematch && "a finished game has one rematch");
  linked.rematch = next.id;
  LiveGame& game = games_.add(Match{next, context_.now}, LiveGame::Phase::creating);
  extras.also.emplace_back(std::move(next));
  extras.after = [this, &game, after = std::move(extras.after)](SaveOutcome outcome) {
    conclude(game, outcome, std::nullopt);
    if (after) after(outcome);
  };
  revise(old, std::move(linked), std::move(extras));
}

void Changes::play(LiveGame& game, NewActions played, Sender sender,
                   std::function<void()> applied) {
  assert(played.game == game.id() && played.first_seq == game.match().record().seq);
  begin_save(game);
  auto apply = [this, &game, sender, actions = played.actions,
                applied = std::move(applied)](SaveOutcome outcome) {
    if (!end_save(game, outcome, sender)) return;
    game.match().append(actions, context_.now);
    actions_played_ += actions.size();
    audience_.answer_and_broadcast(game.match(), session_of(sender));
    if (applied) applied();
  };
  std::vector<Write> writes;
  writes.emplace_back(std::move(played));
  jobs_.save("a move", std::move(writes), std::move(apply));
}

void Changes::revise(LiveGame& game, GameRecord record, SaveExtras extras) {
  begin_save(game);
  std::vector<Write> writes = std::exchange(extras.also, {});
  propose(game, std::move(record), writes);
  jobs_.save("a game", std::move(writes),
             [this, &game, extras = std::move(extras)](SaveOutcome outcome) {
               conclude(game, outcome, extras.sender);
               if (extras.after) extras.after(outcome);
             });
}

void Changes::hold(LiveGame& game) {
  game.hold();
  stop_time(game);
}

void Changes::revise_all(std::vector<Revision> revisions, std::vector<Write> also,
                         StoreJobs::AfterSave after) {
  std::vector<LiveGame*> games;
  for (auto& [game, record] : revisions) {
    begin_save(*game);
    propose(*game, std::move(record), also);
    games.push_back(game);
  }
  jobs_.save("an organiser's change", std::move(also),
             [this, games, after = std::move(after)](SaveOutcome outcome) {
               // Whatever was damaged need not be any one game's, so they go on as they were.
               const bool is_rejected = outcome == SaveOutcome::rejected;
               for (LiveGame* game : games)
                 conclude(*game, is_rejected ? SaveOutcome::disk_failed : outcome, std::nullopt);
               after(outcome);
             });
}

void Changes::count_hint(LiveGame& game, ConnectionId sender, Reply reply) {
  GameRecord record = game.match().revision(context_.now);
  ++record.hints;
  begin_save(game);
  std::vector<Write> writes;
  propose(game, std::move(record), writes);
  jobs_.save("a hint", std::move(writes),
             [this, &game, sender, reply = std::move(reply)](SaveOutcome outcome) {
               const auto counted = game.take_proposal();
               if (!end_save(game, outcome, sender)) return;
               game.match().replace(std::move(*counted), context_.now);
               if (Session* session = session_of(sender)) reply(*session);
             });
}

void Changes::break_off(LiveGame& game, std::string_view why) {
  context_.emit(Note{Severity::error, "game failed", game.id(), {}, std::string{why}});
  if (game.is_busy() || game.match().status() == Status::finished) return;
  revise(game, aborted(game.match().revision(context_.now)));
}

// What they share

void Changes::begin_save(LiveGame& game) {
  game.begin_save();
  stop_time(game);
}

void Changes::stop_time(LiveGame& game) {
  game.match().run_clock(false, context_.now);  // Nobody pays for a slow disk.
  games_.schedule(game, std::nullopt);
}

// True if the change is to be applied. If not, the sender has been refused.
bool Changes::end_save(LiveGame& game, SaveOutcome outcome, Sender sender) {
  game.end_save(outcome);
  games_.mark_dirty(game);
  if (outcome == SaveOutcome::committed) return true;
  Error error = storage_unavailable();
  if (game.is_stored()) error.game = game.id();
  if (Session* session = session_of(sender)) sessions_.refuse(*session, std::move(error));
  return false;
}

void Changes::propose(LiveGame& game, GameRecord record, std::vector<Write>& writes) {
  if (record.result && !game.match().record().result) prepare_ending(record, writes);
  writes.emplace_back(record);
  game.set_proposal(std::move(record));
}

// Ends the save of a whole record. A new game has its record already.
void Changes::conclude(LiveGame& game, SaveOutcome outcome, Sender sender) {
  Match& match = game.match();
  const auto revised = game.take_proposal();
  const auto challenged = match.record().kept_for;
  const auto before = game.is_stored() ? std::optional{match.status()} : std::nullopt;
  if (!end_save(game, outcome, sender)) return;

  if (revised) {
    const std::size_t ply = match.record().actions.size();
    actions_played_ += std::max(ply, revised->actions.size()) - ply;
    games_.replace(game, std::move(*revised), context_.now);
  } else {
    match.begin_turn(context_.now);
  }
  presence_.look_at_seats(match);
  // Someone who was away while the game stood still has a whole window from now.
  if (before != Status::playing && match.status() == Status::playing)
    presence_.restart_windows(match);

  audience_.answer_and_broadcast(match, session_of(sender));
  if (before == match.status()) return;
  audience_.announce(match, before);
  if (challenged && before == Status::waiting)
    sessions_.push_to_player(challenged->id, protocol::ChallengeClosed{match.id()});
  if (match.status() == Status::finished) report_ending(match.record());
}

void Changes::prepare_ending(GameRecord& record, std::vector<Write>& writes) {
  record.finished = context_.world.wall_time();
  for (GameObserver* observer : observers_) observer->game_ending(record, writes);
}

void Changes::report_ending(const GameRecord& record) {
  ++games_finished_;
  for (GameObserver* observer : observers_) observer->game_ended(record);
}

}  // namespace battisi::referee
