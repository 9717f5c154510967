#include "server/cli/contest/contest_result.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <boost/json/serialize.hpp>
#include <boost/json/value.hpp>

#include "ai/level.hpp"
#include "server/report/event_files.hpp"
#include "server/report/event_text.hpp"
#include "server/report/phrases.hpp"
#include "server/scoring/progress.hpp"
#include "server/scoring/standings.hpp"

namespace battisi::cli {
namespace {

std::vector<Losses> losses_in(const ContestFolder& folder) {
  std::map<std::pair<std::string, std::string>, Losses> kinds;
  for (const auto& [entrant, game, fault] : folder.read_losses())
    ++kinds.try_emplace({entrant, fault.what}, Losses{entrant, fault}).first->second.games;
  std::vector<Losses> losses;
  losses.reserve(kinds.size());
  for (const auto& [key, each] : kinds) losses.push_back(each);
  return losses;
}

// It can only have won against one that failed first. In a knockout somebody must go on.
void take_points_from(const records::EntrantId& entrant, EventRecord& event) {
  if (event.header.format == protocol::EventFormat::knockout) return;
  for (records::PairingRecord& game : event.pairings) {
    if (game.outcome && game.seats(entrant)) game.outcome->score[game.side_of(entrant)] = {};
  }
}

std::string verdict_on(const ContestResult& result) {
  if (!result.match) return "Nothing can be told, since they had no real game.";
  const ai::Tally& tally = *result.match;
  const report::EntrantNames names{result.report.standings};
  const std::string first = names.of(result.ids[0]);
  const std::string second = names.of(result.ids[1]);
  std::string claim = "It is too close to tell " + first + " from " + second;
  if (tally.elo().least > 0) claim = first + " is stronger than " + second;
  if (tally.elo().most < 0) claim = first + " is weaker than " + second;
  if (result.is_first_stronger) {
    claim = fmt::format("By the sequential test, {} is {}stronger than {}", first,
                        *result.is_first_stronger ? "" : fmt::format("not {} Elo ", *result.sprt),
                        second);
  }
  const std::string repeats =
      tally.repeats() == 0 ? "" : ", not counting " + report::counted(tally.repeats(), "repeat");
  return fmt::format("{}: {} over {}{}.", claim, difference_text(tally),
                     report::counted(tally.games(), "game"), repeats);
}

// "between greedy (1090) and steady (1220)"
std::string rungs_around(int rating, const Rules& rules) {
  std::map<int, std::string> rungs;
  for (const std::string_view name : all_names<ai::Level>) {
    const int its = ai::level_rating(from_name<ai::Level>(name).value(), rules);
    rungs[its] = fmt::format("{} ({})", name, its);
  }
  const auto above = rungs.upper_bound(rating);
  if (above == rungs.begin()) return "below " + above->second;
  if (above == rungs.end()) return "above " + std::prev(above)->second;
  return fmt::format("between {} and {}", std::prev(above)->second, above->second);
}

template <class Value>
boost::json::value or_null(const std::optional<Value>& value) {
  return value ? boost::json::value(*value) : nullptr;
}

boost::json::object contest_fields(const ContestResult& result) {
  boost::json::object fields;
  if (!result.report.verdict.empty()) fields["verdict"] = result.report.verdict;
  if (const auto& tally = result.match) {
    const auto [value, low, high] = lead_in(*tally);
    fields["difference"] = {
        {"first", result.ids[0]},     {"second", result.ids[1]},   {"elo", value},
        {"elo_low", or_null(low)},    {"elo_high", or_null(high)}, {"games", tally->games()},
        {"repeats", tally->repeats()}};
  }
  if (result.sprt)
    fields["sprt"] = {{"elo", *result.sprt}, {"stronger", or_null(result.is_first_stronger)}};
  boost::json::array& ladder = fields["ladder"].emplace_array();
  for (const auto& [id, place] : result.ladder) {
    ladder.push_back({{"id", id},
                      {"rating", place.value},
                      {"low", or_null(place.low)},
                      {"high", or_null(place.high)}});
  }
  boost::json::array& failed = fields["failed"].emplace_array();
  for (const auto& [name, fault, is_left_out] : result.failed)
    failed.push_back({{"name", name}, {"error", fault.text()}, {"left_out", is_left_out}});
  return fields;
}

}  // namespace

std::string Losses::text() const {
  return printable(fmt::format("{} lost {} because the engine {}", entrant,
                               report::counted(games, "game"), first.what));
}

ContestResult read_result(store::Database& database, const ContestFolder& folder,
                          const ContestPlan& plan, const Schedule& schedule,
                          const std::function<void(const ContestGame&)>& visit) {
  EventRecord event = joined(stored_legs(database));
  event.header.finished = schedule.is_over();
  Strengths strengths{event};
  const auto left_out = for_each_opening(database, event, [&](const OpeningGames& games) {
    strengths.add(games);
    std::ranges::for_each(games, visit);
  });
  ContestResult result{.sprt = schedule.sprt(),
                       .is_first_stronger = schedule.is_first_stronger(),
                       .failed = plan.failed,
                       .losses = losses_in(folder),
                       .damage = left_out.damaged};
  for (const records::EntrantRecord& entrant : event.entrants) {
    result.ids.push_back(entrant.id);
    const bool has_failed = std::ranges::count(plan.failed, entrant.name, &FailedEntrant::name) > 0;
    if (has_failed && strengths.drop_unless_it_moved(entrant.id))
      take_points_from(entrant.id, event);
  }
  result.report = {scoring::state_of(event), scoring::standings_of(event)};
  for (const records::PairingRecord& game : event.pairings)
    result.report.pairings.push_back(scoring::shown_pairing(event, game));
  result.report.elo = strengths.elo();
  result.ladder = strengths.ladder();
  if (const ai::Tally* match = strengths.match()) result.match = *match;
  if (result.ids.size() == 2) result.report.verdict = verdict_on(result);
  if (event.header.finished && event.header.rounds > event.round()) {
    result.early_end = fmt::format(
        "It ended after {} of its {} rounds, since those still in could not be paired without "
        "meeting twice.",
        event.round(), *event.header.rounds);
  }
  return result;
}

std::string failure_text(const FailedEntrant& failed) {
  return printable(fmt::format("{} cannot answer{}: the engine {}", failed.name,
                               failed.is_left_out ? ", and is left out" : "", failed.fault.text()));
}

std::string ladder_heading(const ContestResult& result) {
  const Rules& rules = result.report.state.rules;
  return fmt::format("On the Guru's ladder under stall={}{}", name_of(rules.stall),
                     ai::has_ladder(rules) ? "" : ", roughly, given the other rules");
}

std::vector<std::string> ladder_lines(const ContestResult& result) {
  std::vector<std::string> lines;
  const report::EntrantNames names{result.report.standings};
  for (const protocol::Standing& each : result.report.standings) {
    if (!result.ladder.contains(each.id)) continue;
    const Estimate& place = result.ladder.at(each.id);
    lines.push_back(fmt::format("{} is at {} ({}), {}", names.of(each.id), place.value,
                                interval_text(place, false),
                                rungs_around(place.value, result.report.state.rules)));
  }
  return lines;
}

std::string result_text(const ContestResult& result, bool as_json) {
  if (as_json) {
    // The two objects as one.
    std::string json = report::report_json(result.report);
    json.back() = ',';
    return json + serialize(contest_fields(result)).substr(1) + '\n';
  }
  std::string text = report::report_text(result.report, false);
  if (!result.ladder.empty()) text += '\n' + ladder_heading(result) + ":\n";
  for (const std::string& line : ladder_lines(result)) text += "  " + line + '\n';
  return text;
}

}  // namespace battisi::cli
