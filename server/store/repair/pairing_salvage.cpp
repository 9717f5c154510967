// A lost pairing comes back from its game, from the audit list, or from what the event's own rules
// make of the rest.
#include <fmt/core.h>

#include <algorithm>

#include "server/scoring/progress.hpp"
#include "server/store/repair/salvaging.hpp"
#include "server/store/tables/event_rows.hpp"
#include "server/store/tables/game_rows.hpp"

namespace battisi::store {
namespace {

using records::EventId;
using records::Outcome;
using records::PairingRecord;
using records::Slot;

const PairingRecord* pairing_at(std::span<const PairingRecord> pairings, Slot slot) {
  const auto found = std::ranges::lower_bound(pairings, slot, {}, &PairingRecord::place);
  return found != pairings.end() && found->place == slot ? &*found : nullptr;
}

class PairingMender {
 public:
  PairingMender(Salvaging& job, records::EventRecord event, const Baseline& baseline)
      : job_(job),
        event_(std::move(event)),
        baseline_(baseline),
        old_(event_in(baseline, event_.header.id).value_or(records::EventRecord{})) {}

  // In the order of their slots. A round's byes are known only once its games are.
  void mend(std::span<Loss> losses) {
    last_round_ = std::max(event_.round(), losses.back().slot->round);
    while (!losses.empty()) {
      const int round = losses.front().slot->round;
      std::vector<Loss*> unseated;
      for (; !losses.empty() && losses.front().slot->round == round; losses = losses.subspan(1)) {
        if (!mend(losses.front(), {})) unseated.push_back(&losses.front());
      }
      if (unseated.empty()) continue;
      const std::vector<PairingRecord> again = paired_again(round);
      for (Loss* loss : unseated) mend(*loss, again);
    }
  }

 private:
  // False if nothing says who sat there.
  bool mend(Loss& loss, std::span<const PairingRecord> again) {
    const PairingRecord* present = pairing_at(event_.pairings, *loss.slot);
    PairingRecord pairing{*loss.slot, loss.red.value_or(""), loss.blue, loss.game};
    if (present != nullptr) pairing = *present;
    if (!pairing.game && !ruling_on(pairing, job_.audit))
      pairing.game = unclaimed_game(pairing.place);
    const auto game = pairing.game ? find_game(fresh_, *pairing.game) : std::nullopt;
    bool is_sure = true;
    if (pairing.red.empty() && !take_seats(pairing, game)) {
      const PairingRecord* due = pairing_at(again, pairing.place);
      if (due == nullptr) return false;
      pairing.red = due->red;
      pairing.blue = due->blue;
      is_sure = !due->blue;
    }
    pairing.red = present_entrant(fresh_, pairing.red);
    if (pairing.blue) pairing.blue = present_entrant(fresh_, *pairing.blue);
    if (present == nullptr && !has_room_for(pairing)) return true;
    is_sure &= take_outcome(pairing, game);

    const records::EventChange change{.event = event_.header.id, .pairings = {pairing}};
    change_event(fresh_, change);
    change.apply_to(event_);
    loss.red = pairing.red;
    loss.blue = pairing.blue;
    loss.game = pairing.game;
    is_sure ? remove_loss(fresh_, loss) : put_loss(fresh_, loss);
    return true;
  }

  // One that came to nothing was played again.
  std::optional<records::GameId> unclaimed_game(Slot slot) {
    Rows row = fresh_.query(
        "SELECT id FROM event_games WHERE event = ? AND round = ? AND board = ?"
        " AND NOT EXISTS (SELECT 1 FROM pairings WHERE game = id)"
        " AND id NOT IN (SELECT game FROM lost_pairings WHERE game NOT NULL) ORDER BY rowid",
        number_of(event_.header.id), slot.round, slot.board);
    return row.next() ? row.optional_text() : std::nullopt;
  }

