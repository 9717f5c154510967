#include "server/store/tables/loss_rows.hpp"

#include <fmt/core.h>

#include "battisi/engine/text.hpp"

namespace battisi::store {
namespace {

constexpr std::string_view loss_columns =
    "kind, first_row, last_row, event, round, board, place, red, blue, game, detail, number";

std::vector<Loss> read_losses(Rows rows) {
  std::vector<Loss> losses;
  while (rows.next()) {
    Loss& loss =
        losses.emplace_back(Loss{from_name<LossKind>(rows.bytes()).value_or(LossKind::rows),
                                 {rows.integer(), rows.integer()}});
    if (const auto event = rows.optional_integer()) loss.event = records::EventId{*event};
    const auto small = [&] { return static_cast<int>(rows.integer()); };
    if (!rows.skip_if_null(3)) loss.slot = {small(), small(), small()};
    for (auto* text : {&loss.red, &loss.blue, &loss.game, &loss.detail})
      *text = rows.optional_text();
    loss.number = rows.integer();
  }
  return losses;
}

std::string what_was_lost(const Loss& loss, bool is_named) {
  const std::string detail = printable(loss.detail.value_or("?"));
  switch (loss.kind) {
    case LossKind::game: return is_named ? "the game is lost" : "other games may be lost";
    case LossKind::moves: return "its last moves may be lost, and it has ended";
    case LossKind::doubt: return "its record was garbled, and may be wrong";
    case LossKind::player:
      return is_named ? "they may need a recovery code to come in"
                      : "other players may be lost, and will come in as newcomers";
    case LossKind::name: return "the name may be out of date";
    case LossKind::role: return "a role, ban or merge may be lost";
    case LossKind::event:
      return is_named ? "its settings may be wrong" : "other events may be lost";
    case LossKind::entrant:
      return is_named ? "their seed, or that they left, may be lost" : "other entrants may be lost";
    case LossKind::pairing:
      return is_named ? "the pairing or its result may be lost" : "other pairings may be lost";
    case LossKind::rating:
      return is_named ? "a rated result may be lost, so ratings may differ"
                      : "other rated results may be lost, so ratings may differ";
    case LossKind::log:
      return fmt::format("entries {} to {} of the organisers' log may be lost", loss.rows.first,
                         loss.rows.last);
    case LossKind::identity: return "the server's id and PIN are lost, and it has new ones";
    case LossKind::pin: return "the PIN is lost, and there is a new one";
    case LossKind::key: return "the organisers' key is void; `battisi admin key` makes another";
    case LossKind::rows: return fmt::format("rows of the table {} may be lost", detail);
    case LossKind::folder: break;
  }
  return fmt::format(
      "the backups in {} were out of reach, and may hold what is lost; bring that folder back, and"
      " restart the server or run `battisi archive rescue` again",
      detail);
}

protocol::Loss shown_loss(Database& database, const Loss& loss) {
  protocol::Loss shown{.number = loss.number, .kind = std::string{name_of(loss.kind)}};
  if (loss.event && number_of(*loss.event) > 0) {
    shown.event = event_id_text(*loss.event);
    Rows row = database.query("SELECT name FROM events WHERE id = ?", number_of(*loss.event));
    if (row.next()) shown.event_name = printable(row.bytes());
  }
  if (loss.slot) {
    shown.round = loss.slot->round;
    shown.board = loss.slot->board;
  }
  for (const auto& entrant : {loss.red, loss.blue}) {
    const auto id = records::parse_player_id(entrant.value_or(""));
    if (!id) continue;
    Rows row = database.query(
        "SELECT name FROM players WHERE id ="
        " (SELECT coalesce(merged_into, id) FROM players WHERE id = ?)",
        *id);
    shown.players.push_back(
        records::public_player({*id, printable(row.next() ? row.bytes() : records::unknown_name)}));
  }
  shown.game = records::parse_game_id(loss.game.value_or(""));
  return shown;
}

}  // namespace

void put_loss(Database& database, const Loss& loss) {
  Rows row = database.query(
      fmt::format("INSERT OR REPLACE INTO losses ({}) VALUES (?, ?, ?, ?, nullif(?, 0),"
                  " nullif(?, 0), nullif(?, 0), ?, ?, ?, ?, nullif(?, 0))",
                  loss_columns),
      loss.kind, loss.rows.first, loss.rows.last,
      loss.event ? std::optional{number_of(*loss.event)} : std::nullopt);
  const auto [round, board, place] = loss.slot.value_or(records::Slot{0, 0, 0});
  for (const int each : {round, board, place}) row.bind(each);
  for (const auto* text : {&loss.red, &loss.blue, &loss.game, &loss.detail}) row.bind(*text);
  row.bind(loss.number);
  row.next();
}

void remove_loss(Database& database, const Loss& loss) {
  database.run("DELETE FROM losses WHERE number = ?", loss.number);
}

std::vector<Loss> losses_of(Database& database, LossKind kind) {
  if (!database.has_table("losses")) return {};
  return read_losses(database.query(
      fmt::format("SELECT {} FROM losses WHERE kind = ? ORDER BY number", loss_columns), kind));
}

std::vector<Loss> losses_after(Database& database, std::int64_t number, std::size_t most) {
  if (!database.has_table("losses")) return {};
  return read_losses(database.query(
      fmt::format("SELECT {} FROM losses WHERE number > ? ORDER BY number LIMIT ?", loss_columns),
      number, static_cast<std::int64_t>(most)));
}

std::int64_t count_losses(Database& database, std::optional<LossKind> kind) {
  if (!database.has_table("losses")) return 0;
  return database.integer("SELECT count(*) FROM losses WHERE kind = coalesce(?, kind)", kind)
      .value();
}

bool has_loss(Database& database, const Loss& loss) {
  return database.has_table("losses") &&
         database.integer("SELECT 1 FROM losses WHERE number = ? AND kind = ? AND first_row = ?",
                          loss.number, loss.kind, loss.rows.first);
}

protocol::LossesPage losses_page(Database& database, std::int64_t after) {
  constexpr std::size_t most = protocol::LossesPage::most_losses;
  protocol::LossesPage page{count_losses(database)};
  for (const Loss& loss : losses_after(database, after, most + 1)) {
    if (page.losses.size() == most) {
      page.next = page.losses.back().number;
    } else {
      page.losses.push_back(shown_loss(database, loss));
    }
  }
  return page;
}

std::vector<std::string> sentences_on_losses(Database& database, std::size_t most) {
  std::vector<std::string> sentences;
  for (const Loss& loss : losses_of(database, LossKind::folder))
    sentences.push_back(sentence_on(database, loss));
  for (const Loss& loss : losses_after(database, 0, most)) {
    if (loss.kind != LossKind::folder && sentences.size() < most)
      sentences.push_back(sentence_on(database, loss));
  }
  return sentences;
}

std::string sentence_on(Database& database, const Loss& loss) {
  const protocol::Loss shown = shown_loss(database, loss);
  std::string text;
  const auto add = [&](std::string_view between, const std::string& part) {
    text.append(text.empty() ? "" : between).append(part);
  };
  if (shown.event) add(", ", fmt::format("{} ({})", shown.event_name.value_or("?"), *shown.event));
  if (shown.round) add(", ", fmt::format("round {}, board {}", *shown.round, *shown.board));
  if (shown.game) add(", ", (text.empty() ? "Game " : "game ") + *shown.game);
  for (const protocol::Player& player : shown.players) {
    add(&player == shown.players.data() ? ", " : " v ",
        fmt::format("{} ({})", player.name, player.id));
  }
  std::string what = what_was_lost(loss, !text.empty());
  if (text.empty()) what[0] = static_cast<char>(what[0] - 'a' + 'A');
  add(": ", what);
  return text + '.';
}

}  // namespace battisi::store
