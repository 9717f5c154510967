// The folder in memory through which a box's root tells its server the settings. Each is a file of
// its own, so no text is ever quoted. deploy/box/scripts has root's side.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "server/box/card_settings.hpp"

namespace battisi::box {

class BoxFolder {
 public:
  explicit BoxFolder(std::filesystem::path path) : path_(std::move(path)) {}

  // In place of any earlier ones. Only the folder's owner and group can read them.
  void write(const CardSettings& settings) const;

  std::optional<std::string> name() const { return read("name"); }
  std::optional<std::string> unspent_secret() const;
  std::optional<WifiChoice> wifi() const;
  // If a stick is chosen. It exists only while that is plugged in.
  std::optional<std::filesystem::path> backups() const;
  std::filesystem::path socket() const { return path_ / "act"; }

 private:
  std::optional<std::string> read(std::string_view file) const;

  std::filesystem::path path_;
};

}  // namespace battisi::box
