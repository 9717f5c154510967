// The master's static score under any rules.
#pragma once

#include "ai/master/network.hpp"

namespace battisi::ai {

struct Judgement {
  const Network* network = &trained_network();
  Role role = Role::stronger;  // Of the side that the search is for.
  int bead_bonus = 0;          // For each bead of lead, on top of what the network makes of it.
};

// Takes neither side to be the stronger, and minds a bead even where the draw is safe.
inline Judgement impartial(const Network& network = trained_network()) {
  return {&network, Role::equal, 100};
}

class Evaluation {
 public:
  Evaluation(const Judgement& judgement, const Rules& rules, Side side)
      : network_(*judgement.network), rules_(rules), bead_bonus_(judgement.bead_bonus) {
    roles_[side] = judgement.role;
    roles_[other(side)] = opposite(judgement.role);
    // These rules make a lead easier to convert than the network has learned.
    if (rules.forced_capture || rules.stall == Stall::count || rules.losing_beads() > 0) {
      bead_bonus_ = std::max(bead_bonus_, 100);
    }
  }

  // For the side to move.
  int operator()(const Position& position) const {
    const int turns_left = rules_.draw_turns - position.quiet;
    const int lead = count(position.mover) - count(position.enemy);
    if (rules_.stall == Stall::draw || lead == 0) {
      return learned(position, turns_left) + bead_bonus_ * lead;
    }
    // Where beads are counted at a stall, time is on the leader's side.
    const int waited = feature::longest_count - std::min(turns_left, feature::longest_count);
    return learned(position, feature::longest_count) + bead_bonus_ * lead +
           std::clamp(lead, -1, 1) * (60 + 4 * waited);
  }

 private:
  int learned(const Position& position, int turns_left) const {
    constexpr int limit = 10000;  // Well short of any proven result.
    return std::clamp(infer_(network_, position, turns_left, roles_[position.turn]), -limit, limit);
  }

  const Network& network_;
  Inference infer_ = fastest_inference();
  Rules rules_;
  int bead_bonus_;
  BySide<Role> roles_;
};

}  // namespace battisi::ai
