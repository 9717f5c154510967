// Those commands of `battisi admin` that take more than one request: adding, cards and bans.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "server/cli/class_list.hpp"

namespace battisi::cli {

struct PeopleCommands {
  void add() const;
  void card() const;
  void cards() const;
  void ban() const;

  DaemonChoice& daemon;
  const bool& json;
  std::optional<std::string> name{};
  ListChoice list{};
  std::string player{};
  std::vector<std::string> players{};
  std::optional<std::filesystem::path> sheet{};
  std::optional<bool> is_new{};
  bool everyone = false;
  bool whole_phone = false;
};

}  // namespace battisi::cli
