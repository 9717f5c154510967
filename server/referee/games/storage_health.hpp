// Whether the disk takes saves. After one fails, every game stands still until a probe commits.
#pragma once

#include "server/referee/games/presence.hpp"

namespace battisi::referee {

class StorageHealth {
 public:
  static constexpr Millis probe_interval = std::chrono::seconds{1};

  StorageHealth(Context& context, StoreJobs& jobs, LiveGames& games, Presence& presence)
      : context_(context), jobs_(jobs), games_(games), presence_(presence) {}

  bool is_down() const { return !std::holds_alternative<Working>(state_); }
  void save_failed();

  void probe_if_due();
  std::optional<Instant> next_probe() const;

 private:
  struct Working {};
  struct Down {
    Instant next_probe;
  };
  struct Probing {};

  void probed(SaveOutcome outcome);

  Context& context_;
  StoreJobs& jobs_;
  LiveGames& games_;
  Presence& presence_;
  std::variant<Working, Down, Probing> state_;
};

}  // namespace battisi::referee
