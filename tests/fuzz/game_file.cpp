// Any file that `battisi archive import` may be given.
#include "server/archive/game_file.hpp"

#include <sstream>

#include "battisi/engine/text.hpp"
#include "server/archive/csv_export.hpp"
#include "server/archive/json_export.hpp"
#include "server/records/text_record.hpp"
#include "tests/fuzz/target.hpp"

namespace battisi::test {
namespace {

void require_round_trip(const records::GameRecord& game, const std::string& exported) {
  std::istringstream stream{exported};
  archive::GameFile file{stream};
  const auto read = file.next();
  require(read && *read && **read == game && !file.next(), "export then import loses nothing");
}

}  // namespace

void fuzz(std::string_view input) {
  std::istringstream stream{std::string{input}};
  archive::GameFile file{stream};
  std::size_t count = 0;
  while (const auto read = file.next()) {
    require(++count <= input.size(), "reading comes to an end");
    if (!*read) {
      require(read->error().line > 0, "an error has a line");
      require(printable(read->error().message) == read->error().message, "the error is harmless");
      continue;
    }
    const records::GameRecord& game = **read;
    require_round_trip(game, record_text(records::text_record(game, records::replay(game))));
    require_round_trip(game, archive::game_json(game, records::replay(game)));
    const std::string row = archive::csv_row(game, records::replay(game));
    require(printable(row) == row, "a row is one line");
  }
}

}  // namespace battisi::test