  bool take_seats(PairingRecord& pairing, const std::optional<records::GameRecord>& game) {
    const auto seat = [&](records::EntrantId red, std::optional<records::EntrantId> blue) {
      pairing.red = std::move(red);
      pairing.blue = std::move(blue);
      return true;
    };
    const auto seated = [&](Side side) {
      if (const auto player = game->player_at(side)) return records::player_id_text(*player);
      return std::string{records::guru_prefix} + game->seats[side]->guru.value_or("");
    };
    if (game && game->seats.red && game->seats.blue)
      return seat(seated(Side::red), seated(Side::blue));
    Rows rated =
        fresh_.query("SELECT 'p' || red, 'p' || blue FROM ledger WHERE subject = ?",
                     pairing.game.value_or(real_board_subject(event_.header.id, pairing.place)));
    if (rated.next()) {
      std::string red{rated.bytes()};
      return seat(std::move(red), rated.optional_text());
    }
    for (const PairingRecord& other : event_.pairings) {
      if (!other.place.is_at_board_of(pairing.place) || !other.blue) continue;
      const bool is_swapped = (other.place.number + pairing.place.number) % 2 != 0;
      return is_swapped ? seat(*other.blue, other.red) : seat(other.red, other.blue);
    }
    const PairingRecord* old = pairing_at(old_.pairings, pairing.place);
    return old != nullptr && seat(old->red, old->blue);
  }

  // The round as the event would pair it, unless that differs from what is left of it.
  std::vector<PairingRecord> paired_again(int round) const {
    records::EventRecord before = event_;
    std::erase_if(before.pairings, [&](const auto& each) { return each.place.round >= round; });
    std::erase_if(before.entrants, [&](const records::EntrantRecord& each) {
      return each.entered_in >= round &&
             std::ranges::none_of(before.pairings,
                                  [&](const auto& game) { return game.seats(each.id); });
    });
    for (records::EntrantRecord& entrant : before.entrants) {
      if (std::ranges::any_of(event_.pairings, [&](const PairingRecord& each) {
            return each.place.round >= round && each.seats(entrant.id);
          }))
        entrant.membership = records::Membership::present;
    }
    std::set<int> seeds;
    for (const records::EntrantRecord& entrant : before.entrants) seeds.insert(entrant.seed);
    if (before.round() != round - 1 || scoring::first_open_game(before) != nullptr ||
        seeds.size() < 2 || seeds.size() != before.entrants.size() || *seeds.begin() < 1 ||
        (round == 1 && *seeds.rbegin() != std::ssize(seeds)))
      return {};
    std::vector<PairingRecord> again = scoring::next_round(before);
    for (const PairingRecord& due : again) {
      const PairingRecord* left = pairing_at(event_.pairings, due.place);
      if (left != nullptr && (left->red != due.red || left->blue != due.blue)) return {};
    }
    return again;
  }

  // A board's games are between the same two, and nobody who played in a round had its bye.
  bool has_room_for(const PairingRecord& pairing) {
    const auto clashes = [&](const PairingRecord& other) {
      const bool has_red = other.seats(pairing.red);
      const bool has_blue = pairing.blue && other.seats(*pairing.blue);
      if (other.place.is_at_board_of(pairing.place)) return !has_red || !has_blue;
      return other.place.round == pairing.place.round && other.was_played() &&
             (has_red || has_blue) && !pairing.blue;
    };
    const auto [round, board, number] = pairing.place;
    if (std::min({round, board, number}) < 1 || board > protocol::max_entrants ||
        number > event_.header.games + 1 || pairing.red == pairing.blue ||
        std::ranges::any_of(event_.pairings, clashes))
      return false;
    for (const records::EntrantId& id : {pairing.red, pairing.blue.value_or(pairing.red)}) {
      if (event_.find_entrant(id) != nullptr) continue;
      add_missing_entrant(fresh_, event_.header.id, id);
      event_ = find_event(fresh_, event_.header.id).value();
      if (event_.find_entrant(id) == nullptr) return false;
    }
    return true;
  }

