#include "server/referee/store_jobs.hpp"

#include <algorithm>
#include <cassert>

#include "server/referee/club_desk.hpp"

namespace battisi::referee {
namespace {

bool is_for_club(const Write& write) {
  return holds<PlayerChange, Reseating, ClubSettings, AuditEntry, EventChange, EventGameResult,
               RatedResult, NewSeason>(write);
}

}  // namespace

// Saves

// Actions alone are of a game in memory, where nothing that is loaded replaces it.
std::vector<StoreJobs::Subject> StoreJobs::subjects_of(const std::vector<Write>& writes) {
  std::vector<Subject> subjects;
  for (const Write& write : writes) {
    if (const auto* player = std::get_if<PlayerRecord>(&write)) subjects.emplace_back(player->id);
    if (const auto* change = std::get_if<PlayerChange>(&write))
      subjects.emplace_back(change->player);
    if (holds<Reseating>(write)) subjects.emplace_back(Everything{});
    if (const auto* change = std::get_if<EventChange>(&write)) subjects.emplace_back(change->event);
    if (const auto* result = std::get_if<EventGameResult>(&write))
      subjects.emplace_back(result->event);
    const auto* game = std::get_if<GameRecord>(&write);
    if (game == nullptr) continue;
    subjects.emplace_back(game->id);
    for (const Side side : both_sides) {
      if (const auto player = game->player_at(side)) subjects.emplace_back(*player);
    }
  }
  return subjects;
}

void StoreJobs::save(std::string_view purpose, std::vector<Write> writes, AfterSave then) {
  assert(!writes.empty() && "an empty commit would not reach the disk");
  const JobId job{++last_job_};
  std::vector<Subject> subjects = subjects_of(writes);
  const bool reseats = std::ranges::count(subjects, Subject{Everything{}}) > 0;
  PendingSave pending{std::move(then), std::move(subjects), reseats};
  for (const Write& write : writes) {
    if (is_for_club(write)) pending.for_club.push_back(write);
    if (const auto* reseating = std::get_if<Reseating>(&write))
      reseating_ = {reseating->from, reseating->into.id};
  }
  const bool must_wait = insisting_loads_ > 0 && !holds<NewActions>(writes.front());
  saves_.emplace(job, std::move(pending));
  Save save{job, purpose, std::move(writes)};
  if (must_wait) return held_saves_.push_back(std::move(save));
  context_.emit(std::move(save));
}

void StoreJobs::saved(JobId job, SaveOutcome outcome) {
  const auto found = saves_.find(job);
  assert(found != saves_.end() && "a save is answered once");
  PendingSave asked = std::move(found->second);
  saves_.erase(found);
  // Saves that were made before a merge still name the player as they were.
  if (asked.reseats) {
    reseating_.reset();
    for (auto& [later, save] : saves_) {
      if (!save.subjects.empty()) save.subjects.emplace_back(Everything{});
    }
  }
  if (outcome == SaveOutcome::committed) {
    for (Subject& subject : asked.subjects) note_commit(std::move(subject));
    for (const Write& write : asked.for_club) context_.club->committed(write);
  }
  asked.then(outcome);
}

void StoreJobs::note_commit(Subject subject) {
  if (!loads_.empty()) commits_.push_back({JobId{last_job_}, std::move(subject)});
}

void StoreJobs::send_held_saves() {
  for (Save& save : std::exchange(held_saves_, {})) context_.emit(std::move(save));
}

// Loads

// One that is in flight cannot be shared, since it may miss a commit that the newcomer knows of.
void StoreJobs::add_load(PendingLoad load, Waiter waiter) {
  const bool is_ordinary = load.priority == Priority::ordinary;
  if (const auto queued = queued_.find(load.query); is_ordinary && queued != queued_.end())
    return queued->second->waiters.push_back(std::move(waiter));
  load.waiters.push_back(std::move(waiter));
  if (!is_ordinary || may_start(load.query)) return start(std::move(load));
  queue_.push_back(std::move(load));
  queued_.emplace(queue_.back().query, &queue_.back());
}

bool StoreJobs::may_start(const Query& query) const {
  return ordinary_in_flight_.size() < ordinary_loads_at_once &&
         !ordinary_in_flight_.contains(query);
}

void StoreJobs::start(PendingLoad load) {
  const JobId job{++last_job_};
  ++load.tries;
  if (load.holds_saves_back()) ++insisting_loads_;
  if (load.priority == Priority::ordinary) ordinary_in_flight_.insert(load.query);
  context_.emit(Load{job, load.purpose, load.query, load.priority != Priority::ordinary});
  loads_.emplace(job, std::move(load));
}

void StoreJobs::start_queued_loads() {
  const auto is_wanted = [](const Waiter& each) { return !each.is_wanted || each.is_wanted(); };
  while (ordinary_in_flight_.size() < ordinary_loads_at_once) {
    const auto next = std::ranges::find_if(
        queue_, [&](const PendingLoad& each) { return may_start(each.query); });
    if (next == queue_.end()) return;
    PendingLoad load = std::move(*next);
    queued_.erase(load.query);
    queue_.erase(next);
    if (std::ranges::any_of(load.waiters, is_wanted)) {
      start(std::move(load));
    } else {
      for (const Waiter& waiter : load.waiters) waiter.then(LoadFailed{});
    }
  }
}

// A list is only shown, so it may be a moment old.
bool StoreJobs::is_out_of_date(JobId job, const Query& query, const Found& found) const {
  std::optional<Subject> subject;
  if (const auto* game = std::get_if<GameQuery>(&query)) subject = game->game;
  if (const auto* event = std::get_if<EventQuery>(&query)) subject = event->event;
  if (const auto* known = std::get_if<FoundPlayer>(&found); known != nullptr && known->player)
    subject = known->player->id;
  if (!subject) return false;
  const auto since = std::ranges::lower_bound(commits_, job, {}, &Commit::latest_job);
  return std::any_of(since, commits_.end(), [&](const Commit& commit) {
    return commit.subject == *subject || commit.subject == Subject{Everything{}};
  });
}

void StoreJobs::loaded(JobId job, const Found& found) {
  const auto asked = loads_.extract(job);
  assert(asked && "a load is answered once");
  PendingLoad& load = asked.mapped();
  const bool is_stale = is_out_of_date(job, load.query, found);
  while (!commits_.empty() &&
         (loads_.empty() || commits_.front().latest_job < loads_.begin()->first))
    commits_.pop_front();
  if (load.holds_saves_back()) --insisting_loads_;
  if (is_stale && (load.priority == Priority::insistent || load.tries < most_tries))
    return start(std::move(load));

  if (insisting_loads_ == 0) send_held_saves();
  static const Found failed;
  for (const Waiter& waiter : load.waiters) waiter.then(is_stale ? failed : found);
  if (load.priority == Priority::ordinary) ordinary_in_flight_.erase(load.query);
  start_queued_loads();
}

}  // namespace battisi::referee
