#include "server/store/schema.hpp"

#include <fmt/core.h>

#include <array>

namespace battisi::store {
namespace {

constexpr std::int64_t application_id = 0x42313647;  // "B16G"

constexpr std::string_view version_1 = R"(
CREATE TABLE server (
  only_row           INTEGER PRIMARY KEY CHECK (only_row = 1),
  id                 TEXT NOT NULL,
  pin                TEXT NOT NULL,    -- used unless the operator names one
  id_key             INTEGER NOT NULL, -- turns serials into game ids
  next_serial        INTEGER NOT NULL,
  next_import_serial INTEGER NOT NULL,
  next_player        INTEGER NOT NULL,
  probes             INTEGER NOT NULL  -- changed to learn whether the disk works
) STRICT;
INSERT INTO server VALUES
  (1, lower(hex(randomblob(8))), printf('%04d', abs(random() % 10000)), random(), 0, 1 << 29, 1, 0);

CREATE TABLE players (
  id        INTEGER PRIMARY KEY,
  name      TEXT NOT NULL,
  token     TEXT UNIQUE,               -- null once the player is deleted
  last_game TEXT                       -- the latest to finish
) STRICT;

CREATE TABLE games (
  entry           INTEGER PRIMARY KEY AUTOINCREMENT, -- the archive's order, whatever the clock said
  id              TEXT NOT NULL UNIQUE,
  serial          INTEGER NOT NULL,
  red_player      INTEGER,
  red_name        TEXT,                -- null for a free seat
  red_level       TEXT,                -- the Guru's
  blue_player     INTEGER,
  blue_name       TEXT,
  blue_level      TEXT,
  rules           TEXT NOT NULL,
  start           TEXT,                -- null for the opening with Red to move
  base_ms         INTEGER,
  increment_ms    INTEGER,
  guru_version    INTEGER NOT NULL,
  seed            INTEGER NOT NULL,
  think_ms        INTEGER,
  pace_ms         INTEGER NOT NULL,
  listed          INTEGER NOT NULL,
  practice        INTEGER NOT NULL,
  created         INTEGER NOT NULL,    -- Unix milliseconds
  created_synced  INTEGER NOT NULL,    -- whether the wall clock was synchronised
  status          TEXT NOT NULL,
  pause           TEXT,
  seq             INTEGER NOT NULL,
  spent_ms        INTEGER NOT NULL,
  takebacks       INTEGER NOT NULL,
  hints           INTEGER NOT NULL,
  winner          TEXT,
  reason          TEXT,
  finished        INTEGER,
  finished_synced INTEGER,
  rematch         TEXT,
  origin          TEXT,                -- see GameRecord; null unless imported
  fingerprint     INTEGER,             -- see fingerprint.hpp; null unless imported
  ply             INTEGER NOT NULL,
  actions         BLOB NOT NULL        -- see packing.hpp
) STRICT;
CREATE INDEX games_by_status ON games (status, listed);
CREATE INDEX games_by_red ON games (red_player, status, listed) WHERE red_player IS NOT NULL;
CREATE INDEX games_by_blue ON games (blue_player, status, listed) WHERE blue_player IS NOT NULL;
-- The date leads, so that importing an export appends to this index.
CREATE INDEX imported_games ON games (created, origin, fingerprint, red_name, blue_name)
  WHERE origin IS NOT NULL;

-- Games that the operator deleted, which a daemon that still holds one must not save again.
CREATE TABLE deleted_games (id TEXT PRIMARY KEY) STRICT, WITHOUT ROWID;

-- Actions of games in play, in the order played. A row counts only if its seq is not below its
-- game's. It has no index, so that a commit appends to one page whatever games it holds.
CREATE TABLE journal (
  game    TEXT NOT NULL,
  seq     INTEGER NOT NULL,            -- the game's, before these actions
  actions BLOB NOT NULL
) STRICT;
)";

constexpr std::string_view version_2 = R"(
ALTER TABLE games ADD COLUMN event TEXT;
ALTER TABLE games ADD COLUMN round TEXT;
)";

