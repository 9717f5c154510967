// What perfect play makes of a position, and the byte that a table keeps for it.
#pragma once

#include <cstdint>

#include "battisi/engine/rules.hpp"

namespace battisi::ai {

enum class Proven : std::uint8_t { win, draw, loss };
constexpr auto names_of(Proven) { return words("win", "draw", "loss"); }

struct Ending {
  Proven outcome = Proven::draw;  // For the side to move.
  int turns = 0;                  // Up to and with the next capture or block. 0 in a draw.

  constexpr std::uint8_t byte() const {
    return static_cast<std::uint8_t>(outcome == Proven::loss ? loss_flag + turns : turns);
  }
  static constexpr Ending from_byte(std::uint8_t byte) {
    if (byte >= loss_flag) return {Proven::loss, byte - loss_flag};
    return {byte == 0 ? Proven::draw : Proven::win, byte};
  }
  friend bool operator==(Ending, Ending) = default;

  static constexpr int loss_flag = 128;
};

// The tables hold for the default rules, whoever begins.
constexpr bool tables_apply(Rules rules) {
  rules.first = Rules{}.first;
  return rules == Rules{};
}

}  // namespace battisi::ai
