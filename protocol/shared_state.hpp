// A game's state goes to everyone who plays or watches, and their copies hardly differ, so the
// server encodes it once. This header is not installed.
#pragma once

#include <array>
#include <optional>
#include <string>

#include "battisi/protocol/messages.hpp"

namespace battisi::protocol {

// The members of GameState that depend on who gets it. A watcher has none.
struct OwnView {
  std::optional<You> you;
  std::optional<Millis> claim;
  std::optional<Millis> abort;

  GameState applied_to(GameState state) const {
    state.you = you;
    state.claim = claim;
    state.abort = abort;
    return state;
  }
};

// The JSON of all the other members.
class SharedStateText {
 public:
  explicit SharedStateText(const GameState& state);

  // Appends the same as `encode` would, for that state with `own` applied to it.
  void encode(const OwnView& own, const std::optional<RequestId>& re, std::string& out) const;

 private:
  std::string text_;
  std::array<std::size_t, 3> gaps_{};  // Where each member of OwnView belongs.
};

}  // namespace battisi::protocol
