#include "server/terminal/panel.hpp"

#include <fmt/core.h>

#include "battisi/engine/notation.hpp"
#include "battisi/engine/text.hpp"
#include "server/report/phrases.hpp"
#include "server/terminal/wording.hpp"

namespace battisi::terminal {
namespace {

using protocol::GameState;

constexpr std::size_t turns_shown = 7;

std::string seat_line(const GameState& state, Side side, Look look) {
  const bool to_move = state.status == protocol::Status::playing && state.position.turn == side;
  return (to_move ? "> " : "  ") + inked(side == Side::red ? "Red " : "Blue", ink_of(side), look) +
         "  " + rated_seat_text(state.players, side) + (plays(state.you, side) ? " (you)" : "");
}

std::string beads_and_clock_line(const GameState& state, Side side, Millis age, Look look) {
  const int beads = count(state.position.beads(side));
  std::string line = fmt::format("        {} {}", beads, beads == 1 ? "bead" : "beads");
  if (const auto& clock = state.clock) {
    const bool running = clock->running == side;
    line += "   " + inked(report::time_text(clock->left[side] - (running ? age : Millis{0})),
                          running ? Ink::marked : Ink::none, look);
  }
  if (state.turn_left && state.position.turn == side)
    line += "   " + report::time_text(*state.turn_left - age) + " for this turn";
  if (const auto& seat = state.players[side]; seat && !seat->connected && !state.result) {
    line += "   away";
    if (seat->reconnect > age)
      line += ", " + report::time_text(*seat->reconnect - age) + " to return";
  }
  return line;
}

std::string count_line(const GameState& state) {
  const int lead = count(state.position.beads(Side::red)) - count(state.position.beads(Side::blue));
  if (lead == 0) return "If no bead is taken, it is a draw";
  return "If no bead is taken, " + side_text(lead > 0 ? Side::red : Side::blue) + " wins on beads";
}

// The event has a line of its own, since both would not fit beside the board.
std::string terms_without_event(GameState state) {
  state.kind.event.reset();
  return report::terms_text(state);
}

}  // namespace

std::vector<std::string> panel_lines(const client::GameCopy& game, Millis age, Look look) {
  const GameState& state = game.state;
  std::vector<std::string> lines{
      inked("Game " + printable(state.game), Ink::bold, look), terms_without_event(state),
      state.kind.event ? report::event_board_text(*state.kind.event) : ""};
  for (const Side side : both_sides) {
    lines.push_back(seat_line(state, side, look));
    lines.push_back(beads_and_clock_line(state, side, age, look));
  }
  lines.emplace_back();

  const bool counts_beads = state.rules.stall == Stall::count && !state.result;
  const std::size_t room = turns_shown - (counts_beads ? 1 : 0);
  const auto turns = game.played.turns();
  for (auto index = turns.size() - std::min(turns.size(), room); index < turns.size(); ++index) {
    const Turn& turn = turns[index].turn;
    const std::string number = fmt::format("{}. ", index / 2 + 1);
    lines.push_back("  " + (index % 2 == 0 ? number : std::string(number.size(), ' ')) +
                    inked(turn.side == Side::red ? "Red " : "Blue", ink_of(turn.side), look) + " " +
                    path_text(turn.path));
  }
  if (counts_beads || 2 * state.position.quiet >= state.rules.draw_turns) {
    lines.emplace_back();
    lines.push_back(fmt::format("{} of {} turns without a capture", state.position.quiet,
                                state.rules.draw_turns));
    if (counts_beads) lines.push_back(count_line(state));
  }
  return lines;
}

}  // namespace battisi::terminal
