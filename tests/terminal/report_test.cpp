#include <doctest/doctest.h>

#include "server/records/appearance.hpp"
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

TEST_CASE("the standings show the tie-breaks that the server names, and pass over unknown ones") {
  report::EventReport event = report_of_one_board(protocol::EventFormat::swiss);
  event.state.tie_breaks = {"beads", "luck", "buchholz"};
  const std::vector<report::Column> columns = columns_of(event);
  REQUIRE(columns.size() == 2);
  CHECK(columns[0].heading == "Beads");
  CHECK(columns[1].heading == "Buchholz");
}

TEST_CASE("names that could pass for each other have the same looks, and get their ids") {
  using records::looks_of;
  for (const char* twin : {"mina", "M i n a.", "\u041CINA", "M\u00EDna", "rn1na", "Mina #p7"})
    CHECK_MESSAGE(looks_of(twin) == looks_of("Mina"), twin);
  CHECK(looks_of("\u09B0\u09BF\u09DF\u09BE") == looks_of("\u09B0\u09BF\u09AF\u09BE"));
  for (const char* other : {"Nina", "Mina 7", "Mina #p", "Anim", "7", ""})
    CHECK_MESSAGE(looks_of(other) != looks_of("Mina"), other);
  CHECK(records::appearance_of("\u041CINA") != records::appearance_of("Mina"));

  const std::vector<protocol::Standing> standings{
      {.id = "p1", .name = "Mina"}, {.id = "p2", .name = "M1na"}, {.id = "p3", .name = "Nina"}};
  const report::EntrantNames names{standings};
  CHECK(names.of("p2").ends_with("(p2)"));
  CHECK_FALSE(names.of("p3").ends_with("(p3)"));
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
