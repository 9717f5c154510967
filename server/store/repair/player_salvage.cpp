// A lost player's token and name come from the indexes, and their standing from the audit list.
#include <fmt/core.h>

#include <algorithm>

#include "battisi/engine/text.hpp"
#include "server/store/repair/row_copy.hpp"
#include "server/store/repair/salvaging.hpp"
#include "server/store/tables/audit.hpp"
#include "server/store/tables/lines.hpp"
#include "server/store/tables/player_rows.hpp"

namespace battisi::store {
namespace {

using records::PlayerId;

// What organisers have made of someone.
struct Treatment {
  bool is_organiser = false;
  bool is_banned = false;
  bool was_added = false;
  bool has_locked_name = false;
  std::optional<PlayerId> merged_into;
  std::vector<std::string> former_names;  // Newest first.
};
using Treatments = std::map<PlayerId, Treatment>;

std::vector<std::string> treatment_columns() {
  return {"organiser", "banned", "added", "name_locked", "merged_into", "former_names"};
}

void replay(const records::AuditEntry& entry, Treatments& all) {
  if (!entry.player) return;
  const std::string& action = entry.action;
  Treatment& one = all[entry.player->id];
  if (action == "organise" || action == "grant") one.is_organiser = true;
  if (action == "revoke") one.is_organiser = false;
  if (action == "ban" || action == "unban") one.is_banned = action == "ban";
  if (action == "add") one.was_added = true;
  if (action == "add" || action == "rename" || action == "free_name")
    one.has_locked_name = action != "free_name";
  if (!entry.other) return;
  if (action == "rename") one.former_names.insert(one.former_names.begin(), entry.other->name);
  if (action != "merge") return;
  Treatment& into = all[entry.other->id];
  into.is_organiser |= one.is_organiser;
  one.former_names.insert(one.former_names.begin(), entry.player->name);
  into.former_names.insert(into.former_names.begin(), one.former_names.begin(),
                           one.former_names.end());
  one = {.merged_into = entry.other->id};
  for (auto& [id, each] : all) {
    if (each.merged_into == entry.player->id) each.merged_into = entry.other->id;
  }
}

Treatments treatments_by(const Baseline& baseline) {
  Treatments all;
  if (Database* backup = baseline.backup) {
    Rows rows = backup->query(
        "SELECT id, " + backup->readable_columns("players", treatment_columns) + " FROM players");
    while (rows.next_unless_damaged().value_or(false)) {
      const PlayerId id = rows.integer();
      all[id] = {rows.integer() != 0, rows.integer() != 0,     rows.integer() != 0,
                 rows.integer() != 0, rows.optional_integer(), split_lines(rows.bytes())};
    }
  }
  for (const records::AuditEntry& entry : baseline.since) replay(entry, all);
  return all;
}

// Every name that the games and the audit list have for ?1.
constexpr std::string_view sightings = R"((
  SELECT coalesce(finished, created) AS time, entry, NULL AS number, red_name AS name, red_bot AS bot
    FROM games WHERE red_player = ?1
  UNION ALL SELECT coalesce(finished, created), entry, NULL, blue_name, blue_bot
    FROM games WHERE blue_player = ?1
  UNION ALL SELECT time, NULL, number, iif(player = ?1, player_name, by_name), NULL
    FROM audit WHERE ?1 IN (player, by_player)))";

class PlayerMender {
 public:
  explicit PlayerMender(Salvaging& job) : job_(job) {}

  void run() && {
    for (const Loss& loss : losses_of(fresh_, LossKind::player)) {
      if (!loss.red) find_unlisted(loss);
    }
    for (const Loss& loss : losses_of(fresh_, LossKind::player)) {
      if (loss.red) stand_in_for(loss);
    }
    for (const Loss& loss : losses_of(fresh_, LossKind::name)) find_name(loss);
    for (const Loss& loss : losses_of(fresh_, LossKind::role)) find_standing(loss);
    keep_names_deleted();
  }

 private:
  static Loss loss_of(LossKind kind, PlayerId id) {
    return {.kind = kind, .rows = {id, id}, .red = records::player_id_text(id)};
  }

  bool is_there(PlayerId id) {
    return fresh_.integer("SELECT 1 FROM players WHERE id = ?", id).has_value();
  }

