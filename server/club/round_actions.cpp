#include "server/club/round_actions.hpp"

#include <fmt/core.h>

#include "server/club/entries.hpp"
#include "server/scoring/progress.hpp"

namespace battisi::club {
namespace {

Error no_such_board(int round, int board) {
  return refusal(cause::no_such_board, round == 0
                                           ? "no round has been paired yet"
                                           : fmt::format("round {} has no board {}", round, board));
}

Error is_in_play(const PairingRecord& game) {
  Error error = refusal(cause::board_in_play, fmt::format("board {} is in play, as the game {}",
                                                          game.place.board, *game.game));
  error.game = game.game;
  return error;
}

Expected<Board, Error> find_board(const EventRecord& event, int round, int number) {
  for (const Board& board : scoring::boards_of(event, std::min(round, event.round() + 1))) {
    if (board.number() != number) continue;
    if (!board.is_bye()) return board;
    return refusal(cause::no_such_board, fmt::format("board {} is a bye", number));
  }
  return no_such_board(round, number);
}

Expected<PairingRecord, Error> game_to_score(const EventRecord& event,
                                             const admin::ScoreBoard& asked) {
  const auto board = find_board(event, asked.round.value_or(event.round()), asked.board);
  if (!board) return board.error();
  const PairingRecord* game = board->next_game() ? board->next_game() : &board->games.back();
  if (asked.number) {
    const auto found = std::ranges::find(
        board->games, *asked.number, [](const PairingRecord& each) { return each.place.number; });
    if (found == board->games.end()) {
      return refusal(cause::no_such_board,
                     fmt::format("board {} has no game {}", asked.board, *asked.number));
    }
    game = &*found;
  }
  if (game->is_in_play()) return is_in_play(*game);
  if (auto error = check_may_score(event, *game)) return *std::move(error);
  return *game;
}

}  // namespace

void RoundActions::find_unfinished(const Deed& deed, const std::string& id_or_name,
                                   WithEvent then) {
  steps_.find_for(deed, id_or_name,
                  [this, then = std::move(then)](const Deed& in_event, const EventPointer& event) {
                    if (event->is_finished()) return errands_.refuse(is_finished(event->record));
                    then(in_event, event);
                  });
}

void RoundActions::act(const Deed& deed, const admin::NextRound& next) {
  find_unfinished(deed, next.event, [this](Deed in_event, const EventPointer& event) {
    in_event.detail = std::to_string(event->record.round() + 1);
    director_.pair_round(event, [this, in_event, event](const EventChanged& round) {
      if (!round) return errands_.refuse(round.error());
      steps_.save(event, {*round, in_event}, [this, in_event, event] {
        director_.start_boards(event,
                               [this, in_event](bool /*is_saved*/) { steps_.report(in_event); });
      });
    });
  });
}

void RoundActions::act(const Deed& deed, const admin::EndEvent& end) {
  find_unfinished(deed, end.event, [this](const Deed& in_event, const EventPointer& event) {
    for (const PairingRecord& game : event->record.pairings) {
      if (game.is_in_play()) return errands_.refuse(is_in_play(game));
    }
    EventChange change{event->id(), event->record.header};
    change.header->finished = true;
    change.header->paused = false;
    steps_.save(event, {change, in_event}, [this, in_event] { steps_.report(in_event); });
  });
}

// Games in play

void RoundActions::revise_games(const std::vector<Board>& boards, Revise revise,
                                std::vector<Write> also, std::function<void()> then) {
  std::vector<LiveGame*> games;
  for (const Board& board : boards) {
    const PairingRecord* game = board.next_game();
    if (LiveGame* live = game && game->game ? referee_.games.find(*game->game) : nullptr)
      games.push_back(live);
  }
  referee_.holds.hold(games, [this, revise = std::move(revise), also = std::move(also),
                              then = std::move(then)](const std::vector<LiveGame*>& held) {
    std::vector<Revision> revisions;
    std::optional<Error> error;
    for (LiveGame* game : held) {
      const bool is_over = game->match().status() == Status::finished;
      const auto revised = is_over ? std::nullopt : revise(game->match());
      if (revised && *revised) {
        revisions.push_back({game, **revised});
        continue;
      }
      if (revised) error = revised->error();
      referee_.changes.release(*game);
    }
    if (!error)
      return referee_.changes.revise_held(std::move(revisions), also, errands_.if_committed(then));
    for (const Revision& revision : revisions) referee_.changes.release(*revision.game);
    errands_.refuse(*std::move(error));
  });
}

void RoundActions::act(const Deed& deed, const admin::StartBoards& start) {
  const auto go_on = [](const Match& match) -> std::optional<Revised> {
    if (match.pause() != Pause::restart) return std::nullopt;
    return without_pause(match);
  };
  find_unfinished(
      deed, start.event,
      [this, number = start.board, go_on](Deed in_event, const EventPointer& event) {
        const EventRecord& record = event->record;
        if (record.header.paused)
          return errands_.refuse(
              refusal(cause::event_paused, "the event is paused; resume it first"));
        std::vector<Board> boards = scoring::latest_boards(record);
        if (number) {
          const auto board = find_board(record, record.round(), *number);
          if (!board) return errands_.refuse(board.error());
          const PairingRecord* game = board->next_game();
          const LiveGame* live = game && game->game ? referee_.games.find(*game->game) : nullptr;
          if (live != nullptr && live->match().pause() != Pause::restart)
            return errands_.refuse(is_in_play(*game));
          boards = {*board};
          in_event.detail = std::to_string(*number);
        }
        std::set<std::pair<int, int>> open;
        for (const Board& board : boards) {
          if (board.next_game() != nullptr) open.emplace(board.round(), board.number());
        }
        if (open.empty())
          return errands_.refuse(refusal(cause::nothing_to_start, "no game is waiting to start"));
        revise_games(boards, go_on, {in_event}, [this, in_event, event, open] {
          event->released.insert(open.begin(), open.end());
          director_.start_boards(event,
                                 [this, in_event](bool /*is_saved*/) { steps_.report(in_event); });
        });
      });
}

void RoundActions::set_paused(const Deed& deed, const std::string& id_or_name, bool is_paused,
                              Revise revise) {
  find_unfinished(deed, id_or_name,
                  [this, is_paused, revise = std::move(revise)](const Deed& in_event,
                                                                const EventPointer& event) {
                    if (!is_paused && !event->record.header.paused)
                      return errands_.refuse(refusal(cause::not_paused, "the event is not paused"));
                    EventChange change{event->id(), event->record.header};
                    change.header->paused = is_paused;
                    revise_games(scoring::latest_boards(event->record), revise, {change, in_event},
                                 [this, in_event] { steps_.report(in_event); });
                  });
}

void RoundActions::act(const Deed& deed, const admin::PauseEvent& pause) {
  set_paused(deed, pause.event, true,
             [this](const Match& match) { return with_pause(match, referee_.context.now); });
}

void RoundActions::act(const Deed& deed, const admin::ResumeEvent& resume) {
  set_paused(deed, resume.event, false, [](const Match& match) -> std::optional<Revised> {
    if (!match.record().paused_by_organiser) return std::nullopt;
    return without_pause(match);
  });
}

// Results

void RoundActions::act(const Deed& deed, const admin::ScoreBoard& score) {
  steps_.find_for(deed, score.event,
                  [this, score](const Deed& in_event, const EventPointer& event) {
                    const auto game = game_to_score(event->record, score);
                    if (!game) return errands_.refuse(game.error());
                    this->score(in_event, event, *game, score.result);
                  });
}

void RoundActions::score(Deed deed, const EventPointer& event, const PairingRecord& game,
                         protocol::Verdict verdict) {
  const auto& [round, board, number] = game.place;
  deed.detail = fmt::format("{}.{}.{} {}", round, board, number, name_of(verdict));
  if (!game.game) return score_without_game(deed, event, game, verdict);
  errands_.load("a board's game", GameQuery{*game.game},
                [this, deed, event, game, verdict](const FoundGame& found) {
                  if (!found.record) return score_without_game(deed, event, game, verdict);
                  games_.set_result(deed, *game.game, verdict);
                });
}

// It never began, or it is no longer in the archive.
void RoundActions::score_without_game(const Deed& deed, const EventPointer& event,
                                      PairingRecord game, protocol::Verdict verdict) {
  using enum RatedResult::Kind;
  const bool was_played = game.was_played();
  game.outcome = {.score = score_of(ruled_result(verdict)),
                  .beads = game.outcome ? game.outcome->beads : 0,
                  .own_ruling = deed.by && game.seats(player_id_text(deed.by->id))};
  std::vector<Write> writes{EventChange{.event = event->id(), .pairings = {game}}, deed};
  const auto red = parse_player_id(game.red);
  const auto blue = parse_player_id(*game.blue);
  if (event->record.header.rated && red && blue) {
    const auto& [round, board, number] = game.place;
    const auto kind = was_played ? correction : first;
    writes.emplace_back(ratings_.entry_for(
        game.game.value_or(
            fmt::format("{}/{}/{}/{}", event_id_text(event->id()), round, board, number)),
        {*red, *blue}, game.outcome->score, game.game ? correction_if_present : kind));
  }
  steps_.save(event, std::move(writes), [this, deed, red, blue] {
    ratings_.when_up_to_date([this, deed, red, blue](bool /*is_up_to_date*/) {
      for (const auto player : {red, blue}) {
        if (!player) continue;
        notify(referee_, *player, {.action = deed.action, .event = event_id_text(*deed.event)});
        referee_.context.club->play_changed(*player);
      }
      steps_.report(deed);
    });
  });
}

}  // namespace battisi::club
