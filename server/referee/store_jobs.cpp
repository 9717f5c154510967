#include "server/referee/store_jobs.hpp"

#include <algorithm>
#include <cassert>

#include "server/referee/club_desk.hpp"

namespace battisi::referee {
namespace {

bool is_for_club(const Write& write) {
  return write.is<PlayerChange, Reseating, EventChange, EventGameResult, RatedResult, NewSeason>();
}

}  // namespace

// Actions alone are of a game in memory, where nothing that is loaded replaces it.
std::vector<StoreJobs::Subject> StoreJobs::subjects_of(const std::vector<Write>& writes) {
  std::vector<Subject> subjects;
  for (const Write& write : writes) {
    if (const auto* player = write.get_if<PlayerRecord>()) subjects.emplace_back(player->id);
    if (const auto* change = write.get_if<PlayerChange>()) subjects.emplace_back(change->player);
    if (write.is<Reseating>()) subjects.emplace_back(Everything{});
    if (const auto* change = write.get_if<EventChange>()) subjects.emplace_back(change->event);
    if (const auto* result = write.get_if<EventGameResult>()) subjects.emplace_back(result->event);
    const auto* game = write.get_if<GameRecord>();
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
  }
  saves_.emplace(job, std::move(pending));
  context_.emit(Save{job, purpose, std::move(writes)});
}

void StoreJobs::start_load(std::string_view purpose, Query query, AfterLoad then) {
  const JobId job{++last_job_};
  loads_.emplace(job, PendingLoad{purpose, query, std::move(then)});
  context_.emit(Load{job, purpose, std::move(query)});
}

void StoreJobs::saved(JobId job, SaveOutcome outcome) {
  const auto asked = saves_.extract(job);
  assert(asked && "a save is answered once");
  // Saves that were made before a merge still name the player as they were.
  if (asked.mapped().reseats) {
    for (auto& [later, save] : saves_) {
      if (!save.subjects.empty()) save.subjects.emplace_back(Everything{});
    }
  }
  if (outcome == SaveOutcome::committed && !loads_.empty()) {
    for (Subject& subject : asked.mapped().subjects)
      commits_.push_back({JobId{last_job_}, std::move(subject)});
  }
  if (outcome == SaveOutcome::committed) {
    for (const Write& write : asked.mapped().for_club) context_.club->committed(write);
  }
  asked.mapped().then(outcome);
}

// A list is only shown, so it may be a moment old.
bool StoreJobs::is_out_of_date(JobId job, const Query& query, const Found& found) const {
  std::optional<Subject> subject;
  if (const auto* game = query.get_if<GameQuery>()) subject = game->game;
  if (const auto* event = query.get_if<EventQuery>()) subject = event->event;
  if (const auto* known = found.get_if<FoundPlayer>(); known != nullptr && known->player)
    subject = known->player->id;
  if (!subject) return false;
  const auto since = std::ranges::lower_bound(commits_, job, {}, &Commit::latest_job);
  return std::any_of(since, commits_.end(), [&](const Commit& commit) {
    return commit.subject == *subject || commit.subject == Subject{Everything{}};
  });
}

void StoreJobs::loaded(JobId job, Found found) {
  const auto asked = loads_.extract(job);
  assert(asked && "a load is answered once");
  auto& [purpose, query, then] = asked.mapped();
  const bool must_ask_again = is_out_of_date(job, query, found);
  while (!commits_.empty() &&
         (loads_.empty() || commits_.front().latest_job < loads_.begin()->first))
    commits_.pop_front();
  if (must_ask_again) return start_load(purpose, std::move(query), std::move(then));
  then(found);
}

}  // namespace battisi::referee
