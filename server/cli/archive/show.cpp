// `battisi archive show`: one game, turn by turn.
#include <fmt/core.h>

#include <iostream>
#include <memory>

#include "battisi/engine/notation.hpp"
#include "server/archive/json_export.hpp"
#include "server/cli/archive/options.hpp"
#include "server/cli/archive/reporting.hpp"
#include "server/cli/commands.hpp"
#include "server/records/views.hpp"
#include "server/report/board_svg.hpp"
#include "server/report/phrases.hpp"
#include "server/store/query/game_scan.hpp"
#include "server/terminal/board_picture.hpp"
#include "server/terminal/wording.hpp"

namespace battisi::cli {
namespace {

using protocol::Millis;
using records::GameRecord;

constexpr std::int64_t highest_turn = 100'000;

struct ShowOptions {
  FolderChoice folder;
  records::GameId game;
  std::optional<std::size_t> turn;
  bool no_boards = false;
  bool json = false;
  bool svg = false;
};

// The game after one of its turns, or at its start.
struct Frame {
  Position position;
  std::optional<Turn> turn;
  Millis took{};
  BySide<Millis> left;
};

std::vector<Frame> frames_of(const GameRecord& record) {
  const protocol::TimeControl clock = record.clock.value_or(protocol::TimeControl{});
  const Game game = records::replay(record);
  const std::vector<PlayedTurn> played = game.turns();
  std::vector<Frame> frames{
      {.position = record.start,
       .left = {clock.base + record.added_time.red, clock.base + record.added_time.blue}}};
  for (auto& [turn, took] : records::timed_turns(record, game)) {
    const State& after =
        frames.size() < played.size() ? played[frames.size()].before : game.state();
    BySide<Millis> left = frames.back().left;
    left[turn.side] += (after.chain() ? Millis{} : clock.increment) - took;
    frames.push_back({after.position(), std::move(turn), took, left});
  }
  return frames;
}

void print_heading(const GameRecord& game) {
  std::cout << game.id << "  " << seat_label(game.seats.red) << " v " << seat_label(game.seats.blue)
            << '\n';
  if (game.event) std::cout << "Event: " << printable(*game.event) << '\n';
  if (game.round) std::cout << "Round: " << printable(*game.round) << '\n';
  if (game.created.since_1970 != Millis{}) {
    std::cout << "Begun " << minute_text(game.created.since_1970) << " UTC";
    if (game.finished) std::cout << ", ended " << minute_text(game.finished->since_1970);
    std::cout << (game.created.synchronised ? "\n" : " (by a clock that was not synchronised)\n");
  }
  std::cout << "Played with "
            << report::terms_text(game.rules, game.clock, game.patient, kind_of(game));
  if (game.has_set_position()) std::cout << ", a set position";
  if (game.hints > 0) std::cout << ", " << counted(game.hints, "hint");
  if (game.takebacks > 0) std::cout << ", " << counted(game.takebacks, "takeback");
  std::cout << '\n';
  if (game.origin)
    std::cout << "Imported" << (game.origin->empty() ? "" : "; first played as ") << *game.origin
              << '\n';
}

std::string turn_text(const Frame& frame, std::size_t number, terminal::Look look) {
  if (!frame.turn) return "Start: " + terminal::side_text(frame.position.turn) + " to move";
  const Turn& turn = *frame.turn;
  const std::string side =
      terminal::inked(terminal::side_text(turn.side), terminal::ink_of(turn.side), look);
  std::string text = fmt::format("Turn {}: {} {}", number, side, path_text(turn.path));
  if (!turn.captured.empty()) text += fmt::format(", takes {}", turn.captured.size());
  return text;
}

std::string times_text(const GameRecord& game, const Frame& frame) {
  // Records from elsewhere often have no times.
  if (!frame.turn || (game.origin && frame.took == Millis{})) return "";
  std::string text = ", " + seconds_text(static_cast<std::uint32_t>(frame.took.count())) + " s";
  if (game.clock)
    text += ", " + report::time_text(std::max(Millis{}, frame.left[frame.turn->side])) + " left";
  return text;
}

// A position alone would be analysed under the standard rules.
void print_position(const Position& position, const Rules& rules) {
  const std::string text = position_text(position);
  std::cout << "Position: " << text << '\n';
  if (!is_playable(position, rules)) return;
  std::cout << "Study it with: battisi analyse --position \"" << text << '"'
            << (rules == Rules{} ? "" : " --rules " + rules_text(rules)) << '\n';
}

void print_picture(const GameRecord& game, const Frame& frame, std::size_t number) {
  const auto name = [&](Side side) {
    auto seat = game.seats[side];
    if (seat) seat->player.reset();  // Ids mean nothing to a reader elsewhere.
    return fmt::format("{}: {}", terminal::side_text(side), seat_label(seat));
  };
  std::cout << report::board_svg(
      frame.position, frame.turn,
      {name(Side::red) + ", " + name(Side::blue), turn_text(frame, number, {})});
}

void print_game(const GameRecord& game, const std::vector<Frame>& frames,
                const ShowOptions& options) {
  const terminal::Look look = terminal::look_of_standard_output();
  print_heading(game);
  std::cout << '\n';
  for (std::size_t number = 0; number < frames.size(); ++number) {
    if (options.turn.value_or(number) != number) continue;
    const Frame& frame = frames[number];
    std::cout << turn_text(frame, number, look) << times_text(game, frame) << '\n';
    if (!options.no_boards)
      std::cout << terminal::board_picture(frame.position, frame.turn, look) << '\n';
    if (options.turn) print_position(frame.position, game.rules);
  }
  if (game.result) {
    std::cout << terminal::result_text(public_result(*game.result), records::public_seats(game),
                                       kind_of(game))
              << '\n';
  } else {
    std::cout << "The game is " << name_of(game.status) << ".\n";
  }
  if (game.rematch) std::cout << "The rematch is " << *game.rematch << ".\n";
}

int run_show(const ShowOptions& options) {
  if (options.json && options.turn)
    throw flags::UsageError{"--json prints every turn: leave out --turn"};
  if (options.svg && (options.json || options.no_boards))
    throw flags::UsageError{"--svg prints one board: leave out --json and --no-boards"};
  store::Database database = options.folder.open();
  const GameRecord game = store::archived_game(database, options.game);
  if (options.json) {
    std::cout << archive::game_json(game, records::replay(game), true) << '\n';
    return 0;
  }
  const std::vector<Frame> frames = frames_of(game);
  if (options.turn >= frames.size())
    throw std::runtime_error{"game " + game.id + " has " + counted(std::ssize(frames) - 1, "turn")};
  if (options.svg) {
    const std::size_t number = options.turn.value_or(frames.size() - 1);
    print_picture(game, frames[number], number);
  } else {
    print_game(game, frames, options);
  }
  return 0;
}

}  // namespace

flags::Command show_command() {
  const auto options = std::make_shared<ShowOptions>();
  return {
      .name = "show",
      .help = "Replay a game turn by turn, with boards and times",
      .options = {{"GAME", "ID", "The game, such as K7QM2X",
                   flags::parsed(options->game, checked_game_id), flags::Occurs::required},
                  folder_option(options->folder),
                  flags::json_option(options->json),
                  {"--turn", "N", "Only the board after this turn; 0 is the start",
                   flags::number(options->turn, 0, highest_turn)},
                  {"--no-boards", "", "One line for each turn", flags::turn_on(options->no_boards)},
                  {"--svg", "", "A picture of the board after --turn, or at the end",
                   flags::turn_on(options->svg)}},
      .run = [options] { return run_show(*options); }};
}

}  // namespace battisi::cli
