#include "server/loop/metrics.hpp"

#include <fmt/core.h>

namespace battisi::loop {
namespace {

void describe(std::string& out, std::string_view name, std::string_view type,
              std::string_view help) {
  out += fmt::format("# HELP {0} {1}\n# TYPE {0} {2}\n", name, help, type);
}

void sample(std::string& out, std::string_view series, std::uint64_t value) {
  out += fmt::format("{} {}\n", series, value);
}

void single(std::string& out, std::string_view name, std::string_view help, std::uint64_t value) {
  describe(out, name, name.ends_with("_total") ? "counter" : "gauge", help);
  sample(out, name, value);
}

double in_seconds(std::chrono::duration<double> time) { return time.count(); }

}  // namespace

void Histogram::write(std::string& out, const std::string& name, std::string_view help) const {
  describe(out, name, "histogram", help);
  for (std::size_t index = 0; index < bounds_ms.size(); ++index) {
    const double bound = in_seconds(records::Millis{bounds_ms[index]});
    sample(out, fmt::format(R"({}_bucket{{le="{}"}})", name, bound), at_most_[index]);
  }
  sample(out, name + "_bucket{le=\"+Inf\"}", count_);
  out += fmt::format("{}_sum {}\n", name, in_seconds(sum_));
  sample(out, name + "_count", count_);
}

std::string Metrics::text(const referee::Census& census, const StorageFigures& storage) const {
  std::string out;
  single(out, "battisi_connections", "Open connections.", census.connections);
  single(out, "battisi_players", "Connections that have been welcomed.", census.players);
  describe(out, "battisi_games", "gauge", "Unfinished games in memory.");
  sample(out, R"(battisi_games{status="waiting"})", census.waiting);
  sample(out, R"(battisi_games{status="playing"})", census.playing);
  sample(out, R"(battisi_games{status="paused"})", census.paused);
  describe(out, "battisi_events", "gauge", "Unfinished events.");
  sample(out, R"(battisi_events{status="open"})", census.open_events);
  sample(out, R"(battisi_events{status="running"})", census.running_events);
  single(out, "battisi_games_finished_total", "Games that ended.", census.games_finished);
  single(out, "battisi_moves_total", "Hops and ends of chains that were saved.",
         census.actions_played);
  single(out, "battisi_storage_up", "1 unless saving fails.", census.storage_down ? 0 : 1);
  single(out, "battisi_storage_damaged",
         "1 if damage has been found since the start, or was mended at it.",
         storage.is_damaged ? 1 : 0);
  single(out, "battisi_backup_failing", "1 if a backup is due and cannot be made.",
         storage.backups_fail ? 1 : 0);
  if (const auto age = storage.backup_age) {
    single(out, "battisi_backup_age_seconds", "Time since the newest backup was made.",
           static_cast<std::uint64_t>(age->count()));
  }
  describe(out, "battisi_refusals_total", "counter",
           "Errors sent and connections refused, by code.");
  for (std::size_t index = 0; index < refusals.size(); ++index) {
    const std::string_view code = index < error_codes.size() ? error_codes[index] : "other";
    sample(out, fmt::format(R"(battisi_refusals_total{{code="{}"}})", code), refusals[index]);
  }
  commits.write(out, "battisi_commit_duration_seconds", "Time to commit one batch of saves.");
  searches.write(out, "battisi_guru_duration_seconds", "Time from asking the Guru to its answer.");
  return out;
}

}  // namespace battisi::loop
