// Saves and loads in flight. Each goes to the store under an id that means nothing outside, and
// what to do with its answer is said where it is asked for.
//
// Loads run beside commits, so an answer can be out of date when it comes. One about a game, a
// player or an event that has changed meanwhile is asked for again.
#pragma once

#include <deque>
#include <map>
#include <unordered_map>

#include "server/referee/context.hpp"

namespace battisi::referee {

class StoreJobs {
 public:
  using AfterSave = std::function<void(SaveOutcome)>;

  explicit StoreJobs(Context& context) : context_(context) {}

  // `purpose` is a literal. `then` runs once, in a later input.
  void save(std::string_view purpose, std::vector<Write> writes, AfterSave then);

  // `then` takes a pointer to the query's Answer, which is null if the store could not be read.
  template <class Asked, class Then>
  void load(std::string_view purpose, Asked query, Then then) {
    start_load(purpose, std::move(query), [then = std::move(then)](Found& found) {
      then(found.get_if<typename Asked::Answer>());
    });
  }

  void saved(JobId job, SaveOutcome outcome);
  void loaded(JobId job, Found found);

 private:
  using AfterLoad = std::function<void(Found&)>;

  struct Everything {
    bool operator==(const Everything&) const = default;
  };
  using Subject = std::variant<GameId, PlayerId, EventId, Everything>;

  struct PendingSave {
    AfterSave then;
    std::vector<Subject> subjects;
    bool reseats = false;
    std::vector<Write> for_club;
  };
  struct PendingLoad {
    std::string_view purpose;
    Query query;
    AfterLoad then;
  };
  struct Commit {
    JobId latest_job;  // When it was reported. Loads up to this one may have missed it.
    Subject subject;
  };

  static std::vector<Subject> subjects_of(const std::vector<Write>& writes);
  void start_load(std::string_view purpose, Query query, AfterLoad then);
  bool is_out_of_date(JobId job, const Query& query, const Found& found) const;

  Context& context_;
  std::uint64_t last_job_ = 0;
  std::unordered_map<JobId, PendingSave> saves_;
  std::map<JobId, PendingLoad> loads_;
  std::deque<Commit> commits_;  // Since the oldest of those loads.
};

}  // namespace battisi::referee
