// A lost game comes from a backup, and gets the corrections and the names that came later.
#include "server/store/repair/salvaging.hpp"
#include "server/store/tables/game_rows.hpp"
#include "server/store/tables/journal.hpp"
#include "server/store/tables/player_rows.hpp"

namespace battisi::store {
namespace {

using records::GameRecord;

void rule(GameRecord& game, records::Ending result, const std::optional<records::NamedPlayer>& by) {
  game.result = result;
  game.ruling = records::RulingKind::organiser;
  game.ruled_by = by ? std::optional{by->id} : std::nullopt;
  game.own_ruling = by && game.seats_player(by->id);
  ++game.rulings;
  ++game.seq;
}

void bring_up_to_date(GameRecord& game, const records::AuditEntry& entry) {
  if (const auto result = entry.game == game.id ? result_in(entry) : std::nullopt) {
    rule(game, *result, entry.by);
    if (!game.finished) game.finished = {entry.time};
  }
  if (entry.action == "event_rename" && entry.event == game.event_id) game.event = entry.detail;
  if (!entry.player || !entry.other) return;
  if (entry.action == "rename") records::Reseating{entry.player->id, *entry.player}.apply_to(game);
  if (entry.action == "merge") records::Reseating{entry.player->id, *entry.other}.apply_to(game);
}

// False if neither its event nor the ledger has its score.
bool take_recorded_score(Database& fresh, GameRecord& game) {
  using protocol::Verdict;
  Rows row = fresh.query(
      "SELECT red_halves, blue_halves FROM pairings WHERE game = ?1 AND red_halves NOT NULL"
      " UNION ALL SELECT red_halves, 2 - red_halves FROM ledger WHERE subject = ?1",
      game.id);
  if (!row.next()) return false;
  const std::int64_t red = row.integer();
  const std::int64_t blue = row.integer();
  Verdict verdict = red > blue ? Verdict::red : Verdict::blue;
  if (red == blue) verdict = red == 0 ? Verdict::abort : Verdict::draw;
  const records::Ending result{verdict};
  if (records::score_of(result) != records::score_of(*game.result)) rule(game, result, {});
  return true;
}

class GameMender {
 public:
  explicit GameMender(Salvaging& job) : job_(job) {}

  void mend(const Loss& loss) {
    for (const Baseline& baseline : job_.baselines_for(loss)) {
      if (baseline.backup == nullptr) continue;
      for (const std::int64_t entry :
           integers_in(baseline.backup->query("SELECT entry FROM games WHERE entry BETWEEN ? AND ?",
                                              loss.rows.first, loss.rows.last))) {
        job_.on_progress(0);
        if (take(baseline, entry, loss) && loss.rows.first == loss.rows.last)
          return remove_loss(fresh_, loss);
      }
    }
  }

 private:
  std::optional<GameRecord> read(Database& backup, std::int64_t entry) {
    std::optional<GameRecord> game;
    damage_in([&] {
      game = find_game(backup, entry);
      if (game && game->status == records::Status::playing)
        std::ignore = journals_.try_emplace(&backup, backup).first->second.bring_up_to_date(*game);
    });
    return game;
  }

  // A game that was unfinished in the copy may have gone on since, or ended.
  bool take(const Baseline& baseline, std::int64_t entry, const Loss& loss) {
    auto game = read(*baseline.backup, entry);
    if (!game || game->id != loss.game.value_or(game->id) ||
        fresh_.integer("SELECT 1 FROM games WHERE entry = ?1 OR id = ?2"
                       " UNION ALL SELECT 1 FROM deleted_games WHERE id = ?2",
                       entry, game->id))
      return false;
    const bool is_whole = game->result.has_value();
    if (!is_whole) game = cut_short(*std::move(game));
    for (const records::AuditEntry& later : baseline.since) bring_up_to_date(*game, later);
    const bool is_sure = take_recorded_score(fresh_, *game) || baseline.is_complete || game->origin;
    // An imported game has no players whose deletion would show, but an index had its names.
    for (const Side side : both_sides) {
      if (game->seats[side] && loss.detail.value_or("").find(name_of(side)) != std::string::npos)
        game->seats[side]->name = records::deleted_name;
    }
    game = with_present_players(fresh_, *std::move(game));
    if (game->practice || records::damage_of(*game) || !put_game(fresh_, *game, entry))
      return false;
    job_.report.casualties.push_back({game->id, is_whole ? Fate::from_backup : Fate::cut_short});
    if (!is_whole || !is_sure) {
      put_loss(fresh_, {.kind = is_whole ? LossKind::doubt : LossKind::moves,
                        .rows = {entry, entry},
                        .game = game->id});
    }
    return true;
  }

  Salvaging& job_;
  Database& fresh_ = job_.fresh;
  std::map<Database*, Journal> journals_;
};

}  // namespace

void mend_deleted_games(Salvaging& job) {
  const auto copy = [&](Database& from) {
    Rows ids = from.query("SELECT id FROM deleted_games");
    while (ids.next_unless_damaged().value_or(false))
      job.fresh.run("INSERT OR IGNORE INTO deleted_games VALUES (?)", ids.bytes());
  };
  copy(job.damaged);
  if (!job.backups.empty()) copy(job.backups.front());
}

void mend_games_in_play(Salvaging& job) {
  const Journal journal{job.damaged};
  // A garbled row may have been any game's.
  bool is_journal_sound = false;
  damage_in([&] {
    Rows verdict = job.damaged.query("PRAGMA quick_check(journal)");
    is_journal_sound = verdict.next() && verdict.bytes() == "ok" &&
                       !damage_in_rows(job.damaged, table_named("journal"));
  });
  for (const std::int64_t entry :
       integers_in(job.fresh.query("SELECT entry FROM games WHERE status = 'playing'"))) {
    const GameRecord stored = find_game(job.fresh, entry).value();
    GameRecord game = stored;
    bool is_whole = journal.bring_up_to_date(game);
    if (records::damage_of(game)) {
      game = stored;
      is_whole = false;
    }
    if (!is_whole) {
      game = cut_short(std::move(game));
      job.report.casualties.push_back({game.id, Fate::cut_short});
      put_loss(job.fresh, {.kind = LossKind::moves, .rows = {entry, entry}, .game = game.id});
    } else if (!is_journal_sound) {
      put_loss(job.fresh, {.kind = LossKind::doubt, .rows = {entry, entry}, .game = game.id});
    }
    std::ignore = put_game(job.fresh, game);
  }
}

void mend_games(Salvaging& job) {
  GameMender mender{job};
  for (const Loss& loss : losses_of(job.fresh, LossKind::game)) mender.mend(loss);
}

}  // namespace battisi::store
