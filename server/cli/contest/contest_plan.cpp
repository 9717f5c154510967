#include "server/cli/contest/contest_plan.hpp"

#include <fmt/core.h>

#include <boost/json/parse.hpp>
#include <boost/json/serialize.hpp>
#include <boost/json/value_from.hpp>
#include <boost/json/value_to.hpp>
#include <filesystem>

#include "battisi/engine/notation.hpp"
#include "battisi/engine/text.hpp"

namespace battisi::cli {
namespace {

constexpr std::string_view openings_flag = "--openings";

Words flags_of(const protocol::admin::CreateEvent& event) {
  using std::chrono::seconds;
  const std::string rules = rules_text(event.rules.value().applied_to({}));
  Words flags{{"--format", std::string{name_of(event.format)}},
              {"--clock", fmt::format("{}s+{}", event.clock.base / seconds{1},
                                      event.clock.increment / seconds{1})},
              {"--games", std::to_string(event.games.value())},
              {"--concurrency", std::to_string(event.boards.value())},
              {"--rules", rules.empty() ? "standard" : rules},
              {"--no-show-ms", std::to_string(event.no_show.value().count())},
              {"--auto", std::to_string(event.auto_break.value() / seconds{1})}};
  if (event.rounds) flags["--rounds"] = std::to_string(*event.rounds);
  if (event.turn_limit) flags["--turn-ms"] = std::to_string(event.turn_limit->count());
  if (event.rated) flags["--rated"] = "given";
  for (const Position& each : event.openings.value())
    flags[std::string{openings_flag}] += position_text(each) + '\n';
  return flags;
}

// Calls `tell(key, before, now)` where they differ, with nothing for what is absent.
template <class Tell>
void compare_words(const Words& before, const Words& now, Tell tell) {
  const auto find = [](const Words& words, const std::string& key) {
    return words.contains(key) ? std::optional{words.at(key)} : std::nullopt;
  };
  Words both = before;
  both.insert(now.begin(), now.end());
  for (const auto& [key, ignored] : both) {
    if (find(before, key) != find(now, key)) tell(key, find(before, key), find(now, key));
  }
}

// A command may hold any bytes, and JSON only UTF-8.
boost::json::value parsed_plan(std::string_view text) {
  boost::json::parse_options options;
  options.allow_invalid_utf8 = true;
  return boost::json::parse(text, {}, options);
}

}  // namespace

ContestPlan plan_for(const protocol::admin::CreateEvent& event,
                     const std::vector<Entrant>& entrants) {
  ContestPlan plan{.flags = flags_of(event), .working_folder = std::filesystem::current_path()};
  for (const Entrant& entrant : entrants) plan.commands[entrant.name] = entrant.command;
  return plan;
}

std::vector<std::string> differences(const ContestPlan& begun, const ContestPlan& wanted) {
  using Word = const std::optional<std::string>&;
  std::vector<std::string> found;
  compare_words(begun.flags, wanted.flags, [&](const std::string& flag, Word before, Word now) {
    found.push_back(flag == openings_flag
                        ? "the openings were others"
                        : fmt::format("{} was {} and is now {}", flag, before.value_or("not given"),
                                      now.value_or("not given")));
  });
  compare_words(
      begun.commands, wanted.commands, [&](const std::string& name, Word before, Word now) {
        if (before && now) {
          found.push_back(fmt::format("{} was '{}' and is now '{}'", name, *before, *now));
        } else {
          found.push_back(name + (now ? " is new" : " is missing"));
        }
      });
  return found;
}

std::string plan_text(const ContestPlan& plan) {
  const boost::json::object fields{{"flags", boost::json::value_from(plan.flags)},
                                   {"commands", boost::json::value_from(plan.commands)},
                                   {"working_folder", plan.working_folder},
                                   {"event", plan.event},
                                   {"steward_token", plan.organiser_token},
                                   {"tokens", boost::json::value_from(plan.tokens)}};
  return boost::json::serialize(fields) + '\n';
}

Expected<ContestPlan> parse_plan(std::string_view text) {
  try {
    const boost::json::value fields = parsed_plan(text);
    const auto word = [&](const char* key) { return std::string{fields.at(key).as_string()}; };
    const auto table = [&](const char* key) { return value_to<Words>(fields.at(key)); };
    ContestPlan plan{table("flags"), table("commands"),     word("working_folder"),
                     word("event"),  word("steward_token"), table("tokens")};
    for (const auto& [name, command] : plan.commands) {
      if (!Entrant{name}.is_guru() && !plan.tokens.contains(name))
        return Problem{"it is damaged: " + excerpt(name) + " has no token"};
    }
    return plan;
  } catch (const std::exception&) {
    return Problem{"it is damaged"};
  }
}

}  // namespace battisi::cli