constexpr std::string_view version_3 = R"(
CREATE INDEX hidden_games ON games (red_player, blue_player, status) WHERE NOT listed AND NOT practice;
ALTER TABLE games ADD COLUMN patient INTEGER NOT NULL DEFAULT 0;
-- All that a search by name reads, at a tenth of the table's size.
CREATE INDEX names_in_games
  ON games (entry, status, listed, practice, red_player, blue_player, red_name, blue_name);
)";

constexpr std::string_view version_4 = R"(
ALTER TABLE server ADD COLUMN door_open INTEGER NOT NULL DEFAULT 1;
ALTER TABLE server ADD COLUMN organiser_key TEXT;

ALTER TABLE players ADD COLUMN appearance TEXT;     -- of the name; see appearance.hpp
ALTER TABLE players ADD COLUMN former_names TEXT;   -- that organisers replaced, one a line
ALTER TABLE players ADD COLUMN bot INTEGER NOT NULL DEFAULT 0;
ALTER TABLE players ADD COLUMN organiser INTEGER NOT NULL DEFAULT 0;
ALTER TABLE players ADD COLUMN banned INTEGER NOT NULL DEFAULT 0;
ALTER TABLE players ADD COLUMN added INTEGER NOT NULL DEFAULT 0;
ALTER TABLE players ADD COLUMN kept INTEGER NOT NULL DEFAULT 0; -- even without a game
ALTER TABLE players ADD COLUMN code TEXT;
ALTER TABLE players ADD COLUMN code_replaces_token INTEGER NOT NULL DEFAULT 0;
ALTER TABLE players ADD COLUMN merged_into INTEGER; -- then only the token counts, and name is ''
UPDATE players SET appearance = appearance_of(name);
CREATE INDEX players_with_codes ON players (code) WHERE code IS NOT NULL;

CREATE TABLE audit (
  number      INTEGER PRIMARY KEY,
  time        INTEGER NOT NULL,
  by_player   INTEGER,                 -- null for the operator
  by_name     TEXT,
  action      TEXT NOT NULL,
  player      INTEGER,
  player_name TEXT,
  other       INTEGER,
  other_name  TEXT,
  game        TEXT,
  detail      TEXT
) STRICT;

ALTER TABLE games ADD COLUMN strict INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN no_show_ms INTEGER;
ALTER TABLE games ADD COLUMN turn_ms INTEGER;
ALTER TABLE games ADD COLUMN red_nodes INTEGER;
ALTER TABLE games ADD COLUMN blue_nodes INTEGER;
ALTER TABLE games ADD COLUMN red_bot INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN blue_bot INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN red_added_ms INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN blue_added_ms INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN kept_for INTEGER;
ALTER TABLE games ADD COLUMN kept_for_name TEXT;
ALTER TABLE games ADD COLUMN paused_by_organiser INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN ruling TEXT;
ALTER TABLE games ADD COLUMN own_ruling INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN rulings INTEGER NOT NULL DEFAULT 0;
)";

constexpr std::string_view version_5 = R"(
ALTER TABLE server ADD COLUMN season INTEGER NOT NULL DEFAULT 1;
ALTER TABLE server ADD COLUMN next_event INTEGER NOT NULL DEFAULT 1;
ALTER TABLE audit ADD COLUMN event INTEGER;
ALTER TABLE games ADD COLUMN board TEXT;
ALTER TABLE games ADD COLUMN event_id INTEGER;
ALTER TABLE games ADD COLUMN rated INTEGER NOT NULL DEFAULT 0;

CREATE TABLE ledger (
  number     INTEGER PRIMARY KEY,
  subject    TEXT NOT NULL UNIQUE,     -- see LedgerEntry
  red        INTEGER NOT NULL,         -- a player, who may have been merged since
  blue       INTEGER NOT NULL,
  red_halves INTEGER,                  -- half points; null if it was aborted
  season     INTEGER NOT NULL
) STRICT;

