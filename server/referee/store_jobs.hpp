// Saves and loads in flight. Each goes to the store under an id that means nothing outside, and
// what to do with its answer is said where it is asked for.
//
// Loads run beside commits, so an answer can be out of date when it comes. One about a game, a
// player or an event that has changed meanwhile is asked for again.
#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <deque>
#include <list>
#include <map>
#include <set>

#include "server/referee/context.hpp"

namespace battisi::referee {

enum class Priority : std::uint8_t {
  ordinary,   // It queues, and all who queue with the same query share one load.
  urgent,     // It goes before those. It is for someone at the door.
  insistent,  // Likewise. If commits keep overtaking it, all but moves wait for it. An organiser's.
};

struct LoadTerms {
  Priority priority = Priority::ordinary;
  std::function<bool()> is_wanted;  // If it is set and says no, a load that queued may be skipped.
};

class StoreJobs {
 public:
  static constexpr std::size_t ordinary_loads_at_once = 32;
  static constexpr int tries_before_insisting = 2;
  static constexpr int most_tries = 8;  // Then one that does not insist fails.

  using AfterSave = std::function<void(SaveOutcome)>;

  explicit StoreJobs(Context& context) : context_(context) {}

  // `purpose` is a literal. `then` runs once, in a later input.
  void save(std::string_view purpose, std::vector<Write> writes, AfterSave then);

  // `then` takes a pointer to the query's Answer, which is null if the store was not read.
  template <class Asked, class Then>
  void load(std::string_view purpose, Asked query, LoadTerms terms, Then then) {
    AfterLoad take = [then = std::move(then)](const Found& found) {
      then(std::get_if<typename Asked::Answer>(&found));
    };
    add_load({purpose, std::move(query), terms.priority},
             {std::move(take), std::move(terms.is_wanted)});
  }

  void saved(JobId job, SaveOutcome outcome);
  void loaded(JobId job, const Found& found);
  // The store was changed, and not by a save.
  void outdate_loads() { note_commit(Everything{}); }

  // Whether a save in flight makes one player of them.
  bool is_merging(PlayerId one, PlayerId another) const {
    return one != another &&
           (reseating_ == std::pair{one, another} || reseating_ == std::pair{another, one});
  }
  // Whether a save in flight is an organiser's new name for them.
  bool is_renaming(PlayerId player) const { return reseating_ == std::pair{player, player}; }

 private:
  using AfterLoad = std::function<void(const Found&)>;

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
  struct Waiter {
    AfterLoad then;
    std::function<bool()> is_wanted;
  };
  struct PendingLoad {
    std::string_view purpose;
    Query query;
    Priority priority = Priority::ordinary;
    std::vector<Waiter> waiters;
    int tries = 0;

    bool holds_saves_back() const {
      return priority == Priority::insistent && tries > tries_before_insisting;
    }
  };
  struct Commit {
    JobId latest_job;  // When it was reported. Loads up to this one may have missed it.
    Subject subject;
  };

  static std::vector<Subject> subjects_of(const std::vector<Write>& writes);
  void note_commit(Subject subject);
  void add_load(PendingLoad load, Waiter waiter);
  bool may_start(const Query& query) const;
  void start(PendingLoad load);
  void start_queued_loads();
  void send_held_saves();
  bool is_out_of_date(JobId job, const Query& query, const Found& found) const;

  Context& context_;
  std::uint64_t last_job_ = 0;
  boost::unordered_flat_map<JobId, PendingSave> saves_;
  std::optional<std::pair<PlayerId, PlayerId>> reseating_;
  std::map<JobId, PendingLoad> loads_;
  std::deque<Commit> commits_;  // Since the oldest of those loads.

  std::set<Query> ordinary_in_flight_;
  std::list<PendingLoad> queue_;
  std::map<Query, PendingLoad*> queued_;
  int insisting_loads_ = 0;
  std::vector<Save> held_saves_;
};

}  // namespace battisi::referee
