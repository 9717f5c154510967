// Gets the endgame tables for the Guru without holding up a game: opens those in the cache, has a
// child process build what is missing or damaged, and hands over each larger set as it appears.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>

#include "ai/endgame/tables.hpp"
#include "server/referee/effects.hpp"

namespace battisi::daemon {

class TableProvider {
 public:
  // Both are called on its own thread, and never after its destructor has returned.
  struct Listener {
    std::function<void(std::shared_ptr<const ai::Tables>)> opened;
    std::function<void(referee::Note)> noted;
  };

  // With no folder it uses the user's cache. With fewer than two beads it does nothing.
  TableProvider(const std::optional<std::filesystem::path>& folder, int beads, Listener listener);
  TableProvider(const TableProvider&) = delete;
  TableProvider& operator=(const TableProvider&) = delete;
  // Kills the child. It waits for nothing: a slow disk or a starved child must not delay a stop.
  ~TableProvider();

 private:
  class Work;
  std::shared_ptr<Work> work_;
};

}  // namespace battisi::daemon