CREATE TABLE events (
  id           INTEGER PRIMARY KEY,
  name         TEXT NOT NULL,
  date         TEXT NOT NULL,
  format       TEXT NOT NULL,
  rules        TEXT NOT NULL,
  base_ms      INTEGER NOT NULL,
  increment_ms INTEGER NOT NULL,
  rounds       INTEGER,
  games        INTEGER NOT NULL,
  openings     TEXT NOT NULL,          -- one position a line
  boards       INTEGER,
  no_show_ms   INTEGER NOT NULL,
  turn_ms      INTEGER,
  auto_ms      INTEGER,
  rated        INTEGER NOT NULL,
  paused       INTEGER NOT NULL,
  finished     INTEGER NOT NULL
) STRICT;

-- In the order of entering.
CREATE TABLE entrants (
  event      INTEGER NOT NULL,
  id         TEXT NOT NULL,            -- 'p7' or 'guru:easy'
  player     INTEGER,
  nodes      INTEGER,
  seed       INTEGER NOT NULL,
  membership TEXT NOT NULL,
  entered_in INTEGER NOT NULL,
  UNIQUE (event, id)
) STRICT;
CREATE INDEX entrants_by_player ON entrants (player);

-- One game each, with all that the standings need, so that they outlive the game's own row.
CREATE TABLE pairings (
  event       INTEGER NOT NULL,
  round       INTEGER NOT NULL,
  board       INTEGER NOT NULL,
  number      INTEGER NOT NULL,
  red         TEXT NOT NULL,
  blue        TEXT,                    -- null for a bye
  game        TEXT,
  red_halves  INTEGER,                 -- null until it has a score
  blue_halves INTEGER NOT NULL,
  unplayed    TEXT,
  beads       INTEGER NOT NULL,
  own_ruling  INTEGER NOT NULL,
  UNIQUE (event, round, board, number)
) STRICT;
CREATE INDEX pairings_by_game ON pairings (game) WHERE game IS NOT NULL;
)";

constexpr std::string_view version_6 = R"(
ALTER TABLE players ADD COLUMN next_token TEXT;     -- works too, until it is known to have arrived
CREATE INDEX players_with_next_tokens ON players (next_token) WHERE next_token IS NOT NULL;
ALTER TABLE events ADD COLUMN taken_out TEXT;       -- one entrant's id a line
ALTER TABLE entrants ADD COLUMN entered_from INTEGER;
ALTER TABLE games ADD COLUMN ruled_by INTEGER;
ALTER TABLE pairings ADD COLUMN ruled_by INTEGER;

-- Who ruled is in the audit list, as the latest result for a game or for a place in an event.
CREATE TEMP VIEW rulings AS
  SELECT max(number), game, event, substr(detail, 1, instr(detail, ' ') - 1) AS place,
         (SELECT coalesce(merged_into, id) FROM players WHERE id = by_player) AS ruler
  FROM audit WHERE action IN ('result', 'event_result') GROUP BY coalesce(game, event || ' ' || place);
UPDATE games SET ruled_by = ruler, own_ruling = own_ruling OR ruler IS red_player OR ruler IS blue_player
  FROM rulings WHERE id = game AND ruling = 'organiser' AND ruler NOT NULL;
UPDATE pairings SET ruled_by = ruler FROM rulings WHERE pairings.game = rulings.game;
UPDATE pairings SET ruled_by = ruler FROM rulings WHERE rulings.game IS NULL
  AND pairings.event = rulings.event AND place = round || '.' || board || '.' || number;
UPDATE pairings SET own_ruling = 1 WHERE 'p' || ruled_by IN (red, blue) AND red_halves NOT NULL;
DROP VIEW rulings;
CREATE INDEX games_by_ruler ON games (ruled_by) WHERE ruled_by IS NOT NULL;
CREATE INDEX pairings_by_ruler ON pairings (ruled_by) WHERE ruled_by IS NOT NULL;
)";

