#include "server/club/events/board_results.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "server/club/events/event_boards.hpp"
#include "server/club/events/revival.hpp"
#include "server/club/games/rulings.hpp"

namespace battisi::club {

using namespace records;
using namespace referee;

namespace {

const PairingRecord& numbered_game(const scoring::Board& board, int number) {
  for (const PairingRecord& game : board.games) {
    if (game.place.number == number) return game;
  }
  refuse(refusal(cause::no_such_board,
                 fmt::format("board {} has no game {}", board.number(), number)));
}

std::optional<NamedPlayer> named_entrant(const EventRecord& event, const EntrantId& id) {
  const auto player = parse_player_id(id);
  return player ? std::optional{NamedPlayer{*player, event.find_entrant(id)->name}} : std::nullopt;
}

AuditEntry about_pairing(AuditEntry entry, const EventRecord& event, const PairingRecord& game) {
  entry.detail = fmt::format("{}.{}.{}", game.place.round, game.place.board, game.place.number);
  entry.player = named_entrant(event, game.red);
  entry.other = named_entrant(event, *game.blue);
  return entry;
}

// What the ledger needs when a game goes from `before` to `after`. One without a game on this
// server has an entry just while it counts as played.
void add_rating(Ratings& ratings, const EventHeader& event, const PairingRecord& before,
                const PairingRecord& after, std::vector<Write>& writes) {
  using Kind = RatedResult::Kind;
  const auto red = parse_player_id(before.red);
  const auto blue = parse_player_id(*before.blue);
  if (!event.rated || !red || !blue) return;
  Kind kind = before.was_played() ? Kind::correction : Kind::first;
  if (before.game) kind = Kind::correction_if_present;
  if (!after.was_played() && !before.was_played()) return;
  if (!after.was_played()) kind = Kind::withdrawal;
  writes.emplace_back(
      ratings.entry_for(before.game.value_or(real_board_subject(event.id, before.place)),
                        {*red, *blue}, after.outcome.value_or(Outcome{}).score, kind));
}

// It ends the errand, and is done once the ratings are up to date and the two have been told.
Task<Done> save_result(const BoardResults& results, Errand& errand, const LiveEvent& event,
                       const std::vector<Write>& writes) {
  co_await errand.save(writes);
  co_await succeeds(EventRunner::catch_up(errand, event));
  errand.end();

  co_await succeeds(results.ratings.until_up_to_date());
  const Done done = done_to_event(errand);
  for (const auto& player : {errand.entry.player, errand.entry.other}) {
    if (!player) continue;
    results.sessions.push_to_player(
        player->id, protocol::Notice{.action = errand.entry.action, .event = done.event});
    results.directory.tell_followers(player->id);
  }
  co_return done;
}

// Giving one

PairingRecord game_to_score(const EventRecord& event, const admin::ScoreBoard& asked) {
  const scoring::Board board = find_board(event, asked.round.value_or(event.round()), asked.board);
  const PairingRecord* game = board.next_game() ? board.next_game() : &board.games.back();
  if (asked.number) game = &numbered_game(board, *asked.number);
  refuse_if(check_none_in_play({game, 1}));
  check_may_score(event, *game);
  if (!asked.forfeit.value_or(false)) return *game;
  if (asked.result == protocol::Verdict::draw)
    refuse(refusal(cause::bad_field, "a forfeit is no draw", {.field = "forfeit"}));
  if (game->game) {
    refuse(about_game(*game->game, refusal(cause::was_played,
                                           "its game began on the server, so it is no forfeit")));
  }
  return *game;
}

Outcome given_outcome(const PairingRecord& game, const admin::ScoreBoard& asked,
                      const std::optional<NamedPlayer>& by) {
  Outcome outcome{.score = score_of(Ending{asked.result}),
                  .beads = game.outcome ? game.outcome->beads : 0,
                  .own_ruling = by && game.seats(player_id_text(by->id)),
                  .ruled_by = by ? std::optional{by->id} : std::nullopt};
  if (asked.forfeit.value_or(false)) outcome.unplayed = Unplayed::no_show;
  return outcome;
}

// Taking one back

// The last first.
std::vector<PairingRecord> games_to_reopen(const EventRecord& event,
                                           const admin::ReopenBoard& asked) {
  const scoring::Board board = find_board(event, asked.round.value_or(event.round()), asked.board);
  refuse_if(check_none_in_play(board.games));
  std::vector<PairingRecord> games{board.games.rbegin(), board.games.rend()};
  if (asked.number) games = {numbered_game(board, *asked.number)};
  std::erase_if(games, [](const PairingRecord& each) { return !each.outcome; });
  if (games.empty())
    refuse(refusal(cause::no_result, fmt::format("board {} has no such result", asked.board)));
  games.erase(std::max(std::ranges::find_if_not(games, scoring::is_forfeit), games.begin() + 1),
              games.end());

  const PairingRecord& last = games.front();
  if (board.round() < scoring::latest_boards(event).front().round())
    refuse(refusal(cause::round_over, "a later round has been paired, so correct the result"));
  if (last.game && last.was_played() && last.outcome->score != Score{}) {
    refuse(about_game(*last.game, refusal(cause::was_played,
                                          "its game was played; correct its result, or abort it")));
  }
  check_may_score(event, last);
  return games;
}

// On screens the game would be forfeited again at once. Being withdrawn followed from the result.
void bring_back(const EventRecord& event, const EntrantId& id, AuditEntry entry,
                EventChange& change, std::vector<Write>& writes) {
  EntrantRecord entrant = *event.find_entrant(id);
  const bool was_withdrawn = entrant.membership == Membership::withdrawn;
  if (entrant.is_present() || (event.header.real_boards && !was_withdrawn)) return;
  // Someone who is absent after all is withdrawn again.
  if (!was_withdrawn) entrant.entered_in = event.round();
  entrant.membership = Membership::present;
  change.entrants.push_back(std::move(entrant));
  entry.action = "event_enter";
  entry.player = named_entrant(event, id);
  if (!entry.player) entry.detail = id;
  writes.emplace_back(std::move(entry));
}

}  // namespace

Answer<admin::ScoreBoard> BoardResults::serve(const Asker& asker,
                                              const admin::ScoreBoard& score) const {
  const EventPointer event = co_await events.find(asker, score.event);
  Errand errand = co_await runner.begin_errand(asker, *event);
  const PairingRecord game = game_to_score(event->record, score);
  co_await revive_for_correction(events, asker, errand, event->record, game);
  errand.entry = about_pairing(errand.entry, event->record, game);
  *errand.entry.detail +=
      fmt::format(" {}{}", score.forfeit.value_or(false) ? "forfeit " : "", name_of(score.result));
  if (game.game) {
    const GameQuery query{*game.game};
    const FoundGame found = co_await asker.load("a board's game", query);
    if (found.record) co_return co_await games.set_result(asker, errand, query.game, score.result);
  }
  // It never began, or it is no longer in the archive.
  PairingRecord scored = game;
  scored.outcome = given_outcome(game, score, errand.entry.by);
  std::vector<Write> writes{EventChange{.event = event->id(), .pairings = {scored}}, errand.entry};
  add_rating(ratings, event->record.header, game, scored, writes);
  co_return co_await save_result(*this, errand, *event, writes);
}

Answer<admin::ReopenBoard> BoardResults::serve(const Asker& asker,
                                               const admin::ReopenBoard& reopen) const {
  const EventPointer event = co_await events.find(asker, reopen.event);
  Errand errand = co_await runner.begin_errand(asker, *event);
  const EventRecord& record = event->record;
  const std::set<EntrantId> barred = co_await barred_entrants(asker, record);
  const std::vector<PairingRecord> scored = games_to_reopen(record, reopen);
  const PairingRecord& last = scored.front();

  EventChange change{event->id()};
  std::vector<Write> writes;
  add_revival(events, record, barred, change);
  for (const EntrantId& id : {last.red, *last.blue}) {
    if (!barred.contains(id)) {
      bring_back(record, id, errand.entry, change, writes);
    } else if (!record.header.real_boards) {
      refuse(refusal(cause::player_banned, id + " is banned or deleted", {.player = id}));
    }
    event->said_ready.erase(id);
  }
  for (const PairingRecord& game : scored) {
    change.pairings.push_back({game.place, game.red, game.blue});
    errand.entry = about_pairing(errand.entry, record, game);
    errand.entry.game = game.game;
    writes.emplace_back(errand.entry);
    // An aborted game keeps its entry, which counts for nothing.
    if (!game.game) add_rating(ratings, record.header, game, change.pairings.back(), writes);
  }
  writes.emplace_back(std::move(change));
  event->released.erase(std::pair{last.place.round, last.place.board});
  co_return co_await save_result(*this, errand, *event, writes);
}

}  // namespace battisi::club