  void find_unlisted(const Loss& loss) {
    const auto [first, last] = loss.rows;
    std::set<PlayerId> ids;
    const auto add = [&](Database& database, std::string_view sql) {
      for (const PlayerId id : integers_in(database.query(sql, first, last))) ids.insert(id);
    };
    add(fresh_,
        "SELECT id FROM (SELECT red_player AS id FROM games UNION SELECT blue_player FROM games"
        " UNION SELECT player FROM entrants UNION SELECT red FROM ledger UNION SELECT blue FROM"
        " ledger UNION SELECT player FROM audit) WHERE id BETWEEN ? AND ?");
    for (const Baseline& each : job_.baselines_for(loss)) {
      if (each.backup != nullptr)
        add(*each.backup, "SELECT id FROM players WHERE id BETWEEN ? AND ?");
    }
    for (const PlayerId id : ids) {
      if (!is_there(id) && !is_in_an_index(id)) put_loss(fresh_, loss_of(LossKind::player, id));
    }
  }

  bool is_in_an_index(PlayerId id) {
    return fresh_.integer("SELECT 1 FROM lost_players WHERE rowid = ?", id).has_value();
  }

  // Without their own token they get one that nobody has, so that a recovery code lets them in.
  void stand_in_for(const Loss& loss) {
    const PlayerId id = loss.rows.first;
    if (is_there(id)) return take_old_token(loss);
    fresh_.run("INSERT INTO players (id, name, kept) VALUES (?, ?, 1)", id, records::unknown_name);
    apply_remnant(fresh_, "players", id);
    // What a code allows was in the row alone.
    fresh_.run(
        "UPDATE players SET code = NULL, appearance = appearance_of(name), last_game = (SELECT id"
        " FROM games WHERE (red_player = ?1 OR blue_player = ?1) AND +status = 'finished'"
        " ORDER BY finished DESC, entry DESC) WHERE id = ?1",
        id);
    // Someone who was removed has no token either, but keeps their name.
    const bool was_removed =
        fresh_.integer("SELECT 1 FROM audit WHERE action = 'remove' AND player = ?", id)
            .has_value();
    const bool was_deleted =
        (!was_removed && job_.known_columns.contains("token") &&
         fresh_.integer("SELECT 1 FROM players WHERE id = ? AND token IS NULL AND name != ''",
                        id)) ||
        fresh_.integer(fmt::format("SELECT 1 FROM {} WHERE name = ?2 UNION ALL SELECT 1"
                                   " FROM players WHERE id = ?1 AND name = ?2",
                                   sightings),
                       id, records::deleted_name);
    if (was_deleted) {
      fresh_.run("UPDATE players SET name = ?, appearance = '', last_game = NULL WHERE id = ?",
                 records::deleted_name, id);
    }
    if (name_in(fresh_, id) == records::unknown_name) put_loss(fresh_, loss_of(LossKind::name, id));
    put_loss(fresh_, loss_of(LossKind::role, id));
    if (was_deleted || was_removed || job_.known_columns.contains("token") ||
        fresh_.run("UPDATE players SET token = lower(hex(randomblob(16)))"
                   " WHERE id = ? AND token IS NULL",
                   id) == 0)
      return remove_loss(fresh_, loss);
    take_old_token(loss);
  }

  // The loss stays, since they may have replaced it themselves.
  void take_old_token(const Loss& loss) {
    const PlayerId id = loss.rows.first;
    const Baseline baseline = job_.baselines_for(loss).front();
    // After each of these, the backup's token may be void, or on a phone that was lent.
    const auto outdates = [&](const records::AuditEntry& entry) {
      const std::string& action = entry.action;
      return entry.player && entry.player->id == id &&
             (action == "code" || action == "step_down" || action == "remove");
    };
    if (baseline.backup == nullptr || std::ranges::any_of(baseline.since, outdates)) return;
    Rows old = baseline.backup->query("SELECT token FROM players WHERE id = ?", id);
    if (!old.next_unless_damaged().value_or(false)) return;
    fresh_.run("UPDATE OR IGNORE players SET token = ? WHERE id = ? AND token NOT NULL",
               old.optional_text(), id);
  }

  static std::optional<std::string> name_in(Database& database, PlayerId id) {
    Rows row = database.query("SELECT name FROM players WHERE id = ?", id);
    return row.next_unless_damaged().value_or(false) ? row.optional_text() : std::nullopt;
  }

  std::optional<std::string> latest_name(PlayerId id, const Baseline& baseline) {
    std::int64_t known_games = 0;
    if (baseline.backup != nullptr) damage_in([&] { known_games = last_entry(*baseline.backup); });
    Rows row = fresh_.query(
        fmt::format("SELECT name FROM {} WHERE entry > ?2 OR number >= ?3"
                    " ORDER BY time DESC, number DESC, entry DESC",
                    sightings),
        id, known_games, baseline.since.empty() ? highest_believed_id : baseline.since[0].number);
    if (row.next()) return printable(row.bytes());
    return baseline.backup != nullptr ? name_in(*baseline.backup, id) : std::nullopt;
  }

