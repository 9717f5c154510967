#include "server/cli/contest/entrants.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>

#include "ai/level.hpp"
#include "battisi/protocol/player_name.hpp"
#include "server/cli/contest/contest_folder.hpp"
#include "server/flags/command.hpp"

namespace battisi::cli {
namespace {

Expected<Entrant> parse_guru_entrant(std::string_view text) {
  const auto entry = records::parse_guru_entry(text);
  if (!entry) return entry.error();
  const auto level = flags::parse_word<ai::Level>(records::level_of(entry->id).value());
  if (!level) return Problem{"for the Guru's level, " + level.error().message};
  return Entrant{entry->id,
                 entry->nodes ? fmt::format("{},nodes={}", entry->id, *entry->nodes) : entry->id};
}

// In any case of letters, as the folder may have come from a system that does not mind.
std::optional<std::string> command_in(const std::filesystem::path& folder) {
  using Way = std::pair<std::string_view, std::string_view>;
  constexpr std::array ways{Way{"bot.py", "python3 "}, Way{"bot.mjs", "node "},
                            Way{"bot.js", "node "}, Way{"bot", "./"}};
  for (const auto& [file, runner] : ways) {
    std::error_code unreadable;
    for (const auto& entry : std::filesystem::directory_iterator{folder, unreadable}) {
      const std::string name = entry.path().filename();
      if (lower_case(name) == file && !entry.is_directory(unreadable))
        return fmt::format("exec {}{}", runner, name);
    }
  }
  return std::nullopt;
}

// Such as .git, __MACOSX, or the class's virtual environment, which every entrant must read.
bool is_made_by_a_tool(const std::filesystem::path& folder) {
  const std::string name = folder.filename();
  std::error_code unreadable;
  return name.starts_with('.') || name.starts_with("__") || name == "node_modules" ||
         (exists(folder / "pyvenv.cfg", unreadable) && !command_in(folder));
}

}  // namespace

// Without what some file system refuses, since the folder may be on a memory stick.
std::string Entrant::log_name() const {
  std::string file = name;
  const auto is_unsafe = [](char letter) {
    return std::string_view{R"(/\:*?"<>|)"}.find(letter) != std::string_view::npos;
  };
  std::ranges::replace_if(file, is_unsafe, '_');
  return file + ".log";
}

Expected<Entrant> parse_entrant(std::string_view text) {
  if (records::names_the_guru(text)) return parse_guru_entrant(text);
  const auto sign = text.find('=');
  if (sign == std::string_view::npos || trimmed(text.substr(sign + 1)).empty()) {
    return Problem{
        "expected NAME=COMMAND in quotes, such as 'Riya=python3 riya.py', or guru:LEVEL, not " +
        excerpt(text)};
  }
  const auto name = protocol::checked_name(text.substr(0, sign));
  if (!name) return Problem{excerpt(text) + ": " + name.error().message};
  return Entrant{*name, std::string{text.substr(sign + 1)}};
}

std::vector<std::filesystem::path> entrants_folders(const std::filesystem::path& folder,
                                                    const std::filesystem::path& results) {
  std::error_code error;
  const std::filesystem::path parent = canonical(folder, error);
  std::filesystem::directory_iterator entries;
  if (!error) entries = {parent, error};
  if (error) throw std::system_error{error, "cannot read the entrants in " + folder.string()};
  std::vector<std::filesystem::path> folders;
  for (const auto& entry : entries) {
    if (entry.is_directory(error) && !is_made_by_a_tool(entry.path()) &&
        !ContestFolder::owns(results, entry.path()))
      folders.push_back(entry.path());
  }
  std::ranges::sort(folders);
  return folders;
}

void add_entrants_in(const std::filesystem::path& folder, const std::filesystem::path& results,
                     Field& field) {
  for (const std::filesystem::path& each : entrants_folders(folder, results)) {
    const std::string given = each.filename();
    auto name = protocol::checked_name(given);
    if (name && records::names_the_guru(*name)) name = Problem{"it is the Guru's"};
    const auto command = command_in(each);
    if (name && command) {
      field.entrants.push_back({*name, *command, canonical(each)});
      continue;
    }
    const bots::Fault fault =
        name ? bots::Fault{"was not found", "its folder has no bot.py, bot.mjs, bot.js or bot"}
             : bots::Fault{"needs another name", printable(name.error().message)};
    field.unusable.push_back({printable(given), fault, true});
  }
}

void check_entrants(const Field& field, int most) {
  const std::vector<Entrant>& entrants = field.entrants;
  if (entrants.size() < 2 || std::ssize(entrants) > most) {
    std::string problem =
        fmt::format("a contest of this format has 2 to {} entrants, not {}", most, entrants.size());
    if (!field.unusable.empty())
      problem += fmt::format("; {} {}", field.unusable[0].name, field.unusable[0].fault.text());
    throw flags::UsageError{problem};
  }
  std::set<std::string> seen;
  for (const Entrant& entrant : entrants) {
    if (seen.insert(lower_case(entrant.log_name())).second) continue;
    throw flags::UsageError{
        entrant.is_guru()
            ? entrant.name +
                  " can be entered once; enter another as 'NAME=battisi engine --level L --nodes N'"
            : "two entrants have the name " + excerpt(entrant.name) + ", or nearly"};
  }
}

}  // namespace battisi::cli
