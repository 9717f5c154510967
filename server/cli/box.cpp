// `battisi box`: the two steps of a box's scripts that need more than a shell.
#include <sys/timex.h>

#include <ctime>
#include <fstream>
#include <iostream>
#include <memory>
#include <system_error>

#include "server/box/box_folder.hpp"
#include "server/cli/commands.hpp"

namespace battisi::cli {
namespace {

constexpr const char* list_of_countries = "/usr/share/zoneinfo/iso3166.tab";
constexpr std::int64_t year_2100 = 4'102'444'800;

struct BoxOptions {
  std::filesystem::path file;
  std::optional<std::filesystem::path> folder;
  std::time_t seconds = 0;
};

std::ifstream opened_for_box(const std::filesystem::path& file) {
  std::ifstream bytes{file, std::ios::binary};
  if (bytes) return bytes;
  throw std::system_error{errno, std::generic_category(), "cannot open " + file.string()};
}

int run_box_settings(const BoxOptions& options) {
  std::ifstream file = opened_for_box(options.file);
  std::ifstream countries = opened_for_box(list_of_countries);
  const auto settings = box::read_card_settings(file, countries);
  if (!settings) {
    for (const std::string& mistake : settings.error()) std::cerr << mistake << '\n';
    return flags::exit_failure;
  }
  if (options.folder) box::BoxFolder{*options.folder}.write(*settings);
  return 0;
}

// The kernel then counts the clock as right for about nine hours.
int run_box_date(const BoxOptions& options) {
  const timespec now{.tv_sec = options.seconds, .tv_nsec = 0};
  timex trusted{};
  trusted.modes = ADJ_STATUS | ADJ_MAXERROR;
  if (::clock_settime(CLOCK_REALTIME, &now) == 0 && ::ntp_adjtime(&trusted) >= 0) return 0;
  throw std::system_error{errno, std::generic_category(), "cannot set the clock"};
}

}  // namespace

flags::Command box_command() {
  const auto options = std::make_shared<BoxOptions>();
  const flags::Command settings{
      .name = "settings",
      .help = "Check a card's battisi.txt, and say what is wrong with it",
      .options = {{"FILE", "", "The file", flags::text(options->file), flags::Occurs::required},
                  {"FOLDER", "", "Write the settings here, for battisid --box",
                   flags::text(options->folder)}},
      .run = [options] { return run_box_settings(*options); }};
  const flags::Command date{
      .name = "date",
      .help = "Set this machine's clock, and mark it as right",
      .options = {{"SECONDS", "", "Since 1970", flags::number(options->seconds, 0, year_2100),
                   flags::Occurs::required}},
      .run = [options] { return run_box_date(*options); }};
  return {
      .name = "box", .help = "Steps of the battisi-box package", .subcommands = {settings, date}};
}

}  // namespace battisi::cli
