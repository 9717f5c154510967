// The options and the wording that the archive's commands share.
#pragma once

#include <filesystem>

#include "server/archive/filter.hpp"
#include "server/flags/command.hpp"
#include "server/store/archive_folder.hpp"

namespace battisi::cli {

struct FolderChoice {
  std::optional<std::filesystem::path> given;

  std::filesystem::path path() const { return given ? *given : store::usual_data_folder(); }
  store::Database open(store::Access access) const { return store::open_archive(path(), access); }
};

flags::Option folder_option(FolderChoice& folder);
flags::Option json_option(bool& json);

// `options`, then those that choose games.
std::vector<flags::Option> with_filter_options(archive::Filter& filter,
                                               std::vector<flags::Option> options);
// Throws UsageError if they are at odds with each other.
void check_filter(const archive::Filter& filter);

Expected<referee::GameId> checked_game_id(std::string_view text);

// Reports the games that cannot be read, so that a command can go on and still fail at its end.
class Damage {
 public:
  void report(const std::string& message);
  int exit_status() const { return found_ ? flags::exit_failure : 0; }

 private:
  bool found_ = false;
};

// "1 game", "2 games"
std::string counted(std::int64_t count, std::string_view noun);
// "2026-03-09 14:03", in UTC.
std::string minute_text(protocol::Millis since_1970);
// "Riya (p7)", "Guru (easy)", or an imported name alone.
std::string seat_label(const std::optional<referee::SeatRecord>& seat);

}  // namespace battisi::cli
