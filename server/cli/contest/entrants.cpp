#include "server/cli/contest/entrants.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "ai/level.hpp"
#include "battisi/protocol/player_name.hpp"
#include "battisi/protocol/requests.hpp"
#include "server/flags/command.hpp"
#include "server/records/event_records.hpp"

namespace battisi::cli {
namespace {

Expected<Entrant> parse_guru_entrant(const std::string& text) {
  constexpr std::string_view nodes_key = ",nodes=";
  const std::string name = text.substr(0, text.find(','));
  const auto level = flags::parse_word<ai::Level>(name.substr(name.find(':') + 1));
  if (!level) return Problem{"for the Guru's level, " + level.error().message};
  if (name == text) return Entrant{name, name};
  const std::string_view rest = std::string_view{text}.substr(name.size());
  const auto nodes = rest.starts_with(nodes_key)
                         ? parse_integer(rest.substr(nodes_key.size()), 1, protocol::max_guru_nodes)
                         : std::nullopt;
  if (nodes) return Entrant{name, fmt::format("{}{}{}", name, nodes_key, *nodes)};
  return Problem{fmt::format("expected guru:LEVEL,nodes=N with N from 1 to {}, not {}",
                             protocol::max_guru_nodes, excerpt(text))};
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
  if (const std::string lower = lower_case(trimmed(text)); lower.starts_with(records::guru_prefix))
    return parse_guru_entrant(lower);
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

void check_entrants(const std::vector<Entrant>& entrants, int most) {
  if (entrants.size() < 2 || std::ssize(entrants) > most) {
    throw flags::UsageError{fmt::format("a contest of this format has 2 to {} entrants, not {}",
                                        most, entrants.size())};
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
