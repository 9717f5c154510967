#include "server/records/event_records.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "battisi/protocol/player_name.hpp"

namespace battisi::records {

std::optional<std::string> level_of(const EntrantId& entrant) {
  if (!entrant.starts_with(guru_prefix)) return std::nullopt;
  return entrant.substr(guru_prefix.size());
}

std::string guru_entrant_name(std::string_view level) {
  return fmt::format("{} ({})", protocol::guru_name, level);
}

const EntrantRecord* EventRecord::find_entrant(const EntrantId& id) const {
  for (const EntrantRecord& entrant : entrants) {
    if (entrant.id == id) return &entrant;
  }
  return nullptr;
}

// From the end, where the games in play are.
const PairingRecord* EventRecord::find_game(const GameId& game) const {
  const auto found =
      std::ranges::find(pairings.rbegin(), pairings.rend(), game, &PairingRecord::game);
  return found == pairings.rend() ? nullptr : &*found;
}

std::string real_board_subject(EventId event, const Slot& place) {
  return fmt::format("{}/{}/{}/{}", event_id_text(event), place.round, place.board, place.number);
}

std::optional<std::string_view> contradiction_in(const EventRecord& record) {
  const EventHeader& header = record.header;
  if (!are_sound({header.clock.base, header.clock.increment, header.no_show,
                  header.turn_limit.value_or(Millis{}), header.auto_break.value_or(Millis{})}))
    return "its times are out of range";
  if (header.boards.value_or(1) < 1 || header.rounds.value_or(1) < 1 ||
      std::ssize(record.entrants) > protocol::max_entrants)
    return "its numbers are out of range";
  const PairingRecord* before = nullptr;
  for (const PairingRecord& game : record.pairings) {
    if (game.red == game.blue) return "someone is paired with themselves";
    const bool shares_board = before != nullptr && before->place.is_at_board_of(game.place);
    if (shares_board && !(game.blue && before->seats(game.red) && before->seats(*game.blue)))
      return "a board's games are not between the same two";
    before = &game;
  }
  return std::nullopt;
}

bool EventChange::is_empty() const {
  return !header && entrants.empty() && dropped_entrants.empty() && pairings.empty() &&
         dropped_pairings.empty() && !deletes_event;
}

void EventChange::apply_to(EventRecord& record) const {
  if (header) record.header = *header;
  for (const EntrantId& id : dropped_entrants)
    std::erase_if(record.entrants, [&](const EntrantRecord& each) { return each.id == id; });
  for (const EntrantRecord& entrant : entrants) {
    const auto known = std::ranges::find(record.entrants, entrant.id, &EntrantRecord::id);
    if (known == record.entrants.end()) {
      record.entrants.push_back(entrant);
      continue;
    }
    EntrantRecord changed = entrant;
    // The player may have been renamed since the change was described.
    changed.name = known->name;
    changed.is_bot = known->is_bot;
    *known = std::move(changed);
  }
  for (const Slot& place : dropped_pairings)
    std::erase_if(record.pairings, [&](const PairingRecord& each) { return each.place == place; });
  for (const PairingRecord& pairing : pairings) {
    const auto known =
        std::ranges::lower_bound(record.pairings, pairing.place, {}, &PairingRecord::place);
    if (known != record.pairings.end() && known->place == pairing.place) {
      *known = pairing;
    } else {
      record.pairings.insert(known, pairing);
    }
  }
}

void EventGameResult::apply_to(EventRecord& record) const {
  if (const PairingRecord* pairing = record.find_game(game))
    record.pairings[static_cast<std::size_t>(pairing - record.pairings.data())].outcome = outcome;
}

void reseat_entrant(EventRecord& record, const Reseating& reseating) {
  const EntrantId from = player_id_text(reseating.from);
  const EntrantId into = player_id_text(reseating.into.id);
  if (from != into && record.find_entrant(into) != nullptr)
    EventChange{.dropped_entrants = {from}}.apply_to(record);
  for (EntrantRecord& entrant : record.entrants) {
    if (entrant.id == from) entrant.id = into;
    if (entrant.id == into) entrant.name = reseating.into.name;
  }
  for (PairingRecord& pairing : record.pairings) {
    if (pairing.red == from) pairing.red = into;
    if (pairing.blue == from) pairing.blue = into;
    if (!pairing.outcome) continue;
    std::optional<PlayerId>& ruled_by = pairing.outcome->ruled_by;
    if (ruled_by == reseating.from) ruled_by = reseating.into.id;
    if (ruled_by == reseating.into.id && pairing.seats(into)) pairing.outcome->own_ruling = true;
  }
}

Score score_of(const Ending& result) {
  if (result.is_aborted()) return {};
  if (!result.winner) return {{1}, {1}};
  Score score;
  score[*result.winner] = {2};
  return score;
}

Outcome outcome_of(const GameRecord& game) {
  Outcome outcome{.score = score_of(game.result.value()),
                  .own_ruling = game.own_ruling,
                  .ruled_by = game.ruled_by};
  if (game.ruling == RulingKind::no_show) outcome.unplayed = Unplayed::no_show;
  State state{game.start, game.rules};
  for (const TimedAction& timed : game.actions) {
    const auto next = state.after(timed.action);
    if (!next) break;  // A damaged game ends too.
    if (timed.action.hop && timed.action.hop->over())
      outcome.beads += state.turn() == Side::red ? 1 : -1;
    state = *next;
  }
  return outcome;
}

}  // namespace battisi::records
