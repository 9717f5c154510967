#include <doctest/doctest.h>

#include "server/report/crosstable.hpp"
#include "server/report/standing_columns.hpp"

namespace battisi::test {
namespace {

report::EventReport report_of_one_board(protocol::EventFormat format) {
  return {{.event = "e1", .format = format, .round = 1},
          {{.id = "p1"}, {.id = "p2"}},
          {{.round = 1, .board = 1, .number = 1, .red = "p1", .blue = "p2"}}};
}

TEST_CASE("the standings show a format's tie-breaks in the order that decides, and then Elo") {
  const auto headings = [](const report::EventReport& event) {
    std::string text;
    for (const report::Column& column : columns_of(event)) text.append(column.heading) += ' ';
    return text;
  };
  using enum protocol::EventFormat;
  CHECK(headings(report_of_one_board(swiss)) == "Buchholz Sonneborn-Berger Beads ");
  CHECK(headings(report_of_one_board(round_robin)) == "Sonneborn-Berger Beads ");
  report::EventReport contest = report_of_one_board(knockout);
  contest.elo["p1"] = {35, -12, 80};
  CHECK(headings(contest) == "Elo ");
  CHECK(columns_of(contest)[0].cell(contest.standings[0]) == "+35 (-12 to +80)");
}

TEST_CASE("a crosstable names the damage in a pairing") {
  report::EventReport event = report_of_one_board(protocol::EventFormat::swiss);
  CHECK(crosstable_of(event)[0][0]->opponent == 1);
  event.pairings[0].blue = "p9";
  CHECK_THROWS_WITH(crosstable_of(event), doctest::Contains("is paired, but not entered"));
  event.pairings[0].round = 0;
  CHECK_THROWS_WITH(crosstable_of(event), "event e1 is damaged: it has a game in round 0");
}

}  // namespace
}  // namespace battisi::test
