#include "server/cli/contest/schedule.hpp"

#include <algorithm>

namespace battisi::cli {
namespace {

constexpr int games_of_opening = 2;
// Engines that always play the same learn nothing more once a file's openings have come round.
constexpr int most_stale_legs = 20;

}  // namespace

// Ratings belong to players, so a rated contest has no copies.
Division division_of(const protocol::admin::CreateEvent& terms, int entrants, bool is_a_test) {
  if (terms.format != protocol::EventFormat::round_robin) return {};
  const int games = terms.games.value();
  const int openings = (games + 1) / games_of_opening;
  const int lanes =
      terms.rated ? 1 : std::clamp(terms.boards.value() / (entrants / 2), 1, openings);
  if (lanes == 1 && games <= protocol::max_games_of_pairing && !is_a_test) return {};
  return {lanes, games_of_opening};
}

Schedule::Schedule(const protocol::admin::CreateEvent& terms, const ContestPlan& plan,
                   store::Database& database, std::optional<int> sprt)
    : terms_(terms), plan_(plan), database_(database), sprt_(sprt) {
  for (EventRecord& leg : stored_legs(database)) {
    ++legs_made_;
    if (leg.header.finished) {
      take_finished(leg);
    } else {
      unfinished_.push_back(std::move(leg));
    }
  }
}

bool Schedule::wants_new_leg() const {
  return legs_made_ * games_of_leg() < terms_.games && !is_first_stronger_ &&
         stale_legs_ < most_stale_legs;
}

std::optional<bots::Leg> Schedule::next_leg(std::size_t lane) {
  bots::Leg leg{.terms = terms_};
  if (lane < plan_.players.size()) leg.players = plan_.players[lane];
  const auto is_of_lane = [&](const records::EntrantRecord& entrant) {
    return plan_.tokens.size() == 1 || records::level_of(entrant.id) ||
           std::ranges::find(leg.players, entrant.id) != leg.players.end();
  };
  const auto begun = std::ranges::find_if(unfinished_, [&](const EventRecord& each) {
    return std::ranges::all_of(each.entrants, is_of_lane);
  });
  if (begun != unfinished_.end()) {
    leg.event = event_id_text(begun->header.id);
    unfinished_.erase(begun);
    return leg;
  }
  if (!wants_new_leg()) return std::nullopt;

  const int before = legs_made_++ * games_of_leg();
  leg.terms.games = std::min(games_of_leg(), *terms_.games - before);
  leg.terms.boards = terms_.boards.value() / static_cast<int>(plan_.tokens.size());
  const std::vector<Position>& all = terms_.openings.value();
  std::vector<Position>& openings = leg.terms.openings.emplace();
  for (int game = before; game < before + *leg.terms.games; game += games_of_opening)
    openings.push_back(all[static_cast<std::size_t>(game / games_of_opening) % all.size()]);
  return leg;
}

void Schedule::finish_leg(const std::string& event) {
  take_finished(stored_leg(database_, records::parse_event_id(event).value()));
}

void Schedule::take_finished(const EventRecord& leg) {
  ++legs_finished_;
  for (const records::PairingRecord& game : leg.pairings) finished_games_ += game.blue ? 1 : 0;
  if (!sprt_) return;
  untested_.emplace(leg.header.id, leg);
  go_on_with_test();
}

// The server numbers its events from 1, as they are made.
void Schedule::go_on_with_test() {
  while (!is_first_stronger_) {
    const auto next = untested_.extract(records::EventId{next_to_test_});
    if (!next) return;
    ++next_to_test_;
    const EventRecord& leg = next.mapped();
    const int before = tally_.games();
    for_each_opening(database_, leg, [&](const OpeningGames& games) {
      tally_.add(scored_for(leg.entrants.front().id, games));
    });
    stale_legs_ = tally_.games() == before ? stale_legs_ + 1 : 0;
    if (stale_legs_ == 0) is_first_stronger_ = tally_.is_stronger_by(*sprt_);
  }
}

}  // namespace battisi::cli
