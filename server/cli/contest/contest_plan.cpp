#include "server/cli/contest/contest_plan.hpp"

#include <fmt/core.h>

#include <boost/json/parse.hpp>
#include <boost/json/serialize.hpp>
#include <boost/json/value_from.hpp>
#include <boost/json/value_to.hpp>
#include <filesystem>

#include "battisi/engine/notation.hpp"
#include "battisi/engine/record.hpp"
#include "battisi/engine/text.hpp"

namespace battisi::cli {
namespace {

constexpr std::string_view openings_flag = "--openings";

Words flags_of(const protocol::admin::CreateEvent& event) {
  using std::chrono::seconds;
  const auto in_seconds = [](protocol::Millis time) {
    return seconds_text(static_cast<std::uint32_t>(time.count()));
  };
  const std::string rules = rules_text(event.rules.value().applied_to({}));
  Words flags{{"--format", std::string{name_of(event.format)}},
              {"--clock", in_seconds(event.clock.base) + "s+" + in_seconds(event.clock.increment)},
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

ContestPlan plan_for(const ContestOptions& options, const protocol::admin::CreateEvent& terms,
                     const std::vector<Entrant>& entrants) {
  ContestPlan plan{.flags = flags_of(terms), .working_folder = std::filesystem::current_path()};
  if (options.sprt) plan.flags["--sprt"] = std::to_string(*options.sprt);
  if (options.memory_mb) plan.flags["--memory-mb"] = std::to_string(*options.memory_mb);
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
  using boost::json::value_from;
  boost::json::array failed;
  for (const auto& [name, fault, is_left_out] : plan.failed) {
    failed.push_back({{"name", name},
                      {"what", fault.what},
                      {"detail", fault.detail},
                      {"left_out", is_left_out}});
  }
  const std::vector<Words> copies{plan.tokens.begin() + 1, plan.tokens.end()};
  boost::json::object fields{{"flags", value_from(plan.flags)},
                             {"commands", value_from(plan.commands)},
                             {"working_folder", plan.working_folder},
                             {"sandboxed", plan.is_sandboxed},
                             {"failed", failed},
                             {"steward_token", plan.organiser_token},
                             {"tokens", value_from(plan.tokens.front())},
                             {"tokens_of_copies", value_from(copies)},
                             {"players", value_from(plan.players)}};
  if (plan.games_of_leg) fields["games_of_leg"] = *plan.games_of_leg;
  return boost::json::serialize(fields) + '\n';
}

Expected<ContestPlan> parse_plan(std::string_view text) {
  try {
    const boost::json::value fields = parsed_plan(text);
    const auto word = [](const boost::json::value& object, const char* key) {
      return std::string{object.at(key).as_string()};
    };
    const auto if_there = [&]<class Value>(const char* key, const Value& usual) {
      return fields.as_object().contains(key) ? value_to<Value>(fields.at(key)) : usual;
    };
    ContestPlan plan{.flags = value_to<Words>(fields.at("flags")),
                     .commands = value_to<Words>(fields.at("commands")),
                     .working_folder = word(fields, "working_folder"),
                     .is_sandboxed = if_there("sandboxed", false),
                     .organiser_token = word(fields, "steward_token"),
                     .tokens = if_there("tokens_of_copies", std::vector<Words>{}),
                     .players = if_there("players", std::vector<std::vector<std::string>>{})};
    plan.tokens.insert(plan.tokens.begin(), value_to<Words>(fields.at("tokens")));
    if (const int games = if_there("games_of_leg", 0); games > 0) plan.games_of_leg = games;
    for (const auto& each : if_there("failed", boost::json::array{})) {
      plan.failed.push_back({word(each, "name"),
                             {word(each, "what"), word(each, "detail")},
                             each.at("left_out").as_bool()});
    }
    for (const auto& [name, command] : plan.commands) {
      for (const Words& lane : plan.tokens) {
        if (!records::names_the_guru(name) && !lane.contains(name))
          return Problem{"it is damaged: " + excerpt(name) + " has no token"};
      }
    }
    return plan;
  } catch (const std::exception&) {
    return Problem{"it is damaged"};
  }
}

}  // namespace battisi::cli
