// Which legs a contest has still to play, and when a sequential test ends it.
#pragma once

#include <map>

#include "server/bots/contest_legs.hpp"
#include "server/cli/contest/contest_plan.hpp"
#include "server/cli/contest/stored_contest.hpp"

namespace battisi::cli {

struct Division {
  int lanes = 1;
  std::optional<int> games_of_leg;
};

// A round robin is played an opening at a time, if that lets copies of its entrants use more of
// the cores, or lets it be longer than an event, or stop early.
Division division_of(const protocol::admin::CreateEvent& terms, int entrants, bool is_a_test);

class Schedule {
 public:
  // It takes up where the database stands. The first three must outlive it.
  Schedule(const protocol::admin::CreateEvent& terms, const ContestPlan& plan,
           store::Database& database, std::optional<int> sprt);

  std::optional<bots::Leg> next_leg(std::size_t lane);
  void finish_leg(const std::string& event);

  bool is_over() const { return legs_finished_ == legs_made_ && !wants_new_leg(); }
  int games_of_finished_legs() const { return finished_games_; }
  // The sequential test's. It takes legs in their order, so quick games do not count first.
  std::optional<int> sprt() const { return sprt_; }
  const ai::Tally& tally() const { return tally_; }
  std::optional<bool> is_first_stronger() const { return is_first_stronger_; }

 private:
  int games_of_leg() const { return plan_.games_of_leg.value_or(terms_.games.value()); }
  bool wants_new_leg() const;
  void take_finished(const EventRecord& leg);
  void go_on_with_test();

  const protocol::admin::CreateEvent& terms_;
  const ContestPlan& plan_;
  store::Database& database_;
  std::optional<int> sprt_;

  int legs_made_ = 0;
  int finished_games_ = 0;
  int legs_finished_ = 0;
  std::vector<EventRecord> unfinished_;  // Of an earlier run, until a lane takes them up.

  std::map<records::EventId, EventRecord> untested_;
  std::int64_t next_to_test_ = 1;
  ai::Tally tally_;
  int stale_legs_ = 0;  // In a row, with nothing but repeats.
  std::optional<bool> is_first_stronger_;
};

}  // namespace battisi::cli