  // The latest that gave it a result, or took one back.
  const records::AuditEntry* last_word_on(const PairingRecord& pairing,
                                          std::span<const records::AuditEntry> entries) const {
    const auto [round, board, number] = pairing.place;
    const std::string place = fmt::format("{}.{}.{}", round, board, number);
    const auto found = std::find_if(entries.rbegin(), entries.rend(), [&](const auto& entry) {
      if (entry.event != event_.header.id) return false;
      if (entry.action == "event_reopen") return entry.detail == place;
      if (!result_in(entry)) return false;
      return entry.game ? entry.game == pairing.game : entry.detail->starts_with(place + ' ');
    });
    return found == entries.rend() ? nullptr : &*found;
  }

  const records::AuditEntry* ruling_on(const PairingRecord& pairing,
                                       std::span<const records::AuditEntry> entries) const {
    const records::AuditEntry* entry = last_word_on(pairing, entries);
    return entry != nullptr && result_in(*entry) ? entry : nullptr;
  }

  // Since the backup, which then has a result, and perhaps a game, that no longer count.
  bool was_reopened(const PairingRecord& pairing) const {
    for (auto entries = baseline_.since; const auto* entry = last_word_on(pairing, entries);) {
      if (!result_in(*entry)) return true;
      entries = {entries.data(), entry};
    }
    return false;
  }

  // False if it is a guess.
  bool take_outcome(PairingRecord& pairing, const std::optional<records::GameRecord>& game) {
    if (!pairing.blue) {
      pairing.outcome = {.score = {{2 * event_.header.games}, {}}};
      return true;
    }
    if (game) {
      const bool is_cut_short =
          fresh_.integer("SELECT 1 FROM losses WHERE kind = 'moves' AND game = ?", game->id)
              .has_value();
      if (game->result && (!is_cut_short || game->ruling)) pairing.outcome = outcome_of(*game);
      return !is_cut_short;
    }
    const PairingRecord* old = pairing_at(old_.pairings, pairing.place);
    const bool is_known = old != nullptr && old->outcome && !was_reopened(pairing) &&
                          (old->game == pairing.game || !pairing.game) &&
                          present_entrant(fresh_, old->red) == pairing.red;
    if (is_known) {
      pairing.game = old->game;
      pairing.outcome = old->outcome;
    }
    if (const auto* ruling = ruling_on(pairing, is_known ? baseline_.since : job_.audit)) {
      const auto by = ruling->by ? std::optional{ruling->by->id} : std::nullopt;
      pairing.outcome = {
          .score = records::score_of(*result_in(*ruling)),
          .beads = pairing.outcome.value_or(Outcome{}).beads,
          .own_ruling = by && pairing.seats(present_entrant(fresh_, records::player_id_text(*by))),
          .ruled_by = by};
      if (ruling->detail->find(" forfeit ") != std::string::npos)
        pairing.outcome->unplayed = records::Unplayed::no_show;
      if (is_known || !pairing.game) return baseline_.is_complete;
    }
    if (is_known) return baseline_.is_complete;
    if (!pairing.game) return take_forfeit(pairing) && baseline_.is_complete;
    // The game is gone, and with it the count of beads.
    if (const auto red = fresh_.integer("SELECT red_halves FROM ledger WHERE subject = ?"
                                        " AND red_halves BETWEEN 0 AND 2",
                                        *pairing.game))
      pairing.outcome = {.score = {{static_cast<int>(*red)}, {2 - static_cast<int>(*red)}}};
    return false;
  }

