// What has been committed about players lately, for tasks that read of them before it was.
#pragma once

#include <map>

#include "server/club/terms.hpp"

namespace battisi::club {

class PlayerChanges {
 public:
  using Mark = std::uint64_t;

  void committed(const records::Write& write);
  // Call when no task is under way.
  void forget() { latest_.clear(); }

  Mark mark() const { return mark_; }
  // By an errand, so a player cannot do it by taking a new name.
  bool has_changed(PlayerId player, Mark since) const;
  // Gives its entrants their present names. True if that changed any.
  bool rename_entrants(records::EventRecord& event) const;

 private:
  struct Latest {
    Mark changed = 0;
    std::optional<std::string> name;
    std::optional<bool> is_bot;
  };

  std::map<PlayerId, Latest> latest_;
  Mark mark_ = 0;
};

}  // namespace battisi::club
