// `battisi archive rescue`: a sound archive from all that can be read of a damaged one.
#include <fmt/core.h>

#include <iostream>
#include <memory>

#include "server/cli/archive/archive_writer.hpp"
#include "server/cli/archive/interruptible_job.hpp"
#include "server/cli/archive/options.hpp"
#include "server/cli/archive/reporting.hpp"
#include "server/cli/commands.hpp"
#include "server/store/repair/rescue.hpp"
#include "server/terminal/json_output.hpp"

namespace battisi::cli {
namespace {

using store::Fate;

struct RescueOptions {
  FolderChoice folder;
  bool json = false;
};

// Nothing if the archive is sound.
std::optional<store::Rescue> rescue_if_damaged(const store::DataFolder& folder,
                                               std::int64_t& sound_games) {
  // As it is opened for use, since a rescue's own way reads past some damage without a word.
  const auto damage = store::damage_in([&] {
    InterruptibleJob job{"Checking"};
    store::Database database = store::Database::at_rest(folder.database());
    const store::Findings findings = store::check_archive(database, job.on_progress());
    if (!findings.is_sound()) throw store::damage(findings.summary());
    sound_games = findings.sound_games;
  });
  if (!damage) return std::nullopt;
  InterruptibleJob job{"Rescuing"};
  return store::rescue(folder, job.on_progress());
}

void print_rescue_json(const std::optional<store::Rescue>& rescue, std::int64_t sound_games) {
  const store::Salvage untouched{.games = sound_games};
  const store::Salvage& salvage = rescue ? rescue->salvage : untouched;
  for (const auto& [game, fate] : salvage.casualties)
    terminal::print_json(
        {{"game", game.empty() ? boost::json::value() : boost::json::value(printable(game))},
         {"fate", name_of(fate)}});
  boost::json::object summary{{"games", salvage.games}, {"kept_in", nullptr}, {"backup", nullptr}};
  if (rescue) summary["kept_in"] = printable(rescue->kept_in.string());
  if (salvage.backup) summary["backup"] = printable(salvage.backup->string());
  for (const Fate fate : {Fate::from_backup, Fate::cut_short, Fate::lost})
    summary[name_of(fate)] = salvage.count(fate);
  summary["may_have_lost_players"] = salvage.may_have_lost_players;
  summary["may_have_lost_ratings"] = salvage.may_have_lost_ratings;
  summary["may_have_lost_events"] = salvage.may_have_lost_events;
  summary["names_lost"] = salvage.names_lost;
  summary["new_identity"] = salvage.has_new_identity;
  terminal::print_json(summary);
}

void print_rescue(const store::Rescue& rescue) {
  const store::Salvage& salvage = rescue.salvage;
  store::describe_losses(salvage,
                         [](const std::string& line) { std::cout << "  " << line << '\n'; });
  std::cout << fmt::format(
      "The archive is sound again, with {}: {} from a backup, {} cut short. Lost: {}.\n",
      counted(salvage.games, "game"), salvage.count(Fate::from_backup),
      salvage.count(Fate::cut_short), salvage.count(Fate::lost));
  if (!salvage.backup && salvage.count(Fate::lost) > 0)
    std::cout << "No backup of this server was found.\n";
  std::cout << "The damaged database is kept in " << printable(rescue.kept_in.string()) << ".\n";
}

int run_rescue(const RescueOptions& options) {
  store::check_access(options.folder.path(), store::Access::write);
  const auto folder = hold_alone(options.folder.path());
  std::int64_t sound_games = 0;
  const auto rescue = rescue_if_damaged(*folder, sound_games);
  if (options.json) {
    print_rescue_json(rescue, sound_games);
  } else if (rescue) {
    print_rescue(*rescue);
  } else {
    std::cout << fmt::format("The archive is sound, with {}, so nothing was changed.\n",
                             counted(sound_games, "game"));
  }
  return 0;
}

}  // namespace

flags::Command rescue_command() {
  const auto options = std::make_shared<RescueOptions>();
  return {.name = "rescue",
          .help = "Make a sound database from a damaged one and its backups",
          .options = {folder_option(options->folder), flags::json_option(options->json)},
          .run = [options] { return run_rescue(*options); }};
}

}  // namespace battisi::cli