  // Nobody played it, and nobody ruled on it. Nothing records when someone left, or came back.
  bool take_forfeit(PairingRecord& pairing) const {
    const int round = pairing.place.round;
    if (event_.header.real_boards) return round == last_round_;
    Outcome forfeit{.unplayed = records::Unplayed::forfeit};
    int present = 0;
    bool has_come_back = false;
    for (const Side side : both_sides) {
      const records::EntrantRecord& entrant = *event_.find_entrant(pairing.at(side));
      has_come_back |= entrant.entered_in >= round;
      if (!entrant.is_present()) continue;
      ++present;
      forfeit.score[side] = {2};
    }
    if (present < 2) pairing.outcome = forfeit;
    return !has_come_back && (present == 1 || (present == 2 && round == last_round_));
  }

  Salvaging& job_;
  Database& fresh_ = job_.fresh;
  records::EventRecord event_;
  Baseline baseline_;
  records::EventRecord old_;  // As the backup has it.
  int last_round_ = 0;
};

// With their index lost too, the slots are those that something else knows of.
void find_unlisted_pairings(Salvaging& job, const Loss& loss) {
  const auto add_all = [&](Rows rows) {
    while (rows.next_unless_damaged().value_or(false)) {
      const EventId event{rows.integer()};
      const auto small = [&] { return static_cast<int>(rows.integer()); };
      const Slot slot{small(), small(), small()};
      if (!was_deleted(job, event) &&
          !job.fresh.integer(
              "SELECT 1 FROM pairings WHERE (event, round, board, number) = (?1, ?2, ?3, ?4) UNION"
              " ALL SELECT 1 FROM losses WHERE (kind, event, round, board, place) ="
              " ('pairing', ?1, ?2, ?3, ?4)",
              number_of(event), slot.round, slot.board, slot.number))
        put_loss(job.fresh, {.kind = LossKind::pairing, .event = event, .slot = slot});
    }
  };
  const Baseline baseline = job.baselines_for(loss).front();
  if (baseline.backup != nullptr && baseline.backup->has_table("pairings"))
    add_all(baseline.backup->query("SELECT event, round, board, number FROM pairings"));
  add_all(job.fresh.query(
      "SELECT event, round, board, row_number() OVER (PARTITION BY event, round, board)"
      " FROM event_games"));
  add_all(job.fresh.query(
      "SELECT event, CAST(detail AS INTEGER), CAST(rest AS INTEGER),"
      " CAST(substr(rest, instr(rest, '.') + 1) AS INTEGER) FROM (SELECT event, detail,"
      " substr(detail, instr(detail, '.') + 1) AS rest FROM audit WHERE action = 'event_result')"));
}

}  // namespace

void mend_pairings(Salvaging& job) {
  if (count_losses(job.fresh, LossKind::pairing) == 0) return;
  job.fresh.script(
      "CREATE TEMP TABLE event_games AS SELECT id, event_id AS event, CAST(round AS INTEGER) AS"
      " round, CAST(board AS INTEGER) AS board FROM games WHERE event_id NOT NULL"
      " AND (reason IS NOT 'aborted' OR ruling NOT NULL) AND id NOT IN (SELECT game FROM audit"
      " WHERE action = 'event_reopen' AND game NOT NULL) ORDER BY entry;"
      "CREATE INDEX temp.event_games_by_board ON event_games (event, round, board)");
  for (const Loss& loss : losses_of(job.fresh, LossKind::pairing)) {
    if (loss.event && loss.slot) continue;
    find_unlisted_pairings(job, loss);
    break;
  }
  std::map<EventId, std::vector<Loss>> by_event;
  for (Loss& loss : losses_of(job.fresh, LossKind::pairing)) {
    if (loss.event && loss.slot) by_event[*loss.event].push_back(std::move(loss));
  }
  for (auto& [id, losses] : by_event) {
    std::optional<records::EventRecord> event;
    damage_in([&, id = id] { event = find_event(job.fresh, id); });
    if (!event) continue;
    job.on_progress(0);
    std::ranges::sort(losses, {}, &Loss::slot);
    PairingMender{job, *std::move(event), job.baselines_for(losses.front()).front()}.mend(losses);
  }
}

}  // namespace battisi::store
