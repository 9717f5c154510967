#include "server/club/events/round_actions.hpp"

#include "server/club/events/event_boards.hpp"
#include "server/club/games/rulings.hpp"
#include "server/scoring/progress.hpp"

namespace battisi::club {

using namespace records;
using namespace referee;

using scoring::Board;

namespace {

std::optional<GameRecord> resumed_from(PauseKind pause, const Match& match) {
  return match.pause() == pause ? std::optional{without_pause(match)} : std::nullopt;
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
  const ReviseGame revise = [&](const Match& match) {
    return is_paused ? with_pause(match, actions.context.now)
                     : resumed_from(PauseKind::organiser, match);
  };
  co_await revise_games_in_play(actions.edits, event->record.pairings, revise, writes);
  co_return done_to_event(errand);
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
  if (record.header.real_boards)
    refuse(refusal(cause::real_boards, "it is played on real boards, so give their results"));
  if (record.header.paused)
    refuse(refusal(cause::event_paused, "the event is paused; resume it first"));
  std::vector<Board> boards = scoring::latest_boards(record);
  std::span<const PairingRecord> games = record.pairings;
  if (start.board) {
    boards = {find_board(record, record.round(), *start.board)};
    games = boards[0].games;
    const PairingRecord* next = boards[0].next_game();
    const LiveGame* game = next != nullptr && next->game ? edits.games.find(*next->game) : nullptr;
    if (game != nullptr && game->match().pause() != PauseKind::restart)
      refuse_if(check_none_in_play(games));
    errand.entry.detail = std::to_string(*start.board);
  }
  std::set<std::pair<int, int>> open;
  for (const Board& board : boards) {
    if (board.next_game() != nullptr) open.emplace(board.round(), board.number());
  }
  if (open.empty()) refuse(refusal(cause::nothing_to_start, "no game is waiting to start"));
  const std::vector<Write> writes{errand.entry};
  const ReviseGame resume = [](const Match& match) {
    return resumed_from(PauseKind::restart, match);
  };
  co_await revise_games_in_play(edits, games, resume, writes);
  event->released.merge(open);
  co_await succeeds(runner.start_boards(errand, *event));
  co_return done_to_event(errand);
}

Answer<admin::EndEvent> RoundActions::serve(const Asker& asker, const admin::EndEvent& end) const {
  const EventPointer event = co_await events.find(asker, end.event);
  const Errand errand = co_await runner.begin_errand(asker, *event);
  refuse_if(check_unfinished(event->record));
  if (!end.abort_games.value_or(false)) refuse_if(check_none_in_play(event->record.pairings));
  const std::vector<Write> writes{scoring::ending_of(event->record), errand.entry};
  const ReviseGame abort = [&](const Match& match) {
    return with_result(match, protocol::Verdict::abort, errand.entry.by, context.now);
  };
  co_await revise_games_in_play(edits, event->record.pairings, abort, writes);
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
