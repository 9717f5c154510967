// The events and the ledger of a MemoryStore.
#pragma once

#include <algorithm>
#include <functional>
#include <map>

#include "server/records/appearance.hpp"
#include "server/records/storage.hpp"

namespace battisi::test {

struct MemoryEvents {
  void write(const records::EventChange& change) {
    change.apply_to(events[change.event]);
    if (change.deletes_event) events.erase(change.event);
    next_event = std::max(next_event, records::EventId{number_of(change.event) + 1});
  }
  void write(const records::EventGameResult& result) { result.apply_to(events.at(result.event)); }
  void write(const records::NewSeason& next) { season = next.season; }

  // True if it added an entry.
  bool write(const records::RatedResult& result) {
    const auto known =
        std::ranges::find(ledger, result.entry.subject, &records::LedgerEntry::subject);
    if (result.kind == records::RatedResult::Kind::withdrawal) {
      if (known != ledger.end()) ledger.erase(known);
      return false;
    }
    if (known != ledger.end()) known->red_score = result.entry.red_score;
    if (known != ledger.end() || result.kind == records::RatedResult::Kind::correction_if_present)
      return false;
    ledger.push_back(result.entry);
    return true;
  }

  // As a join with the players would give them.
  void take_present(const std::function<const records::PlayerRecord*(records::PlayerId)>& present) {
    for (auto& [id, event] : events) {
      for (records::EntrantRecord& entrant : event.entrants) {
        if (const auto* player = present(records::parse_player_id(entrant.id).value_or(0))) {
          entrant.name = player->name;
          entrant.is_bot = player->is_bot;
        }
      }
    }
  }

  void restore(records::Restored& restored) const {
    for (const auto& [id, event] : events) {
      if (!event.header.finished) restored.events.push_back(event);
    }
    restored.next_event = next_event;
    restored.last_in_ledger = ledger.empty() ? 0 : ledger.back().number;
    restored.season = season;
  }

  records::FoundEvents find(const records::EventQuery& query) const {
    if (!events.contains(query.event)) return {};
    return {{events.at(query.event)}};
  }

  records::FoundEvents find(const records::SharedEventsQuery& query) const {
    records::FoundEvents found;
    for (const auto& [id, event] : events) {
      if (event.find_entrant(records::player_id_text(query.one)) != nullptr &&
          event.find_entrant(records::player_id_text(query.another)) != nullptr)
        found.events.push_back(event);
    }
    return found;
  }

  records::FoundEventBriefs find(const records::EventListQuery& query) const {
    records::FoundEventBriefs found;
    for (auto each = events.rbegin(); each != events.rend() && found.events.size() < query.most;
         ++each) {
      const records::EventRecord& event = each->second;
      if (query.before && number_of(event.header.id) >= *query.before) continue;
      if (query.name &&
          records::appearance_of(event.header.name) != records::appearance_of(*query.name))
        continue;
      if (query.only_pinned && !event.header.pinned) continue;
      if (query.entrant && event.find_entrant(records::player_id_text(*query.entrant)) == nullptr)
        continue;
      found.events.push_back(
          {event.header, event.round(), static_cast<int>(event.entrants.size())});
    }
    return found;
  }

  records::FoundLedger find(const records::LedgerQuery& query) const {
    records::FoundLedger found;
    for (const records::LedgerEntry& entry : ledger) {
      if (entry.number > query.after && found.entries.size() < query.most)
        found.entries.push_back(entry);
    }
    return found;
  }

  std::map<records::EventId, records::EventRecord> events;
  std::vector<records::LedgerEntry> ledger;
  records::EventId next_event{1};
  int season = 1;
};

}  // namespace battisi::test
