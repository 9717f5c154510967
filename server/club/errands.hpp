// Changes to who may do what, or to an event, take turns. So whatever an errand knows of a role, a
// ban, a code, a token or a pairing still holds when it saves.
#pragma once

#include <deque>

#include "server/club/asker.hpp"

namespace battisi::club {

// Refuses unless the save is committed.
Task<> until_committed(Later<records::SaveOutcome> saved);

class Errands;

// The turn. It passes on when this is destroyed.
class Errand {
 public:
  // In one commit. Each is a Write, or a vector of them.
  Task<> save(const auto&... writes) const {
    std::vector<records::Write> all;
    (append(all, writes), ...);
    return save_all(std::move(all));
  }
  // For a request that has more to wait for, and nothing more to save.
  void end() { errands_.reset(); }

  // What the audit list is to say of it, if it is saved. It comes with `time`, `by` and `action`.
  records::AuditEntry entry;

 private:
  friend class Errands;
  struct PassOn {
    void operator()(Errands* errands) const;
  };

  Errand(Errands& errands, std::string_view purpose) : errands_(&errands), purpose_(purpose) {}

  static void append(std::vector<records::Write>& all, records::Write one) {
    all.push_back(std::move(one));
  }
  static void append(std::vector<records::Write>& all, const std::vector<records::Write>& some) {
    all.insert(all.end(), some.begin(), some.end());
  }
  Task<> save_all(std::vector<records::Write> writes) const;

  std::unique_ptr<Errands, PassOn> errands_;
  std::string_view purpose_;
};

class Errands {
 public:
  Errands(const referee::Context& context, referee::Sessions& sessions, referee::StoreJobs& jobs)
      : context_(context), sessions_(sessions), jobs_(jobs) {}

  // Organisers go first, and then those at the door, so that no crowd can keep them waiting. It
  // refuses if the asker has gone meanwhile, or has lost the role. Load before it whatever is
  // large, or is a player's.
  Task<Errand> begin(const Asker& asker);
  // The server's own. The first queues among the organisers', and the second among the hellos.
  Task<Errand> begin_own(std::string_view purpose) { return begin_in(of_organisers_, purpose); }
  Task<Errand> begin_at_door(std::string_view purpose) { return begin_in(at_the_door_, purpose); }

  // Gives the turn to whoever is next, if it is free. True if it did.
  bool pass_on();

 private:
  friend class Errand;
  struct Waiting {
    const Asker* asker = nullptr;  // Null for the server's own.
    Later<> turn;
  };

  Task<Errand> begin_in(std::deque<Waiting>& queue, std::string_view purpose);
  Later<> queue_up(std::deque<Waiting>& queue, const Asker* asker);

  const referee::Context& context_;
  referee::Sessions& sessions_;
  referee::StoreJobs& jobs_;
  std::deque<Waiting> of_organisers_;
  std::deque<Waiting> at_the_door_;
  std::deque<Waiting> of_players_;
  bool is_taken_ = false;
  bool was_own_ = false;  // Whether the latest turn went to the server's own.
};

}  // namespace battisi::club
