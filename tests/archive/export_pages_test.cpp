// Where the pages of an export end.
#include "server/downloads/export_pages.hpp"

#include <doctest/doctest.h>

#include "server/archive/game_export.hpp"
#include "server/store/live/store.hpp"
#include "tests/support/boards.hpp"
#include "tests/support/scratch_folder.hpp"

namespace battisi::downloads {
namespace {

TEST_CASE("wherever pages end, they have each game that may be seen once, in order") {
  const test::ScratchFolder folder;
  store::Store store{folder.path};
  Random random{3};
  constexpr auto format = protocol::GameFormat::csv;
  std::string wanted = archive::export_heading(format);
  records::Save save;
  for (int serial = 0; serial < 300; ++serial) {
    records::GameRecord game;
    game.id = records::game_id_for(game.serial = serial, 1);
    game.seats = {records::SeatRecord{random.between(1, 3), "Riya"},
                  records::SeatRecord{4, "Asif"}};
    game.listed = random.one_in(4);
    game.status = records::Status::finished;
    game.result = Result{Side::red, Reason::resigned};
    game.finished.emplace();
    game.actions.push_back({test::hop("c4-c5"), 100});
    if (game.listed || game.player_at(Side::red) == 1) wanted += archive::exported(game, format);
    save.writes.emplace_back(std::move(game));
  }
  store.commit(std::vector{save});

  for (const PageLimits limits : {PageLimits{1, 1000}, {5000, 1000}, {100000, 1}, {900, 7}}) {
    ExportPages pages{store.make_reader(), limits};
    protocol::request::Export request{.format = format};
    std::string text;
    int count = 0;
    do {
      const protocol::ExportPage page = *pages.page(request, 1);
      CHECK(page.games <= limits.games_searched);
      CHECK(page.text.size() < limits.bytes + 1000);
      text += page.text;
      request.cursor = page.next;
    } while (request.cursor && ++count <= 300);
    CHECK(text == wanted);
  }
}

}  // namespace
}  // namespace battisi::downloads
