#include "server/club/events/event_boards.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace battisi::club {

using namespace records;
using namespace referee;

scoring::Board find_board(const EventRecord& event, int round, int number) {
  for (const scoring::Board& board :
       scoring::boards_of(event, std::min(round, event.round() + 1))) {
    if (board.number() != number) continue;
    if (board.is_bye())
      refuse(refusal(cause::no_such_board, fmt::format("board {} is a bye", number)));
    return board;
  }
  refuse(refusal(cause::no_such_board,
                 round == 0 ? "no round has been paired yet"
                            : fmt::format("round {} has no board {}", round, number)));
}

std::optional<Error> check_none_in_play(std::span<const PairingRecord> games) {
  const auto first = std::ranges::find_if(games, &PairingRecord::is_in_play);
  if (first == games.end()) return std::nullopt;
  std::string others;
  for (const PairingRecord& game : std::span{first + 1, games.end()}) {
    if (game.is_in_play()) others += fmt::format(", {}", game.place.board);
  }
  const std::string message =
      others.empty()
          ? fmt::format("board {} is in play, as the game {}", first->place.board, *first->game)
          : fmt::format("boards {}{} are in play", first->place.board, others);
  return about_game(*first->game, refusal(cause::board_in_play, message));
}

Task<> revise_games_in_play(const GameEdits& edits, std::span<const PairingRecord> among,
                            const ReviseGame& revise, const std::vector<Write>& also) {
  std::vector<LiveGame*> games;
  for (const PairingRecord& pairing : among) {
    if (LiveGame* game = pairing.is_in_play() ? edits.games.find(*pairing.game) : nullptr)
      games.push_back(game);
  }
  games = co_await edits.until_still(games);
  std::vector<Revision> revisions;
  for (LiveGame* game : games) {
    if (game->match().status() == Status::finished) continue;
    if (auto record = revise(game->match())) revisions.push_back({game, *std::move(record)});
  }
  co_await edits.save(std::move(revisions), also);
}

}  // namespace battisi::club
