// The options that the archive's commands share.
#pragma once

#include <filesystem>

#include "server/archive/filter.hpp"
#include "server/flags/command.hpp"
#include "server/store/archive_folder.hpp"

namespace battisi::cli {

struct FolderChoice {
  std::optional<std::filesystem::path> given;

  std::filesystem::path path() const { return given ? *given : store::usual_data_folder(); }
  store::Database open() const { return store::open_archive(path()); }
};

flags::Option folder_option(FolderChoice& folder);

// `options`, then those that choose games.
std::vector<flags::Option> with_filter_options(archive::Filter& filter,
                                               std::vector<flags::Option> options);
// Throws UsageError if they are at odds with each other.
void check_filter(const archive::Filter& filter);

Expected<records::GameId> checked_game_id(std::string_view text);

}  // namespace battisi::cli
