#include "server/archive/game_export.hpp"

#include "server/archive/csv_export.hpp"
#include "server/archive/json_export.hpp"
#include "server/records/text_record.hpp"

namespace battisi::archive {

std::string export_heading(GameFormat format) {
  return format == GameFormat::csv ? csv_header() + "\r\n" : "";
}

std::string exported(const records::GameRecord& game, GameFormat format) {
  return exported(game, records::replay(game), format);
}

std::string exported(const records::GameRecord& game, Game played, GameFormat format) {
  switch (format) {
    case GameFormat::jsonl: return game_json(game, played) + '\n';
    case GameFormat::csv: return csv_row(game, played) + "\r\n";
    case GameFormat::text: break;
  }
  return record_text(records::text_record(game, std::move(played))) + '\n';
}

bool is_worth_exporting(const records::GameRecord& game) {
  return !game.actions.empty() || (game.result && !game.is_dropped());
}

}  // namespace battisi::archive
