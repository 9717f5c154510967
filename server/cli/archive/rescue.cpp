// `battisi archive rescue`: a sound archive from all that can be read of a damaged one.
#include <fmt/core.h>

#include <boost/json/value_from.hpp>
#include <iostream>
#include <memory>

#include "server/cli/archive/archive_writer.hpp"
#include "server/cli/archive/interruptible_job.hpp"
#include "server/cli/archive/options.hpp"
#include "server/cli/archive/reporting.hpp"
#include "server/cli/commands.hpp"
#include "server/store/repair/backup_folders.hpp"
#include "server/store/repair/rescue.hpp"
#include "server/terminal/json_output.hpp"

namespace battisi::cli {
namespace {

using store::Fate;
using store::LossKind;

struct RescueOptions {
  FolderChoice folder;
  std::optional<std::filesystem::path> from;
  bool accept = false;
  bool json = false;
};

struct Condition {
  bool is_sound = false;
  std::int64_t games = 0;
  std::int64_t losses = 0;  // Of earlier rescues.
  bool awaits_backups = false;
};

// As it is opened for use, since a rescue's own way reads past some damage without a word.
Condition condition_of(const store::DataFolder& folder) {
  Condition condition;
  store::damage_in([&] {
    InterruptibleJob job{"Checking"};
    store::Database database = store::Database::at_rest(folder.database());
    const store::Findings findings = store::check_archive(database, job.on_progress());
    if (!findings.is_sound()) return;
    condition = {true, findings.sound_games, store::count_losses(database),
                 store::awaits_backups(database)};
  });
  return condition;
}

boost::json::value text_or_null(const std::optional<std::filesystem::path>& path) {
  return path ? boost::json::value(printable(path->string())) : boost::json::value();
}

void print_rescue_json(const store::Rescue& rescue) {
  const store::Salvage& salvage = rescue.salvage;
  for (const auto& [game, fate] : salvage.casualties)
    terminal::print_json(
        {{"game", game.empty() ? boost::json::value() : boost::json::value(printable(game))},
         {"fate", name_of(fate)}});
  boost::json::object summary{
      {"games", salvage.games}, {"kept_in", nullptr}, {"backup", text_or_null(salvage.backup)}};
  if (!rescue.kept_in.empty()) summary["kept_in"] = text_or_null(rescue.kept_in);
  for (const Fate fate : {Fate::from_backup, Fate::cut_short, Fate::lost})
    summary[name_of(fate)] = salvage.count(fate);
  const auto lost = [&](auto... kinds) { return (salvage.kinds_lost.contains(kinds) || ...); };
  summary["may_have_lost_players"] = lost(LossKind::player);
  summary["may_have_lost_ratings"] = lost(LossKind::rating);
  summary["may_have_lost_events"] = lost(LossKind::event, LossKind::entrant, LossKind::pairing);
  summary["names_lost"] = salvage.names_lost;
  summary["new_identity"] = lost(LossKind::identity);
  summary["losses"] = boost::json::value_from(salvage.losses);
  summary["missing_folder"] = text_or_null(rescue.missing_folder);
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
  if (salvage.is_whole()) {
    std::cout << "Everything was rebuilt.\n";
    if (rescue.missing_folder)
      std::cout << "It did not need the backups in " << printable(rescue.missing_folder->string())
                << ", which are out of reach.\n";
  } else if (!rescue.missing_folder) {
    if (!salvage.backup) std::cout << "No backup of this server was found.\n";
    std::cout << "If you have another backup, `battisi archive rescue --from FILE` looks there for "
                 "what is lost.\n";
  }
  std::cout << "The old database is kept in " << printable(rescue.kept_in.string()) << ".\n";
}

// A script must not take it for done.
int report_unfinished() {
  std::cerr << "battisi: the rescue is not finished, since the backups are out of reach. The "
               "server may run meanwhile.\n"
               "If they are gone for good, run `battisi archive rescue --accept`.\n";
  return flags::exit_failure;
}

int report_untouched(const RescueOptions& options, const store::DataFolder& folder,
                     const Condition& condition) {
  store::Rescue untouched{.salvage = {.games = condition.games},
                          .missing_folder = store::missing_backup_folder(folder.path())};
  {
    store::Database database = store::Database::at_rest(folder.database());
    untouched.salvage.losses =
        store::sentences_on_losses(database, static_cast<std::size_t>(condition.losses));
  }
  if (options.json) {
    print_rescue_json(untouched);
  } else {
    std::cout << fmt::format("The archive is sound, with {}, so nothing was changed.\n",
                             counted(condition.games, "game"));
    if (condition.losses > 0) std::cout << "An earlier rescue could not rebuild these:\n";
    for (const std::string& loss : untouched.salvage.losses) std::cout << "  " << loss << '\n';
  }
  return condition.awaits_backups ? report_unfinished() : 0;
}

int run_accept(const RescueOptions& options, const store::DataFolder& folder,
               const Condition& condition) {
  if (options.from) throw std::runtime_error{"give --from or --accept, and not both"};
  if (!condition.is_sound)
    throw std::runtime_error{"the archive is damaged: rescue it first, without --accept"};
  if (condition.losses > 0) store::accept_losses(folder);
  store::release_backups(
      folder.path());  // A restore may have emptied the list, and left them held.
  if (options.json) {
    terminal::print_json({{"accepted", condition.losses}});
  } else {
    std::cout << fmt::format("Losses taken off the list: {}.\n", condition.losses);
  }
  return 0;
}

int run_rescue(const RescueOptions& options) {
  store::check_access(options.folder.path(), store::Access::write);
  const auto folder = hold_alone(options.folder.path());
  const Condition condition = condition_of(*folder);
  if (options.accept) return run_accept(options, *folder, condition);
  const bool can_finish =
      options.from ? condition.losses > 0
                   : condition.awaits_backups && !store::missing_backup_folder(folder->path());
  if (condition.is_sound && !can_finish) return report_untouched(options, *folder, condition);
  const store::Rescue rescue = [&] {
    InterruptibleJob job{"Rescuing"};
    return store::rescue(*folder, job.on_progress(), options.from);
  }();
  options.json ? print_rescue_json(rescue) : print_rescue(rescue);
  return rescue.salvage.kinds_lost.contains(LossKind::folder) ? report_unfinished() : 0;
}

}  // namespace

flags::Command rescue_command() {
  const auto options = std::make_shared<RescueOptions>();
  return {.name = "rescue",
          .help = "Make a sound database from a damaged one and its backups",
          .options = {folder_option(options->folder),
                      flags::json_option(options->json),
                      {"--from", "FILE", "Use this backup, also for what an earlier rescue lost",
                       flags::text(options->from)},
                      {"--accept", "", "Give up what earlier rescues lost, and stop listing it",
                       flags::turn_on(options->accept)}},
          .run = [options] { return run_rescue(*options); }};
}

}  // namespace battisi::cli
