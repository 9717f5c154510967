#include "server/archive/csv_export.hpp"

#include <algorithm>

#include "battisi/engine/notation.hpp"
#include "battisi/engine/text.hpp"
#include "server/archive/dates.hpp"
#include "server/records/calendar.hpp"
#include "server/records/views.hpp"

namespace battisi::archive {
namespace {

using records::GameRecord;

// Spreadsheets for East Asia take the wide forms too.
bool starts_formula(std::string_view text) {
  constexpr auto signs = words("=", "+", "-", "@", "＝", "＋", "－", "＠");
  text.remove_prefix(std::min(text.find_first_not_of(" \""), text.size()));
  return std::ranges::any_of(signs, [&](std::string_view sign) { return text.starts_with(sign); });
}

// Such as 007, 1/2, 3e5, ₹5, TRUE, #N/A and May 5.
bool reads_as_value(std::string_view text) {
  std::string lower = lower_case(trimmed(text));
  for (const std::string_view currency : {"₹", "৳", "€", "£", "¥"}) {
    if (lower.starts_with(currency)) lower.erase(0, currency.size());
    if (lower.ends_with(currency)) lower.erase(lower.size() - currency.size());
  }
  constexpr auto constants =
      words("true", "false", "#n/a", "#name?", "#null!", "#num!", "#ref!", "#value!", "#div/0!");
  return std::ranges::find(constants, lower) != constants.end() || looks_like_date(lower) ||
         (lower.find_first_of("0123456789") != std::string::npos &&
          lower.find_first_not_of("0123456789 .,:/+-%$()e") == std::string::npos);
}

bool needs_quotes(std::string_view text) {
  const auto has = [&](char mark) { return text.find(mark) != std::string_view::npos; };
  return has('"') || has(',') || has(';');
}

// "2026-03-09 14:03:22", which spreadsheets read as a time.
std::string moment_text(protocol::Millis since_1970) {
  if (since_1970 == protocol::Millis{}) return {};
  return records::date_text(since_1970) + " " + records::time_text(since_1970).substr(0, 8);
}

// A word, since a spreadsheet would make a date of 1-0.
std::string_view winner_text(const std::optional<Result>& result) {
  if (!result || result->reason == Reason::aborted) return {};
  return result->winner ? name_of(*result->winner) : "draw";
}

struct TurnsText {
  int count = 0;
  std::string text;
};

TurnsText turns_text(const Game& game) {
  TurnsText turns;
  turns.text.reserve(game.actions().size() * sizeof "c4-c5");
  Path path;
  for (std::span actions{game.actions()}; !actions.empty();) {
    actions = actions.subspan(take_turn(actions, path));
    if (turns.count++ > 0) turns.text += ' ';
    turns.text += path_text(path);
  }
  return turns;
}

// Calls cell(heading, text) for each column. Programs may count columns, so a new one goes last.
template <class Cell>
void for_each_column(const GameRecord& record, const Game& played, Cell cell) {
  const records::SeatRecord red = record.seats.red.value_or(records::SeatRecord{});
  const records::SeatRecord blue = record.seats.blue.value_or(records::SeatRecord{});
  const TurnsText turns = turns_text(played);

  cell("game", spreadsheet_text(record.id));
  cell("origin", spreadsheet_text(record.first_id()));
  cell("created", moment_text(record.created.since_1970));
  cell("finished", record.finished ? moment_text(record.finished->since_1970) : "");
  cell("red", spreadsheet_text(red.name));
  cell("blue", spreadsheet_text(blue.name));
  cell("red_id", red.player ? records::player_id_text(*red.player) : "");
  cell("blue_id", blue.player ? records::player_id_text(*blue.player) : "");
  cell("red_level", spreadsheet_text(red.guru.value_or("")));
  cell("blue_level", spreadsheet_text(blue.guru.value_or("")));
  cell("status", name_of(record.status));
  const std::optional<Result> result = public_result(record);
  cell("winner", winner_text(result));
  cell("reason", result ? name_of(result->reason) : "");
  cell("rules", rules_text(record.rules));
  cell("position", record.start == opening_under(record.rules) ? "" : position_text(record.start));
  cell("base_ms", record.clock ? std::to_string(record.clock->base.count()) : "");
  cell("increment_ms", record.clock ? std::to_string(record.clock->increment.count()) : "");
  cell("hints", std::to_string(record.hints));
  cell("takebacks", std::to_string(record.takebacks));
  cell("turns", std::to_string(turns.count));
  cell("moves", turns.text);
  cell("event", spreadsheet_text(record.event.value_or("")));
  cell("round", spreadsheet_text(record.round.value_or("")));
  cell("patient", record.patient ? "true" : "false");
  cell("strict", record.strict ? "true" : "false");
  cell("no_show_ms", record.no_show ? std::to_string(record.no_show->count()) : "");
  cell("turn_ms", record.turn_limit ? std::to_string(record.turn_limit->count()) : "");
  cell("red_nodes", record.guru.nodes.red ? std::to_string(*record.guru.nodes.red) : "");
  cell("blue_nodes", record.guru.nodes.blue ? std::to_string(*record.guru.nodes.blue) : "");
  cell("red_bot", record.bots.red ? "true" : "false");
  cell("blue_bot", record.bots.blue ? "true" : "false");
  cell("ruling", record.ruling ? name_of(*record.ruling) : "");
  cell("own_ruling", record.own_ruling ? "true" : "false");
  cell("board", spreadsheet_text(record.board.value_or("")));
  cell("rated", record.rated ? "true" : "false");
}

}  // namespace

std::string spreadsheet_text(std::string_view name) {
  if (name.empty()) return {};
  const std::string plain = printable(name);
  std::string text =
      starts_formula(plain) || reads_as_value(plain) || plain.starts_with('\'') ? "'" : "";
  for (std::size_t index = 0; index < plain.size(); ++index) {
    text += plain[index];
    // Where the list separator is a semicolon, a cell starts after one, whatever the quotes.
    if (plain[index] == ';' && starts_formula(std::string_view{plain}.substr(index + 1)))
      text += '\'';
  }
  return text;
}

std::string quoted_if_needed(std::string_view text) {
  if (!needs_quotes(text)) return std::string{text};
  std::string cell = "\"";
  for (const char letter : text) cell.append(letter == '"' ? 2 : 1, letter);
  return cell += '"';
}

std::string csv_header() {
  std::string row;
  for_each_column({}, {}, [&](std::string_view heading, std::string_view /*text*/) {
    row.append(heading) += ',';
  });
  row.pop_back();
  return row;
}

std::string csv_row(const GameRecord& record, const Game& played) {
  constexpr std::size_t usual_bytes = 1000;
  std::string row;
  row.reserve(usual_bytes);
  for_each_column(record, played, [&](std::string_view /*heading*/, std::string_view text) {
    row.append(needs_quotes(text) ? quoted_if_needed(text) : text) += ',';
  });
  row.pop_back();
  return row;
}

}  // namespace battisi::archive
