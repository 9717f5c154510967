#include "server/club/audit_log.hpp"

namespace battisi::club {

using namespace records;
using namespace referee;

namespace {

constexpr std::size_t most_log_entries = 12;
constexpr std::size_t most_log_bytes = 3600;

// No less than it takes on the wire, if every letter is escaped.
std::size_t size_bound(const AuditEntry& entry) {
  constexpr std::size_t without_text = 341;
  std::size_t text = entry.detail.value_or("").size();
  for (const auto& player : {entry.by, entry.player, entry.other})
    text += player ? player->name.size() : 0;
  return without_text + 2 * text;
}

protocol::LogPage log_page(const std::vector<AuditEntry>& entries) {
  const auto shown = [](const std::optional<NamedPlayer>& player) {
    return player ? std::optional{public_player(*player)} : std::nullopt;
  };
  protocol::LogPage page;
  std::size_t bytes = 0;
  for (const AuditEntry& entry : entries) {
    bytes += size_bound(entry);
    if (!page.entries.empty() &&
        (page.entries.size() == most_log_entries || bytes > most_log_bytes)) {
      page.next = page.entries.back().number;
      break;
    }
    page.entries.push_back({entry.number, entry.time, shown(entry.by), entry.action,
                            shown(entry.player), shown(entry.other), entry.game, entry.detail});
    if (entry.event) page.entries.back().event = event_id_text(*entry.event);
  }
  return page;
}

}  // namespace

Answer<admin::Log> AuditLog::serve(const Asker& asker, const admin::Log& log) {
  const AuditQuery query{log.cursor,
                         most_log_entries + 1};  // One more shows that there is a next page.
  const FoundAudit found = co_await asker.load("the audit list", query);
  co_return log_page(found.entries);
}

Answer<admin::Losses> AuditLog::serve(const Asker& asker, const admin::Losses& losses) {
  const LossesQuery query{losses.cursor.value_or(0)};
  protocol::LossesPage page = co_await asker.load("the losses", query);
  co_return page;
}

Note note_of(const AuditEntry& entry) {
  return {
      .event = "organiser acted",
      .game = entry.game,
      .player = entry.player ? std::optional{entry.player->id} : std::nullopt,
      .detail = entry.action + " by " + (entry.by ? player_id_text(entry.by->id) : "the operator")};
}

}  // namespace battisi::club
