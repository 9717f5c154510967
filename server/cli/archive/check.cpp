// `battisi archive check`: whether the archive is sound, and what to do if it is not.
#include <fmt/core.h>

#include <boost/json/value_from.hpp>
#include <iostream>
#include <memory>

#include "server/cli/archive/options.hpp"
#include "server/cli/archive/reporting.hpp"
#include "server/cli/commands.hpp"
#include "server/store/repair/check.hpp"
#include "server/store/tables/loss_rows.hpp"
#include "server/terminal/json_output.hpp"
#include "server/terminal/progress.hpp"

namespace battisi::cli {
namespace {

struct CheckOptions {
  FolderChoice folder;
  bool json = false;
};

void print_advice(const CheckOptions& options, const store::Findings& findings) {
  if (findings.is_sound()) {
    std::cout << fmt::format("The archive is sound: {}.\n", counted(findings.sound_games, "game"));
    return;
  }
  if (findings.file_damage && !findings.game_damage)
    std::cout << "Every game can be read, but another part of the file is damaged.\n";
  if (findings.file_damage)
    std::cout << "The first fault: " << printable(*findings.file_damage) << '\n';
  const std::vector<store::Backup> backups = store::find_backups(options.folder.path());
  std::cout
      << fmt::format("The archive is damaged: {} sound, {} not.\n",
                     counted(findings.sound_games, "game"), findings.damaged_games)
      << "Stop the server, and run `battisi archive rescue`. It keeps every sound game, and\n"
      << (backups.empty()
              ? "finds no backup here to fill the gaps from; if they are on a stick, plug it in."
              : "fills the gaps from " + printable(backups.front().file.string()) + ".")
      << "\nA card that has lost data once will do so again, so replace it soon.\n";
}

int run_check(const CheckOptions& options) {
  store::Database database = options.folder.open();
  terminal::Progress progress{"Checking"};
  std::int64_t lines = 0;
  const auto print = [&](const store::DamagedGame& game) {
    progress.clear();
    if (options.json) {
      const auto id =
          game.id.empty() ? boost::json::value() : boost::json::value(printable(game.id));
      terminal::print_json({{"game", id}, {"damage", printable(game.why)}});
    } else if (++lines <= most_damage_lines) {
      std::cout << "  " << game.text() << '\n';
    }
  };
  const store::Findings findings = store::check_archive(
      database, [&](std::optional<double> done) { progress.update(done); }, print);
  progress.clear();
  std::vector<std::string> losses;
  store::damage_in([&] {  // The findings say so, if there is any.
    losses = store::sentences_on_losses(database,
                                        static_cast<std::size_t>(store::count_losses(database)));
  });
  if (options.json) {
    boost::json::object summary{{"sound", findings.is_sound()},
                                {"sound_games", findings.sound_games},
                                {"damaged_games", findings.damaged_games},
                                {"file_damage", nullptr}};
    if (findings.file_damage) summary["file_damage"] = printable(*findings.file_damage);
    summary["losses"] = boost::json::value_from(losses);
    terminal::print_json(summary);
  } else {
    print_advice(options, findings);
    if (!losses.empty()) std::cout << "An earlier rescue could not rebuild these:\n";
    for (const std::string& loss : losses) std::cout << "  " << loss << '\n';
  }
  return findings.is_sound() ? 0 : flags::exit_failure;
}

}  // namespace

flags::Command check_command() {
  const auto options = std::make_shared<CheckOptions>();
  return {.name = "check",
          .help = "Read every page and row, replay every game, and say what is damaged",
          .options = {folder_option(options->folder), flags::json_option(options->json)},
          .run = [options] { return run_check(*options); }};
}

}  // namespace battisi::cli
