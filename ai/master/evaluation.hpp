// The master's static score under any rules.
#pragma once

#include <algorithm>
#include <optional>

#include "ai/master/network.hpp"
#include "ai/master/pressure.hpp"
#include "ai/seal.hpp"

namespace battisi::ai {

enum class Aim : std::uint8_t {
  result,   // By any means, so a search proves all that it can.
  natural,  // The same, but a side that is far ahead or behind still minds its beads.
  beads,    // Nothing else: the score is `bead_worth` for each that the search expects to gain.
};
constexpr auto names_of(Aim) { return words("result", "natural", "beads"); }

struct Judgement {
  Role role = Role::stronger;        // Of the side that the search is for.
  int bead_bonus = 0;                // For each bead of lead, on top of the network's score.
  const Network* network = nullptr;  // In place of the one that was trained for the rules.
  Aim aim = Aim::natural;
  bool knows_seals = true;  // Under Aim::beads they never count.
};

inline constexpr int bead_worth = 100;
// Under the default rules a smaller lead seldom wins, seal or no seal.
inline constexpr int telling_lead = 2;

// Takes neither side to be the stronger, and minds a bead even where the draw is safe.
constexpr Judgement impartial(const Network* network = nullptr) {
  return {Role::equal, bead_worth, network, Aim::result};
}

// Every score is for the side to move.
class Evaluation {
 public:
  // `thrift` is added for each bead that a side has gained on the other since `root`.
  Evaluation(const Judgement& judgement, const Rules& rules, const Position& root, int thrift)
      : accumulators_{accumulator_for(judgement, rules, root.turn == Side::red),
                      accumulator_for(judgement, rules, root.turn == Side::blue)},
        root_(root),
        rules_(rules),
        bead_bonus_(judgement.bead_bonus),
        beads_alone_(judgement.aim == Aim::beads),
        plays_on_(judgement.aim == Aim::natural),
        presses_(presses(judgement.role, rules)),
        thrift_(beads_alone_ ? bead_worth : thrift) {
    // While the game is close, a stronger player does not expect the other to settle for a seal.
    heeds_seal_[root.turn] = judgement.knows_seals && !beads_alone_;
    heeds_seal_[other(root.turn)] = judgement.knows_seals && (judgement.role != Role::stronger ||
                                                              lead_of(root) >= telling_lead);
    // A nearer target makes a lead easier to convert than the networks have learned.
    if (rules.losing_beads() > 0) bead_bonus_ = std::max(bead_bonus_, bead_worth);
  }

  int operator()(const Position& position) {
    if (beads_alone_) return drawn(position);
    constexpr int limit = 10000;  // Well short of any proven result.
    const int learned = std::clamp(
        infer_(accumulators_[position.turn], position, rules_.draw_turns - position.quiet), -limit,
        limit);
    int score = learned + bead_bonus_ * lead_of(position) + thrift_ * gain(position);
    if (presses_) score += sign_of(position) * pressure(position, root_.turn);
    const int held = held_by_seal(position, learned);
    const Side behind = score < held ? position.turn : other(position.turn);
    return heeds_seal_[behind] && cannot_lose(position, behind, rules_) ? held : score;
  }

  // Far enough behind, the side that the search is for takes a seal as its goal. Were a later one
  // as good as this, it would put the seal off until it was too late.
  std::optional<int> safely_sealed(const Position& position, int ply) const {
    const int sign = sign_of(position);
    if (sign * lead_of(position) > -telling_lead || !heeds_seal_[root_.turn]) return std::nullopt;
    if (!cannot_lose(position, root_.turn, rules_) || position.jumpers() != 0) return std::nullopt;
    return held_by_seal(position, 0) - sign * 2 * ply;
  }

  // Of two ways to a draw, the one that keeps more beads is a little better.
  int drawn(const Position& position) const {
    constexpr int least_thrift = 8;
    return std::max(thrift_, least_thrift) * gain(position);
  }

  int gain(const Position& position) const {
    return lead_of(position) - sign_of(position) * lead_of(root_);
  }
  int thrift() const { return thrift_; }
  bool counts_beads_alone() const { return beads_alone_; }

 private:
  int sign_of(const Position& position) const { return position.turn == root_.turn ? 1 : -1; }

  // A draw, but in a game the seal may yet be opened, so beads and position still count a little.
  int held_by_seal(const Position& position, int learned) const {
    return plays_on_ ? learned / 16 + bead_worth / 2 * gain(position) : drawn(position);
  }

  static Accumulator accumulator_for(const Judgement& judgement, const Rules& rules, bool own) {
    // There, the risks that pay against a weaker player lose to a good one.
    const Role role = rules.forced_capture ? Role::equal : judgement.role;
    return {judgement.network != nullptr ? *judgement.network : trained_network(rules),
            own ? role : opposite(role)};
  }

  BySide<Accumulator> accumulators_;
  Inference infer_ = fastest_inference();
  Position root_;
  Rules rules_;
  int bead_bonus_;
  bool beads_alone_;
  bool plays_on_;
  bool presses_;
  int thrift_;
  BySide<bool> heeds_seal_;
};

}  // namespace battisi::ai
