#include "server/club/events/round_actions.hpp"

#include <fmt/core.h>

#include "server/club/games/rulings.hpp"
#include "server/scoring/progress.hpp"

namespace battisi::club {

using namespace records;
using namespace referee;

using scoring::Board;

namespace {

[[noreturn]] void refuse_as_in_play(const PairingRecord& game) {
  refuse(about_game(*game.game,
                    refusal(cause::board_in_play, fmt::format("board {} is in play, as the game {}",
                                                              game.place.board, *game.game))));
}

Board find_board(const EventRecord& event, int round, int number) {
  for (const Board& board : scoring::boards_of(event, std::min(round, event.round() + 1))) {
    if (board.number() != number) continue;
    if (board.is_bye())
      refuse(refusal(cause::no_such_board, fmt::format("board {} is a bye", number)));
    return board;
  }
  refuse(refusal(cause::no_such_board,
                 round == 0 ? "no round has been paired yet"
                            : fmt::format("round {} has no board {}", round, number)));
}

PairingRecord game_to_score(const EventRecord& event, const admin::ScoreBoard& asked) {
  const Board board = find_board(event, asked.round.value_or(event.round()), asked.board);
  const PairingRecord* game = board.next_game() ? board.next_game() : &board.games.back();
  if (asked.number) {
    const auto found = std::ranges::find(
        board.games, *asked.number, [](const PairingRecord& each) { return each.place.number; });
    if (found == board.games.end())
      refuse(refusal(cause::no_such_board,
                     fmt::format("board {} has no game {}", asked.board, *asked.number)));
    game = &*found;
  }
  if (game->is_in_play()) refuse_as_in_play(*game);
  check_may_score(event, *game);
  return *game;
}

LiveGame* game_at(const Board& board, LiveGames& games) {
  const PairingRecord* game = board.next_game();
  return game != nullptr && game->game ? games.find(*game->game) : nullptr;
}

// Nothing for a game that is to stay as it is.
using Revise = std::optional<GameRecord> (*)(const Match&, Instant now);

std::optional<GameRecord> paused_with_event(const Match& match, Instant now) {
  return with_pause(match, now);
}

std::optional<GameRecord> resumed_with_event(const Match& match, Instant /*now*/) {
  return match.pause() == PauseKind::organiser ? std::optional{without_pause(match)} : std::nullopt;
}

std::optional<GameRecord> resumed_after_restart(const Match& match, Instant /*now*/) {
  return match.pause() == PauseKind::restart ? std::optional{without_pause(match)} : std::nullopt;
}

Task<> revise_games(const RoundActions& actions, const std::vector<Board>& boards, Revise revise,
                    const std::vector<Write>& also) {
  std::vector<LiveGame*> games;
  for (const Board& board : boards) {
    if (LiveGame* game = game_at(board, actions.edits.games)) games.push_back(game);
  }
  games = co_await actions.edits.until_still(games);
  std::vector<Revision> revisions;
  for (LiveGame* game : games) {
    if (game->match().status() == Status::finished) continue;
    if (auto record = revise(game->match(), actions.context.now))
      revisions.push_back({game, *std::move(record)});
  }
  co_await actions.edits.save(std::move(revisions), also);
}

Task<Done> set_paused(const RoundActions& actions, const Asker& asker,
                      const std::string& id_or_name, bool is_paused) {
  const EventPointer event = co_await actions.events.find(asker, id_or_name);
  const Errand errand = co_await actions.runner.begin_errand(asker, *event);
  refuse_if(check_unfinished(event->record));
  if (!is_paused && !event->record.header.paused)
    refuse(refusal(cause::not_paused, "the event is not paused"));
  EventChange change{event->id(), event->record.header};
  change.header->paused = is_paused;
  const std::vector<Write> writes{change, errand.entry};
  const Revise revise = is_paused ? paused_with_event : resumed_with_event;
  co_await revise_games(actions, scoring::latest_boards(event->record), revise, writes);
  co_return done_to_event(errand);
}

// It never began, or it is no longer in the archive.
Task<Done> score_without_game(const RoundActions& actions, Errand& errand, const LiveEvent& event,
                              PairingRecord game, protocol::Verdict verdict) {
  using Kind = RatedResult::Kind;
  const std::optional<NamedPlayer>& by = errand.entry.by;
  Kind kind = game.was_played() ? Kind::correction : Kind::first;
  if (game.game) kind = Kind::correction_if_present;
  game.outcome = {.score = score_of(Ending{verdict}),
                  .beads = game.outcome ? game.outcome->beads : 0,
                  .own_ruling = by && game.seats(player_id_text(by->id)),
                  .ruled_by = by ? std::optional{by->id} : std::nullopt};
  std::vector<Write> writes{EventChange{.event = event.id(), .pairings = {game}}, errand.entry};
  const BySide<std::optional<PlayerId>> players{parse_player_id(game.red),
                                                parse_player_id(*game.blue)};
  if (event.record.header.rated && players.red && players.blue) {
    const std::string place = fmt::format("{}/{}/{}/{}", event_id_text(event.id()),
                                          game.place.round, game.place.board, game.place.number);
    writes.emplace_back(actions.ratings.entry_for(
        game.game.value_or(place), {*players.red, *players.blue}, game.outcome->score, kind));
  }
  co_await errand.save(writes);
  co_await succeeds(EventRunner::catch_up(errand, event));
  errand.end();

  co_await succeeds(actions.ratings.until_up_to_date());
  const Done done = done_to_event(errand);
  for (const Side side : both_sides) {
    if (!players[side]) continue;
    actions.sessions.push_to_player(
        *players[side], protocol::Notice{.action = errand.entry.action, .event = done.event});
    actions.directory.tell_followers(*players[side]);
  }
  co_return done;
}

}  // namespace

Answer<admin::NextRound> RoundActions::serve(const Asker& asker,
                                             const admin::NextRound& next) const {
  const EventPointer event = co_await events.find(asker, next.event);
  Rounds::Draft draft = co_await rounds.draft(*event);
  Errand errand = co_await runner.begin_errand(asker, *event);
  refuse_if(check_unfinished(event->record));
  errand.entry.detail = std::to_string(event->record.round() + 1);
  const EventChanged round = co_await rounds.settle(*event, std::move(draft));
  co_await errand.save(or_refuse(round), errand.entry);
  co_await succeeds(runner.start_boards(errand, *event));
  co_return done_to_event(errand);
}

Answer<admin::StartBoards> RoundActions::serve(const Asker& asker,
                                               const admin::StartBoards& start) const {
  const EventPointer event = co_await events.find(asker, start.event);
  Errand errand = co_await runner.begin_errand(asker, *event);
  const EventRecord& record = event->record;
  refuse_if(check_unfinished(record));
  if (record.header.paused)
    refuse(refusal(cause::event_paused, "the event is paused; resume it first"));
  std::vector<Board> boards = scoring::latest_boards(record);
  if (start.board) {
    boards = {find_board(record, record.round(), *start.board)};
    const LiveGame* game = game_at(boards[0], edits.games);
    if (game != nullptr && game->match().pause() != PauseKind::restart)
      refuse_as_in_play(*boards[0].next_game());
    errand.entry.detail = std::to_string(*start.board);
  }
  std::set<std::pair<int, int>> open;
  for (const Board& board : boards) {
    if (board.next_game() != nullptr) open.emplace(board.round(), board.number());
  }
  if (open.empty()) refuse(refusal(cause::nothing_to_start, "no game is waiting to start"));
  const std::vector<Write> writes{errand.entry};
  co_await revise_games(*this, boards, resumed_after_restart, writes);
  event->released.merge(open);
  co_await succeeds(runner.start_boards(errand, *event));
  co_return done_to_event(errand);
}

Answer<admin::ScoreBoard> RoundActions::serve(const Asker& asker,
                                              const admin::ScoreBoard& score) const {
  const EventPointer event = co_await events.find(asker, score.event);
  Errand errand = co_await runner.begin_errand(asker, *event);
  const PairingRecord game = game_to_score(event->record, score);
  errand.entry.detail = fmt::format("{}.{}.{} {}", game.place.round, game.place.board,
                                    game.place.number, name_of(score.result));
  const auto player_of = [&](const EntrantId& id) -> std::optional<NamedPlayer> {
    const EntrantRecord* entrant = event->record.find_entrant(id);
    const auto player = entrant != nullptr ? parse_player_id(id) : std::nullopt;
    return player ? std::optional{NamedPlayer{*player, entrant->name}} : std::nullopt;
  };
  errand.entry.player = player_of(game.red);
  errand.entry.other = player_of(game.blue.value_or(""));
  if (game.game) {
    const GameQuery query{*game.game};
    const FoundGame found = co_await asker.load("a board's game", query);
    if (found.record) co_return co_await games.set_result(asker, errand, query.game, score.result);
  }
  co_return co_await score_without_game(*this, errand, *event, game, score.result);
}

Answer<admin::EndEvent> RoundActions::serve(const Asker& asker, const admin::EndEvent& end) const {
  const EventPointer event = co_await events.find(asker, end.event);
  const Errand errand = co_await runner.begin_errand(asker, *event);
  refuse_if(check_unfinished(event->record));
  for (const PairingRecord& game : event->record.pairings) {
    if (game.is_in_play()) refuse_as_in_play(game);
  }
  EventChange change{event->id(), event->record.header};
  change.header->finished = true;
  change.header->paused = false;
  co_await errand.save(change, errand.entry);
  co_return done_to_event(errand);
}

Answer<admin::PauseEvent> RoundActions::serve(const Asker& asker,
                                              const admin::PauseEvent& pause) const {
  return set_paused(*this, asker, pause.event, true);
}

Answer<admin::ResumeEvent> RoundActions::serve(const Asker& asker,
                                               const admin::ResumeEvent& resume) const {
  return set_paused(*this, asker, resume.event, false);
}

}  // namespace battisi::club
