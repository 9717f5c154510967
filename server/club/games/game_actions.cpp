#include "server/club/games/game_actions.hpp"

#include <fmt/core.h>

#include "battisi/engine/text.hpp"
#include "server/club/events/revival.hpp"
#include "server/club/games/pairing.hpp"
#include "server/club/games/rulings.hpp"
#include "server/referee/games/game_requests.hpp"

namespace battisi::club {

using namespace records;
using namespace referee;

namespace {

constexpr Millis time_to_fold_ledger = std::chrono::seconds{10};

// It may leave memory at the next wait.
Task<LiveGame*> find_game(const GameActions& actions, const Asker& asker,
                          const std::string& typed) {
  const auto id = parse_game_id(trimmed(typed));
  if (!id) refuse(not_a_game_id(typed));
  if (LiveGame* game = actions.edits.games.find(*id)) co_return game;
  const GameQuery query{*id};
  FoundGame found = co_await asker.load("a game", query);
  if (const GameRecord* dropped = actions.recent.find_dropped(*id)) found.record = *dropped;
  if (!found.record) refuse(unknown_game(*id));
  LiveGame* game = actions.edits.changes.adopt(*std::move(found.record));
  if (game == nullptr) refuse(failed_inside());
  co_return game;
}

Task<LiveGame*> find_still_game(const GameActions& actions, const Asker& asker,
                                const std::string& typed) {
  LiveGame* game = co_await find_game(actions, asker, typed);
  const GameId id = game->id();
  std::vector<LiveGame*> still{game};
  still = co_await actions.edits.until_still(still);
  if (still.empty()) refuse(unknown_game(id));
  co_return game;
}

// It ends the errand, and is done once the ratings and the event's pairings are up to date.
Task<Done> save_revision(const GameActions& actions, Errand& errand, LiveGame& game,
                         GameRecord record) {
  errand.entry.game = record.id;
  const auto player_at = [&](Side side) -> std::optional<NamedPlayer> {
    if (const auto id = record.player_at(side)) return NamedPlayer{*id, record.seats[side]->name};
    return std::nullopt;
  };
  errand.entry.player = player_at(Side::red);
  errand.entry.other = player_at(Side::blue);
  std::vector<Write> also{errand.entry};
  const bool is_correction = game.match().record().result.has_value();
  if (is_correction) {
    actions.recent.game_ending(record, also);  // So that a player who is away is shown it.
    actions.results.add_writes(record, Results::Kind::correction, also);
    if (record.rated) game.keep_until(actions.context.now + time_to_fold_ledger);
  }
  const std::vector<Revision> revision{{&game, record}};
  co_await actions.edits.save(revision, also);
  if (is_correction) actions.edits.audience.tell_lobby(game.match());
  if (record.event_id) co_await succeeds(actions.runner.catch_up_all(errand));
  errand.end();

  if (is_correction && record.rated) {
    co_await succeeds(actions.ratings.until_up_to_date());
    // Only now is it known what the game changed.
    if (const LiveGame* kept = actions.edits.games.find(record.id))
      actions.edits.audience.broadcast(kept->match());
  }
  co_return report_on_game(actions.sessions, errand.entry, record);
}

}  // namespace

Answer<admin::SetResult> GameActions::serve(const Asker& asker, const admin::SetResult& set) const {
  const LiveGame* game = co_await find_game(*this, asker, set.game);
  const GameId id = game->id();
  EventPointer event;
  if (const auto event_id = game->match().record().event_id)
    event = co_await events.find(asker, *event_id);
  Errand errand = co_await errands.begin(asker);
  errand.entry.detail = name_of(set.result);
  if (event) {
    co_await runner.catch_up(errand, *event);
    errand.entry.event = event->id();
    if (const PairingRecord* pairing = event->record.find_game(id)) {
      check_may_score(event->record, *pairing);
      co_await revive_for_correction(events, asker, errand, event->record, *pairing);
    }
  }
  co_return co_await set_result(asker, errand, id, set.result);
}

Task<Done> GameActions::set_result(const Asker& asker, Errand& errand, const std::string& game_id,
                                   protocol::Verdict verdict) const {
  LiveGame* game = co_await find_still_game(*this, asker, game_id);
  const GameRecord ruled = with_result(game->match(), verdict, errand.entry.by, context.now);
  co_return co_await save_revision(*this, errand, *game, ruled);
}

Answer<admin::Pause> GameActions::serve(const Asker& asker, const admin::Pause& pause) const {
  Errand errand = co_await errands.begin(asker);
  LiveGame* game = co_await find_still_game(*this, asker, pause.game);
  co_return co_await save_revision(*this, errand, *game, with_pause(game->match(), context.now));
}

Answer<admin::Resume> GameActions::serve(const Asker& asker, const admin::Resume& resume) const {
  Errand errand = co_await errands.begin(asker);
  LiveGame* game = co_await find_still_game(*this, asker, resume.game);
  co_return co_await save_revision(*this, errand, *game, without_pause(game->match()));
}

Answer<admin::Time> GameActions::serve(const Asker& asker, const admin::Time& time) const {
  Errand errand = co_await errands.begin(asker);
  errand.entry.detail = fmt::format("{} {:+}", name_of(time.side), time.seconds);
  LiveGame* game = co_await find_still_game(*this, asker, time.game);
  const GameRecord changed =
      with_added_time(game->match(), time.side, std::chrono::seconds{time.seconds}, context.now);
  co_return co_await save_revision(*this, errand, *game, changed);
}

}  // namespace battisi::club