constexpr std::string_view version_7 = R"(
ALTER TABLE players ADD COLUMN name_locked INTEGER NOT NULL DEFAULT 0;
ALTER TABLE players ADD COLUMN code_is_plain INTEGER NOT NULL DEFAULT 0;
ALTER TABLE players ADD COLUMN card TEXT;
ALTER TABLE players ADD COLUMN card_token TEXT;     -- this and the next never carry the role
ALTER TABLE players ADD COLUMN lent_token TEXT;
CREATE INDEX players_with_cards ON players (card) WHERE card IS NOT NULL;
CREATE INDEX players_with_card_tokens ON players (card_token) WHERE card_token IS NOT NULL;
CREATE INDEX players_with_lent_tokens ON players (lent_token) WHERE lent_token IS NOT NULL;
CREATE INDEX players_by_appearance ON players (appearance);

-- Who has come in on which browser, the latest last.
CREATE TABLE phones (
  phone  TEXT NOT NULL,                -- its cookie
  player INTEGER NOT NULL,
  token  TEXT,                         -- the cookie lets them in while this does
  UNIQUE (phone, player)
) STRICT;
CREATE INDEX phones_by_player ON phones (player);
)";

constexpr std::string_view version_8 = R"(
-- What a rescue could not rebuild; see Loss.
CREATE TABLE losses (
  number    INTEGER PRIMARY KEY,
  kind      TEXT NOT NULL,
  first_row INTEGER NOT NULL,
  last_row  INTEGER NOT NULL,
  event     INTEGER,
  round     INTEGER,
  board     INTEGER,
  place     INTEGER,
  red       TEXT,
  blue      TEXT,
  game      TEXT,
  detail    TEXT
) STRICT;
CREATE INDEX losses_by_kind ON losses (kind);

-- For a rescue: second copies of what neither the games nor the audit list can give back.
CREATE INDEX copy_of_names ON players (name, bot);
CREATE INDEX copy_of_events ON events (name, date, format, rules, base_ms, increment_ms, rounds,
  games, openings, boards, no_show_ms, turn_ms, auto_ms, rated, paused, finished, taken_out);
CREATE INDEX copy_of_entrants ON entrants (seed, nodes, membership, entered_in, entered_from);
CREATE INDEX copy_of_seats ON pairings (blue, red);
)";

constexpr std::string_view version_9 = R"(
ALTER TABLE events ADD COLUMN real_boards INTEGER NOT NULL DEFAULT 0;
ALTER TABLE events ADD COLUMN pinned INTEGER NOT NULL DEFAULT 0;
ALTER TABLE events ADD COLUMN caps_unplayed_wins INTEGER NOT NULL DEFAULT 0; -- see EventHeader
DROP INDEX IF EXISTS copy_of_events;
CREATE INDEX copy_of_events ON events (name, date, format, rules, base_ms, increment_ms, rounds,
  games, openings, boards, no_show_ms, turn_ms, auto_ms, rated, paused, finished, taken_out,
  real_boards, pinned, caps_unplayed_wins);
)";

constexpr std::array all_migrations{version_1, version_2, version_3, version_4, version_5,
                                    version_6, version_7, version_8, version_9};

}  // namespace

std::span<const std::string_view> migrations() { return all_migrations; }

int checked_version(Database& database, std::size_t newest) {
  const std::int64_t version = database.integer("PRAGMA user_version").value_or(0);
  const bool empty = database.integer("SELECT count(*) FROM sqlite_schema") == 0;
  if (std::cmp_greater(version, newest)) {
    throw StoreError{
        fmt::format("it has version {}, from a newer Battisi; this one reads up to version {}",
                    version, newest)};
  }
  if (empty && version == 0) return 0;
  if (version < 1 || database.integer("PRAGMA application_id") != application_id)
    throw StoreError{"it is not a Battisi database"};
  return static_cast<int>(version);
}

void migrate(Database& database, std::span<const std::string_view> steps) {
  while (std::cmp_less(checked_version(database, steps.size()), steps.size())) {
    Transaction transaction{database, Access::write};
    // Read again under the lock, in case another program has just taken this step.
    const auto version = static_cast<std::size_t>(checked_version(database, steps.size()));
    if (version == steps.size()) return;
    database.script(std::string{steps[version]});
    database.script(fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}",
                                application_id, version + 1));
    transaction.commit();
    database.forget_columns();
  }
}

}  // namespace battisi::store
