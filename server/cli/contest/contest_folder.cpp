#include "server/cli/contest/contest_folder.hpp"

#include <fmt/core.h>
#include <sys/file.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <sstream>

namespace battisi::cli {
namespace {

namespace contest_file {
constexpr const char* lock = "contest.lock";  // It also marks the folder as a contest's.
constexpr const char* data = "data";
constexpr const char* plan = "data/contest.json";  // It has tokens, and that folder is private.
constexpr const char* logs = "logs";
constexpr const char* server_log = "battisid.log";
constexpr const char* losses = "faults.txt";
constexpr const char* page = "standings.html";
constexpr const char* spreadsheet = "standings.csv";
constexpr const char* games = "games.txt";
constexpr const char* json_lines = "games.jsonl";
constexpr std::array all{lock, data,        logs,  server_log, losses,
                         page, spreadsheet, games, json_lines};
}  // namespace contest_file

constexpr std::uintmax_t max_plan_bytes = std::uintmax_t{16} * 1024 * 1024;

std::filesystem::path claimed_lock_file(const std::filesystem::path& folder) {
  using namespace contest_file;
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  if (error) throw std::system_error{error, "cannot make the folder " + folder.string()};
  if (exists(folder / lock)) return folder / lock;
  for (const char* name : all) {
    if (!exists(symlink_status(folder / name))) continue;
    throw std::runtime_error{
        fmt::format("{} is not a contest's, and would be overwritten: give another --out",
                    (folder / name).string())};
  }
  return folder / lock;
}

}  // namespace

ContestFolder::ContestFolder(std::filesystem::path path)
    : path_(std::move(path)), lock_(claimed_lock_file(path_), O_RDWR | O_CREAT) {
  if (::flock(lock_.descriptor(), LOCK_EX | LOCK_NB) != 0) {
    lock_.check(errno == EWOULDBLOCK, "lock");
    throw std::runtime_error{"another contest is running in " + path_.string()};
  }
  std::filesystem::create_directories(path_ / contest_file::logs);
}

bool ContestFolder::owns(const std::filesystem::path& folder, const std::filesystem::path& entry) {
  std::error_code absent;
  return equivalent(entry, folder, absent) ||
         (equivalent(entry.parent_path(), folder, absent) &&
          std::ranges::count(contest_file::all, entry.filename()) > 0);
}

std::filesystem::path ContestFolder::data() const { return path_ / contest_file::data; }
std::filesystem::path ContestFolder::page() const { return path_ / contest_file::page; }
std::filesystem::path ContestFolder::spreadsheet() const {
  return path_ / contest_file::spreadsheet;
}
std::filesystem::path ContestFolder::server_log() const { return path_ / contest_file::server_log; }
std::filesystem::path ContestFolder::log_of(const std::string& entrant) const {
  return path_ / contest_file::logs / Entrant{entrant}.log_name();
}

std::optional<ContestPlan> ContestFolder::read_plan() const {
  const std::filesystem::path file = path_ / contest_file::plan;
  if (!exists(file)) return std::nullopt;
  std::ostringstream text;
  if (file_size(file) <= max_plan_bytes) text << std::ifstream{file}.rdbuf();
  auto plan = parse_plan(text.view());
  if (!plan) throw std::runtime_error{"cannot read " + file.string() + ": " + plan.error().message};
  return *std::move(plan);
}

void ContestFolder::write_plan(const ContestPlan& plan) const {
  os::replace_private_file(path_ / contest_file::plan, plan_text(plan));
}

void ContestFolder::discard_unplanned() const {
  std::filesystem::remove_all(data());
  std::filesystem::remove(path_ / contest_file::losses);
}

// No part has a tab or a line end, since all are printable.
void ContestFolder::add_loss(const Loss& loss) const {
  const std::string line =
      fmt::format("{}\t{}\t{}\t{}\n", loss.game, loss.entrant, loss.fault.what, loss.fault.detail);
  os::OpenFile{path_ / contest_file::losses, O_WRONLY | O_CREAT | O_APPEND}.write(line);
}

std::vector<ContestFolder::Loss> ContestFolder::read_losses() const {
  std::vector<Loss> losses;
  std::ifstream in{path_ / contest_file::losses};
  for (std::string line; std::getline(in, line);) {
    std::istringstream fields{line};
    Loss loss;
    for (std::string* field : {&loss.game, &loss.entrant, &loss.fault.what, &loss.fault.detail})
      std::getline(fields, *field, '\t');
    if (fields) losses.push_back(std::move(loss));
  }
  return losses;
}

os::OpenFile ContestFolder::new_games_file() const {
  return {path_ / contest_file::games, O_WRONLY | O_CREAT | O_TRUNC, 0666};
}

os::OpenFile ContestFolder::new_json_lines_file() const {
  return {path_ / contest_file::json_lines, O_WRONLY | O_CREAT | O_TRUNC, 0666};
}

}  // namespace battisi::cli
