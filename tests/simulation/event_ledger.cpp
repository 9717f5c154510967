#include "tests/simulation/event_ledger.hpp"

#include <fmt/core.h>

#include "server/records/overloaded.hpp"
#include "server/scoring/knockout.hpp"
#include "server/scoring/standings.hpp"

namespace battisi::test {

using namespace records;

namespace {

Score points_for(const records::Ending& result) {
  if (result.winner) return *result.winner == Side::red ? Score{{2}, {0}} : Score{{0}, {2}};
  return result.reason == Reason::aborted ? Score{} : Score{{1}, {1}};
}

bool have_both_moved(const GameRecord& game) {
  BySide<bool> has_moved{};
  State state{game.start, game.rules};
  for (const TimedAction& timed : game.actions) {
    has_moved[state.turn()] = true;
    state = *state.after(timed.action);
  }
  return has_moved.red && has_moved.blue;
}

const PairingRecord* pairing_at(const EventRecord& event, const Slot& place) {
  const auto found = std::ranges::find(event.pairings, place, &PairingRecord::place);
  return found == event.pairings.end() ? nullptr : &*found;
}

std::optional<EventId> event_changed_by(const Write& write) {
  if (const auto* change = std::get_if<EventChange>(&write)) return change->event;
  if (const auto* result = std::get_if<EventGameResult>(&write)) return result->event;
  if (const auto* game = std::get_if<GameRecord>(&write)) return game->event_id;
  return std::nullopt;
}

}  // namespace

// What is stored

void EventLedger::committing(const Save& save) {
  is_disk_ahead_ = true;
  const std::size_t rated_before = rated_.size();
  bool may_change_ratings = false;
  std::set<EventId> changed;
  for (const Write& write : save.writes) {
    note_rated(write);
    if (holds<GameRecord, Reseating>(write)) check_rated_games(write);
    if (const auto event = event_changed_by(write)) changed.insert(*event);
    const auto* entry = std::get_if<AuditEntry>(&write);
    if (entry != nullptr) allow_undoing(*entry);
    may_change_ratings |= entry != nullptr || holds<RatedResult>(write);
    if (entry == nullptr || (entry->action != "merge" && entry->action != "ban")) continue;
    for (const auto& [id, event] : disk_.scores.events) changed.insert(id);
  }
  for (const EventId id : changed) {
    check_event(disk_.scores.events.at(id));
    check_new_terms_are_listed(disk_.scores.events.at(id).header, save);
    check_nothing_is_undone(disk_.scores.events.at(id));
  }
  if (!may_change_ratings && rated_.size() == rated_before) return;
  const auto is_kept = [this](const LedgerEntry& due, const LedgerEntry& kept) {
    const auto present = [&](Side side) {
      return std::get<FoundPlayer>(disk_.load(IdQuery{kept.players[side]})).player->id;
    };
    return due.players == BySide<PlayerId>{present(Side::red), present(Side::blue)} &&
           due.red_score == kept.red_score;
  };
  require(std::ranges::equal(ledger_afresh(), disk_.scores.ledger, is_kept),
          "the ledger has each rated result once, as it now stands");
}

// Only these two may take a result back, or make a finished event run again.
void EventLedger::allow_undoing(const AuditEntry& entry) {
  if (entry.action != "event_reopen" && entry.action != "event_rounds") return;
  EventRecord& before = before_.at(*entry.event);
  before.header.finished = false;
  if (entry.game) set_aside_.insert(*entry.game);
  std::erase_if(before.pairings, [&](const PairingRecord& each) {
    const auto [round, board, number] = each.place;
    return entry.detail == fmt::format("{}.{}.{}", round, board, number);
  });
}

void EventLedger::check_rated_games(const Write& write) const {
  const auto* saved = std::get_if<GameRecord>(&write);
  for (const auto& [id, game] : disk_.games) {
    if (!game.rated || game.result || (saved != nullptr && saved->id != id)) continue;
    require(game.player_at(Side::red) != game.player_at(Side::blue),
            "nobody plays a rated game against themselves");
  }
}

void EventLedger::note_rated(const Write& write) {
  const auto note = [&](const Rated& rated) {
    if (std::ranges::find(rated_, rated) == rated_.end()) rated_.push_back(rated);
  };
  if (const auto* game = std::get_if<GameRecord>(&write);
      game != nullptr && game->rated && game->result && have_both_moved(*game))
    note({game->id});
  const auto* change = std::get_if<EventChange>(&write);
  if (change == nullptr || !disk_.scores.events.at(change->event).header.rated) return;
  for (const PairingRecord& pairing : change->pairings) {
    if (!pairing.game && pairing.was_played() && !level_of(pairing.red) && !level_of(*pairing.blue))
      note({{}, change->event, pairing.place});
    if (!pairing.was_played()) std::erase(rated_, Rated{{}, change->event, pairing.place});
  }
}

void EventLedger::check_event(const EventRecord& event) const {
  std::set<GameId> games;
  std::set<EntrantId> seated;
  int in_play = 0;
  for (const PairingRecord& pairing : event.pairings) {
    require(event.find_entrant(pairing.red) != nullptr && pairing.blue != pairing.red &&
                (!pairing.blue || event.find_entrant(*pairing.blue) != nullptr),
            "a pairing is of two entrants");
    if (!pairing.game) continue;
    require(games.insert(*pairing.game).second, "no game counts twice");
    check_game_of(event, pairing);
    if (pairing.outcome) continue;
    require(seated.insert(pairing.red).second && seated.insert(*pairing.blue).second,
            "nobody sits at two boards of one event");
    require(!event.header.real_boards, "no game is in play on a real board");
    ++in_play;
  }
  require(in_play <= (event.header.finished ? 0 : event.header.boards.value_or(in_play)),
          "no more boards are in play than may be");
  for (const auto& [id, game] : disk_.games)
    require(game.event_id != event.header.id || games.contains(id) || set_aside_.contains(id),
            "no game of an event is lost");
  for (const EntrantRecord& entrant : event.entrants) {
    const auto player = parse_player_id(entrant.id);
    if (!player || event.header.finished || !entrant.is_present()) continue;
    require(!std::get<FoundPlayer>(disk_.load(IdQuery{*player})).player->is_banned,
            "nobody who is banned stays in an event");
  }
}

void EventLedger::check_game_of(const EventRecord& event, const PairingRecord& pairing) const {
  require(disk_.games.contains(*pairing.game), "a board's game exists");
  const GameRecord& game = disk_.games.at(*pairing.game);
  require(game.event_id == event.header.id && game.strict, "a board's game is its event's");
  for (const Side side : both_sides) {
    const SeatRecord& seat = *game.seats[side];
    require(seat.player ? player_id_text(*seat.player) == pairing.at(side)
                        : seat.guru == level_of(pairing.at(side)),
            "a board's game seats those who were paired");
  }
  require(game.result.has_value() == pairing.outcome.has_value() &&
              (!game.result || points_for(*game.result) == pairing.outcome->score),
          "a board's score is its game's result");
}

void EventLedger::check_new_terms_are_listed(const EventHeader& event, const Save& save) const {
  const auto terms_of = [](const EventHeader& each) {
    return std::tie(each.name, each.real_boards, each.pinned);
  };
  const auto is_its_entry = [&](const Write& write) {
    const auto* entry = std::get_if<AuditEntry>(&write);
    return entry != nullptr && entry->event == event.id;
  };
  require(!before_.contains(event.id) || terms_of(before_.at(event.id).header) == terms_of(event) ||
              std::ranges::any_of(save.writes, is_its_entry),
          "an event's new terms are in the audit list");
}

void EventLedger::check_nothing_is_undone(const EventRecord& event) {
  const EventRecord before = std::exchange(before_[event.header.id], event);
  const bool is_knockout = event.header.format == EventFormat::knockout;
  const bool may_run_again = std::ranges::any_of(before.pairings, [&](const PairingRecord& game) {
    return scoring::must_run_again_to_correct(before, game) &&
           !scoring::has_next_game_begun(before, game);
  });
  require(event.header.finished || !before.header.finished || may_run_again,
          "an event finishes for good");
  for (const PairingRecord& earlier : before.pairings) {
    if (is_knockout && !scoring::has_begun(earlier)) continue;
    const PairingRecord* now = pairing_at(event, earlier.place);
    require(now != nullptr && (!earlier.game || now->game == earlier.game) &&
                (!earlier.outcome || now->outcome),
            "no game of an event is started twice, and no result is lost");
    // A merge takes an entrant away.
    require(
        (now != nullptr && now->red == earlier.red) || event.find_entrant(earlier.red) == nullptr,
        "a correction changes no pairing");
  }
}

std::vector<LedgerEntry> EventLedger::ledger_afresh() const {
  std::vector<LedgerEntry> entries;
  for (const Rated& rated : rated_) {
    LedgerEntry entry{std::ssize(entries) + 1, rated.game};
    Score score;
    if (rated.game.empty()) {
      const PairingRecord& pairing = *pairing_at(disk_.scores.events.at(rated.event), rated.place);
      entry.players = {*parse_player_id(pairing.red), *parse_player_id(*pairing.blue)};
      score = pairing.outcome->score;
    } else {
      const GameRecord& game = disk_.games.at(rated.game);
      entry.players = {*game.player_at(Side::red), *game.player_at(Side::blue)};
      score = points_for(*game.result);
    }
    if (score != Score{}) entry.red_score = score.red;
    entries.push_back(std::move(entry));
  }
  return entries;
}

// What is shown

bool EventLedger::shown(const protocol::AnyMessage& message) const {
  const auto* standings = message.get_if<protocol::StandingsPage>();
  const auto* history = message.get_if<protocol::RatingHistoryPage>();
  if (is_disk_ahead_) return false;
  if (standings != nullptr) check(*standings);
  if (history != nullptr) check(*history);
  return standings != nullptr || history != nullptr;
}

void EventLedger::check(const protocol::StandingsPage& page) const {
  const EventRecord& event = disk_.scores.events.at(*parse_event_id(page.event));
  std::map<EntrantId, int> halves;
  for (const PairingRecord& pairing : event.pairings) {
    if (!pairing.outcome || scoring::was_round_given_up(event, pairing.place.round)) continue;
    halves[pairing.red] += pairing.outcome->score.red.halves;
    if (pairing.blue) halves[*pairing.blue] += pairing.outcome->score.blue.halves;
  }
  std::vector<protocol::Standing> afresh = scoring::standings_of(event);
  afresh.resize(std::min(afresh.size(), protocol::StandingsPage::most_standings));
  const auto is_same = [&](const protocol::Standing& shown, const protocol::Standing& due) {
    const auto all_of = [](const protocol::Standing& each) {
      return std::tie(each.rank, each.id, each.name, each.buchholz, each.sonneborn_berger,
                      each.beads, each.left);
    };
    return shown.points.halves == halves[shown.id] && all_of(shown) == all_of(due);
  };
  require(std::ranges::equal(page.standings, afresh, is_same),
          "the standings are what the results give");
}

void EventLedger::check(const protocol::RatingHistoryPage& page) const {
  scoring::RatingTable table;
  for (const LedgerEntry& entry : ledger_afresh()) table.add(entry);
  const scoring::RatedPlayer* player = table.find(*parse_player_id(page.player.id));
  require(page.games == (player != nullptr ? player->games : 0) &&
              (player == nullptr || page.steps.at(0).rating == player->shown_rating()),
          "a rating is what the results give");
}

}  // namespace battisi::test
