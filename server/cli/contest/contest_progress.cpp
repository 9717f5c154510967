#include "server/cli/contest/contest_progress.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "server/cli/contest/strengths.hpp"
#include "server/report/phrases.hpp"

namespace battisi::cli {

void ContestProgress::show(int finished_in_play) {
  const int finished = schedule_.games_of_finished_legs() + finished_in_play;
  if (const auto elo = schedule_.sprt()) {
    const ai::Tally& tally = schedule_.tally();
    if (tally.games() == 0) return;
    return progress_.show(fmt::format("{}: {}, LLR {:+.1f} of {:.1f}",
                                      report::counted(finished, "game"), difference_text(tally),
                                      tally.log_likelihood_ratio(*elo), ai::sprt_bound));
  }
  const int all = std::max(planned_games_, finished);  // A knockout's ties add to them.
  const auto now = std::chrono::steady_clock::now();
  if (!first_count_) first_count_ = {now, finished};
  std::string line = fmt::format("{} of {} played", finished, report::counted(all, "game"));
  const int timed = finished - first_count_->second;
  if (timed > 0) {
    const auto left = (now - first_count_->first) / timed * (all - finished);
    line += ", about " + report::time_text(std::chrono::ceil<protocol::Millis>(left)) + " left";
  }
  if (timed > 0 || progress_.is_at_terminal()) progress_.show(line);
}

void ContestProgress::tell_of_loss(const std::string& entrant, const protocol::GameId& game,
                                   const bots::Fault& fault, const std::filesystem::path& log) {
  if (!told_.emplace(entrant, fault.what).second) return;
  progress_.say(
      fmt::format("{} {}. That loses game {}; see {}", entrant, fault.text(), game, log.string()));
}

}  // namespace battisi::cli