  // The loss stays, since nothing records a name that they chose themselves.
  void find_name(const Loss& loss) {
    const PlayerId id = loss.rows.first;
    const auto guess = latest_name(id, job_.baselines.back());
    const auto present = name_in(fresh_, id);
    if (present != records::unknown_name && present != guess) return remove_loss(fresh_, loss);
    const auto name = latest_name(id, job_.baselines_for(loss).front());
    fresh_.run(fmt::format("UPDATE players SET name = ?2, appearance = appearance_of(?2), bot ="
                           " ifnull((SELECT bot FROM {} ORDER BY entry DESC), bot) WHERE id = ?1",
                           sightings),
               id, name.value_or(guess.value_or(std::string{records::unknown_name})));
  }

  void find_standing(const Loss& loss) {
    const PlayerId id = loss.rows.first;
    const Baseline baseline = job_.baselines_for(loss).front();
    if (baseline.backup != nullptr) fill_blanks(*baseline.backup, id);
    if (!treatments_.contains(baseline.backup))
      treatments_[baseline.backup] = treatments_by(baseline);
    Treatment treatment = treatments_[baseline.backup][id];
    // A role goes only to a token that is known to be theirs, and by a list that has no gap.
    const bool has_old_token =
        fresh_.integer("SELECT 1 FROM losses WHERE kind = 'player' AND red = ?", loss.red)
            .has_value();
    const bool is_sure = baseline.is_complete && !(treatment.is_organiser && has_old_token);
    std::erase(treatment.former_names, name_in(fresh_, id));
    treatment.former_names.resize(
        std::min(treatment.former_names.size(), records::max_former_names));
    fresh_.run(
        "UPDATE players SET organiser = (organiser OR ?2) AND token NOT NULL, banned = ?3,"
        " name_locked = ?7, added = ?4,"
        " merged_into = ?5, former_names = iif(token IS NULL, NULL, nullif(?6, ''))"
        " WHERE id = ?1",
        id, treatment.is_organiser && is_sure, treatment.is_banned, treatment.was_added,
        treatment.merged_into, joined_lines(treatment.former_names), treatment.has_locked_name);
    if (treatment.merged_into) {
      fresh_.run("UPDATE players SET name = '', appearance = '' WHERE id = ?", id);
      fresh_.run("DELETE FROM losses WHERE kind = 'name' AND red = ?", loss.red);
    }
    fresh_.run("UPDATE players SET name = ? WHERE id = ? AND name = '' AND merged_into IS NULL",
               records::unknown_name, id);
    if (is_sure) remove_loss(fresh_, loss);
  }

  // Any other column. Not one that has an index: each secret has, and it may have been voided.
  void fill_blanks(Database& backup, PlayerId id) {
    StoredColumns columns = columns_of(backup, "players");
    std::erase_if(columns, [&](const StoredColumn& column) {
      return std::ranges::count(treatment_columns(), column.name) > 0 ||
             fresh_.integer(
                 "SELECT 1 FROM pragma_index_list('players') AS list,"
                 " pragma_index_info(list.name) AS info WHERE info.name = ?",
                 column.name);
    });
    const auto values = values_at(backup, "players", columns, id);
    if (!values || is_deleted_player(fresh_, id)) return;
    Rows row =
        fresh_.query(fmt::format("UPDATE players SET {} WHERE id = ?",
                                 sql_for_each(columns, "{0} = coalesce(nullif({0}, 0), ?)")));
    bind_values(row, columns, *values);
    row.bind(id);
    row.next();
  }

  // Entries of the audit list that came from a backup may name them.
  void keep_names_deleted() {
    for (const PlayerId id : integers_in(fresh_.query(
             "SELECT id FROM players WHERE token IS NULL AND name = ?", records::deleted_name))) {
      std::vector<std::string> names;
      for (Database& backup : job_.backups) {
        damage_in([&] {
          if (backup.has_table("audit"))
            std::ranges::copy(every_name_of(backup, id), std::back_inserter(names));
        });
      }
      std::erase(names, records::deleted_name);
      if (!names.empty()) blank_in_audit(fresh_, id, names);
    }
  }

  Salvaging& job_;
  Database& fresh_ = job_.fresh;
  std::map<Database*, Treatments> treatments_;
};

}  // namespace

void mend_players(Salvaging& job) { PlayerMender{job}.run(); }

records::EntrantId present_entrant(Database& fresh, const records::EntrantId& id) {
  const auto into =
      fresh.integer("SELECT merged_into FROM players WHERE id = ?", records::parse_player_id(id));
  return into ? records::player_id_text(*into) : id;
}

}  // namespace battisi::store
