// A lost entry of the ledger comes back from its game or its pairing, at its old number.
#include <algorithm>

#include "server/store/repair/salvaging.hpp"
#include "server/store/tables/game_rows.hpp"
#include "server/store/tables/ledger_rows.hpp"

namespace battisi::store {
namespace {

using records::LedgerEntry;

std::optional<records::Points> red_score_of(const records::Score& score) {
  return score == records::Score{} ? std::nullopt : std::optional{score.red};
}

class LedgerMender {
 public:
  explicit LedgerMender(Salvaging& job) : job_(job) {}

  void run() && {
    fresh_.script(
        "CREATE TEMP TABLE given AS SELECT number, time, printf('e%d/%s', event,"
        " replace(substr(detail, 1, instr(detail || ' ', ' ') - 1), '.', '/')) AS subject,"
        " action = 'event_reopen' OR detail LIKE '% forfeit %' AS withdraws FROM audit"
        " WHERE action IN ('event_result', 'event_reopen') AND game IS NULL;"
        "CREATE TEMP TABLE withdrawals AS SELECT subject, max(number) AS latest FROM given"
        " WHERE withdraws GROUP BY 1;"
        "CREATE TEMP TABLE real_boards AS SELECT subject, min(time) AS time FROM given"
        " LEFT JOIN withdrawals USING (subject) WHERE number > ifnull(latest, 0) GROUP BY 1");
    for (const Loss& loss : losses_of(fresh_, LossKind::rating)) {
      if (!loss.detail) find_unlisted(loss);
    }
    for (const Loss& loss : losses_of(fresh_, LossKind::rating)) {
      if (loss.detail) mend(loss);
    }
  }

 private:
  void mend(const Loss& loss) {
    job_.on_progress(0);
    LedgerEntry entry{loss.rows.first, *loss.detail};
    const Baseline baseline = job_.baselines_for(loss).front();
    const bool is_old = take_from(baseline, entry);
    std::optional<records::Millis> time;
    const bool is_current = take_from_game(entry, time) || take_from_pairing(entry);
    if ((!is_old && !is_current) || entry.number > highest_believed_id) return;
    if (!time) {
      if (const auto ms =
              fresh_.integer("SELECT time FROM real_boards WHERE subject = ?", entry.subject))
        time = records::Millis{*ms};
    }
    const bool has_season = is_old || take_season(entry, time);
    if (!is_taken(entry.number, entry.subject)) put_in_ledger(fresh_, {entry});
    if (has_season && (is_current || baseline.is_complete)) remove_loss(fresh_, loss);
  }

  bool is_taken(std::int64_t number, const std::string& by_other_than = {}) {
    return fresh_
        .integer("SELECT 1 FROM ledger WHERE number = ? AND subject != ?", number, by_other_than)
        .has_value();
  }

  static bool take_from(const Baseline& baseline, LedgerEntry& entry) {
    if (baseline.backup == nullptr) return false;
    records::FoundLedger old;
    damage_in([&] { old = read_ledger(*baseline.backup, {entry.number - 1, 1}); });
    if (old.entries.empty() || old.entries[0].subject != entry.subject) return false;
    entry = old.entries[0];
    for (const records::AuditEntry& later : baseline.since) {
      if (const auto result = later.game == entry.subject ? result_in(later) : std::nullopt)
        entry.red_score = red_score_of(records::score_of(*result));
    }
    return true;
  }

  bool take_from_game(LedgerEntry& entry, std::optional<records::Millis>& time) {
    const auto game = find_game(fresh_, entry.subject);
    if (!game || !game->finished || !game->result || !game->player_at(Side::red) ||
        !game->player_at(Side::blue))
      return false;
    entry.players = {*game->player_at(Side::red), *game->player_at(Side::blue)};
    entry.red_score = red_score_of(records::score_of(*game->result));
    time = game->finished->since_1970;
    return true;
  }

