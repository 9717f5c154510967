#include "server/cli/archive/options.hpp"

#include "ai/level.hpp"
#include "battisi/engine/notation.hpp"
#include "server/archive/dates.hpp"

namespace battisi::cli {
namespace {

using archive::Filter;
using archive::Who;
using protocol::Millis;

flags::Setter add_player(Filter& filter, bool by_name) {
  return [&filter, by_name](std::string_view text) -> std::optional<Problem> {
    if (filter.players.size() == 2) return Problem{"a game has two players at most"};
    filter.players.push_back(Who::from_text(text));
    if (by_name) filter.players.back().id.reset();
    return std::nullopt;
  };
}

// The moment after the last one that `text` covers: a date stands for its whole day.
Expected<Millis> parse_end(std::string_view text) {
  auto moment = archive::parse_moment(text);
  if (moment)
    *moment += text.find(':') == std::string_view::npos ? Millis{std::chrono::days{1}} : Millis{1};
  return moment;
}

flags::Setter set_day(Filter& filter) {
  return [&filter](std::string_view text) -> std::optional<Problem> {
    const auto moment = archive::parse_moment(text);
    if (!moment) return moment.error();
    filter.since = std::chrono::floor<std::chrono::days>(*moment);
    filter.before = *filter.since + std::chrono::days{1};
    return std::nullopt;
  };
}

flags::Setter add_level(Filter& filter) {
  return [&filter](std::string_view text) -> std::optional<Problem> {
    if (filter.levels.size() == 2) return Problem{"a game has two levels at most"};
    const auto level = flags::parse_word<ai::Level>(text);
    if (!level) return level.error();
    filter.levels.emplace_back(name_of(*level));
    return std::nullopt;
  };
}

}  // namespace

flags::Option folder_option(FolderChoice& folder) {
  return {"--data-dir", "FOLDER", "The server's data (default: your own, else the service's)",
          flags::text(folder.given)};
}

std::vector<flags::Option> with_filter_options(Filter& filter, std::vector<flags::Option> options) {
  constexpr auto repeated = flags::Occurs::any_number;
  options.insert(
      options.end(),
      {{"--player", "WHO", "A name, or an id such as p7; twice for one against the other",
        add_player(filter, false), repeated},
       {"--name", "NAME", "As --player, for a name that looks like an id", add_player(filter, true),
        repeated},
       {"--date", "DATE", "Begun on this day, such as 2026-03-09 (UTC)", set_day(filter)},
       {"--since", "DATE", "Begun on or after this day or time",
        flags::parsed(filter.since, archive::parse_moment)},
       {"--until", "DATE", "Begun on or before this day or time",
        flags::parsed(filter.before, parse_end)},
       {"--result", "RESULT", "red, blue, draw, aborted, unfinished; or the player's win or loss",
        flags::parsed(filter.outcome, archive::parse_outcome)},
       {"--reason", "REASON", "How it ended, such as resigned or timeout",
        flags::word(filter.reason)},
       {"--level", "LEVEL", "Against the Guru at this level; twice for one against the other",
        add_level(filter), repeated},
       {"--event", "EVENT", "Of the event with this id or name", flags::text(filter.event)},
       {"--position", "P", "That had this position, or a mirror image of it",
        flags::parsed(filter.position, parse_position)}});
  return options;
}

void check_filter(const Filter& filter) {
  if (filter.asks_nobodys_result())
    throw flags::UsageError{"--result " + std::string{name_of(*filter.outcome)} +
                            " needs --player or --level"};
  if (filter.since && filter.before && *filter.since >= *filter.before)
    throw flags::UsageError{"--since is after --until"};
}

Expected<records::GameId> checked_game_id(std::string_view text) {
  if (auto id = records::parse_game_id(trimmed(text))) return *std::move(id);
  return Problem{"expected a game's id such as K7QM2X, not " + excerpt(text)};
}

}  // namespace battisi::cli