  bool take_from_pairing(LedgerEntry& entry) {
    Rows row = fresh_.query(
        "SELECT red, blue, red_halves, blue_halves FROM pairings AS it WHERE red_halves NOT NULL"
        " AND (game = ?1 OR (event = CAST(substr(?1, 2) AS INTEGER)"
        " AND printf('e%d/%d/%d/%d', event, round, board, number) = ?1))"
        " AND NOT EXISTS (SELECT 1 FROM losses WHERE (kind, event, round, board, place) ="
        " ('pairing', it.event, it.round, it.board, it.number))",
        entry.subject);
    if (!row.next()) return false;
    const auto red = records::parse_player_id(row.bytes());
    const auto blue = records::parse_player_id(row.bytes());
    if (!red || !blue) return false;
    const auto points = [&] { return records::Points{static_cast<int>(row.integer())}; };
    entry.players = {*red, *blue};
    entry.red_score = red_score_of({points(), points()});
    return true;
  }

  // Its neighbours bound it. Between those, the audit list has when each season began.
  bool take_season(LedgerEntry& entry, std::optional<records::Millis> time) {
    const auto season_by = [&](std::string_view sql, std::int64_t value) {
      return fresh_.integer(sql, value);
    };
    constexpr std::string_view begun_by =
        "SELECT max(CAST(detail AS INTEGER)) FROM audit WHERE action = 'season' AND time <= ?";
    const std::int64_t least =
        season_by("SELECT season FROM ledger WHERE number < ? ORDER BY number DESC", entry.number)
            .value_or(1);
    const auto most =
        season_by("SELECT season FROM ledger WHERE number > ? ORDER BY number", entry.number);
    std::int64_t season = least;
    if (most != least && time) {
      season = std::max(least, season_by(begun_by, time->count()).value_or(least));
      season = std::max(least, std::min(season, most.value_or(season)));
    }
    entry.season = static_cast<int>(season);
    return most == least || (time && job_.baselines.front().is_complete);
  }

  bool was_withdrawn_since(const Baseline& baseline, const std::string& subject) {
    return !baseline.since.empty() &&
           fresh_.integer("SELECT latest FROM withdrawals WHERE subject = ?", subject) >=
               baseline.since.front().number;
  }

  // With the index lost too, what is rated and not in the ledger goes there in the order of time.
  void find_unlisted(const Loss& loss) {
    std::set<std::string> known;
    std::int64_t number = loss.rows.first;
    const auto add = [&](const std::string& subject) {
      if (fresh_.integer("SELECT 1 FROM ledger WHERE subject = ?", subject) ||
          !known.insert(subject).second)
        return;
      while (is_taken(number)) ++number;
      if (number > loss.rows.last) return;
      put_loss(fresh_, {.kind = LossKind::rating, .rows = {number, number}, .detail = subject});
      ++number;
    };
    for (const Loss& listed : losses_of(fresh_, LossKind::rating))
      known.insert(listed.detail.value_or(""));
    const Baseline baseline = job_.baselines_for(loss).front();
    Database* backup = baseline.backup;
    if (backup != nullptr && backup->has_table("ledger")) {
      Rows rows = backup->query("SELECT number, subject FROM ledger WHERE number BETWEEN ? AND ?",
                                loss.rows.first, loss.rows.last);
      while (rows.next_unless_damaged().value_or(false)) {
        number = rows.integer();
        const std::string subject{rows.bytes()};
        if (!was_withdrawn_since(baseline, subject)) add(subject);
      }
    }
    Rows rows = fresh_.query(
        "SELECT id, finished FROM games WHERE rated AND origin IS NULL AND finished NOT NULL"
        " AND id NOT IN (SELECT subject FROM ledger) UNION ALL SELECT subject, time FROM"
        " real_boards JOIN events ON id = CAST(substr(subject, 2) AS INTEGER) AND rated ORDER BY "
        "2");
    while (rows.next()) {
      const std::string subject{rows.bytes()};
      const auto game = find_game(fresh_, subject);
      if (!game || records::replay(*game).turns().size() >= both_sides.size()) add(subject);
    }
  }

  Salvaging& job_;
  Database& fresh_ = job_.fresh;
};

}  // namespace

void mend_ledger(Salvaging& job) { LedgerMender{job}.run(); }

}  // namespace battisi::store
