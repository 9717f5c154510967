// Each format written and read back, and files that are wrong.
#include <doctest/doctest.h>

#include "server/archive/csv_export.hpp"
#include "server/archive/dates.hpp"
#include "server/archive/json_export.hpp"
#include "server/records/calendar.hpp"
#include "server/records/text_record.hpp"
#include "tests/archive/games.hpp"

namespace battisi::test {
namespace {

// c4-c5, c6xc4 and c3xc5, as from * 45 + to.
const std::string hops = "787, 1232, 562";

std::string moment(std::string_view text) {
  const auto read = archive::parse_moment(text);
  return read ? records::date_text(*read) + " " + records::time_text(*read) : read.error().message;
}

TEST_CASE("export then import loses nothing, as text or as JSON Lines") {
  Random random{16};
  std::vector<records::GameRecord> games;
  std::string text;
  std::string lines;
  for (int round = 0; round < 200; ++round) {
    const auto& game = games.emplace_back(random_record(random));
    text += record_text(records::text_record(game, records::replay(game)));
    lines += archive::game_json(game, records::replay(game)) + "\n";
  }
  for (const std::string& file : {text, lines}) {
    const FileContents read = contents_of(file);
    REQUIRE_MESSAGE(read.errors.empty(), read.errors.front());
    CHECK(read.games == games);
  }
}

TEST_CASE("a 32 Beads replay reads the same in each of its shapes") {
  const auto wanted = contents_of("c4-c5 c6xc4 c3xc5").games;
  REQUIRE(wanted.size() == 1);
  for (const std::string& file : {
           "[" + hops + "]",
           "\xEF\xBB\xBF{\"history\": [" + hops + "], \"note\": \"} // ]\"}\r\n",
           "[{\"history\": [" + hops + "]}]",
           "My games\n\n[\n{\n\"history\":\n[\n" + hops + ", // \" ]\n]\n},\n/* a\n*/]\n# end",
           "```json\n[" + hops + "]\n```\n",
           std::string{"[\n  787.0,\n  1232,\n  562\n]"},
       }) {
    CAPTURE(file);
    const FileContents read = contents_of(file);
    CHECK(read.errors.empty());
    CHECK(read.games == wanted);
  }
}

TEST_CASE("a replay ends a chain with -1") {
  Random random{3};
  int endings = 0;
  for (int round = 0; round < 20; ++round) {
    const Game game = random_game(random, {}, 400);
    std::string list = "[";
    for (const auto [hop] : game.actions()) {
      list += std::to_string(hop ? hop->from.number() * 45 + hop->to.number() : -1) + ",";
      endings += hop ? 0 : 1;
    }
    list.back() = ']';
    CHECK(records::replay(contents_of(list).games.at(0)).state() == game.state());
  }
  CHECK(endings > 0);
}

TEST_CASE("a bad JSON game names its line and turn, and spoils no other") {
  const std::pair<std::string, std::string> cases[] = {
      {"[787, 787]", "line 2, turn 2: '787': there is no bead on c4"},
      {"[787, -1]", "line 2, turn 2: '-1': there is no open chain"},
      {"[787, 99999]", "line 2, turn 2: '99999' is neither a hop"},
      {"[]", "line 2: the game has no turns"},
      {R"({"history": 7})", "line 2: history must be a list"},
      {R"({"history": [787,)", "line 2: the JSON is cut short"},
      {R"({"histo)", "line 2: the JSON is cut short"},
      {"{\n\"history\":\n[787 1232]}", "line 4: not JSON at '1232"},
      {"words", "line 2: expected a JSON object or list"},
      {R"({"a": 1})", "line 2: turns is missing"},
      {R"({"turns": [{"path": [17, 22]}, {"path": [27, 22]}]})",
       "line 2, turn 2: c6-c5: c5 is not"},
      {R"({"turns": [{"path": [17, 22, 17]}]})", "line 2, turn 1: '[17,22,17]': the turn ends"},
      {R"({"turns": [{"path": [17, 22], "ms": [-1]}]})", "line 2, turn 1: ms must hold"},
      {R"({"turns": [], "rules": {"fly": true}})", "line 2: rules: 'fly' is not a rule"},
      {R"({"turns": [], "created": "today"})", "line 2: created must be a whole number"},
      {R"({"turns": [], "players": {"red": {"name": "a\u0000"}}})",
       "line 2: red: name has a contr"},
      {R"({"turns": [], "players": {"red": {"name": "\ud800"}}})", "line 2: not JSON"},
      {"{\"a\":" + std::string(32, '[') + std::string(32, ']') + "}", "line 2: JSON nests 32 deep"},
      {"{\"a\":\"" + std::string(max_record_bytes, 'a') + "\"}", "line 2: a game takes 1 MiB"},
  };
  const std::string good = "{\"history\": [" + hops + "]}\n";
  for (const auto& [bad, message] : cases) {
    const FileContents read = contents_of(std::string{good}.append(bad).append("\n").append(good));
    REQUIRE_MESSAGE(read.errors.size() == 1, message);
    CHECK(read.errors[0].substr(0, message.size()) == message);
    CHECK(read.games.size() == 2);
  }
}

TEST_CASE("a whole number may be written with a point") {
  const auto read =
      contents_of(R"({"rules": {"draw_turns": 20.0}, "turns": [{"path": [17.0, 22]}]})");
  CHECK(read.games.at(0).rules.draw_turns == 20);
  // This one would be parsed as ...546.
  CHECK(
      contents_of(R"({"seed": 8923871437745545.0, "turns": [{"path": [17, 22]}]})").errors.size() ==
      1);
}

TEST_CASE("a bad tag or a file of another kind is refused with its cause") {
  const std::pair<std::string, std::string> cases[] = {
      {"[Red \"A\"]\n[Date \"01/02/2026\"]\n1-0", "line 2: Date: '01/02/2026' could be day first"},
      {"[Red \"\x1B[31m\"] 1-0", "line 1: Red: name has a control"},
      {"[Red \"a\u202Eb\"] 1-0", "line 1: Red: name has a control"},  // NOLINT: escaped.
      {"[Red \"রিয়া\xED\xA0\x80\"] 1-0", "line 1: Red: name is not valid UTF-8"},
      {"[Red \"" + std::string(33, 'a') + "\"] 1-0", "line 1: Red: name must have 1 to 32"},
      {"[RedLevel \"=cmd\"] 1-0", "line 1: RedLevel: level must be one word"},
      {"[Hints \"-1\"] 1-0", "line 1: Hints: expected a number"},
      {archive::csv_header(), "line 1: CSV is for spreadsheets"},
      {"[null, 787]", "line 1, turn 1: 'null' is neither a hop"},
      {"{\"histo\n[787]", "line 1: the JSON is cut short"},
      {"ory\": [787]}\n[787]", "line 1: expected a JSON object"},
      {"[2026]\n[Hints \"x\"] 1-0", "line 2: Hints: expected a number"},
      {"SQLite format 3", "line 1: this is a database"},
      {"Dear Riya,\nsee you.", "line 1: there is no game in this file"},
      {"[{\"history\": [787]}", "line 1: the file is cut short"},
  };
  for (const auto& [bad, message] : cases) {
    const FileContents read = contents_of(bad);
    REQUIRE_MESSAGE(read.errors.size() == 1, message);
    CHECK(read.errors[0].substr(0, message.size()) == message);
  }
}

TEST_CASE("dates read as people write them") {
  for (const char* day : {"2026.03.19", "2026-3-19", "20260319", "19/03/2026", "3/19/2026",
                          "19 March 2026", "Mar 19th, 2026", "19-MAR-2026"})
    CHECK(moment(day) == "2026-03-19 00:00:00.000");
  CHECK(moment("2026-03-09T14:03:22.12Z") == "2026-03-09 14:03:22.120");
  CHECK(moment("9 March 2026 12:05 am") == "2026-03-09 00:05:00.000");
  for (const char* wrong : {"2026-02-30", "1969-12-31", "03/09/26", "2026-03-09 24:00", "soon", ""})
    CHECK_FALSE(archive::parse_moment(wrong));
}

TEST_CASE("a name stays text in a spreadsheet") {
  for (const std::string name : {"=1+1", "+a", "-a", "@SUM(A1)", "＝a", "007", "1/2", "TRUE", "'a"})
    CHECK(archive::spreadsheet_text(name) == "'" + name);
  for (const std::string name : {"Riya", "রিয়া", "a=b", "7up", "Dee"})
    CHECK(archive::spreadsheet_text(name) == name);
  for (const std::string name : {" \"=a", "3e5", "(5%)", "3rd sept", "4 pm"})
    CHECK(archive::spreadsheet_text(name) == "'" + name);
  CHECK(archive::spreadsheet_text("a;=1; @c;b") == "a;'=1;' @c;b");
  const auto game = contents_of(R"([Red "=a,\"b\""] [Blue "Guru"] [BlueLevel "easy"] c4-c5 0-1)");
  CHECK(archive::csv_row(game.games.at(0), records::replay(game.games.at(0))) ==
        R"(,,,,"'=a,""b""",Guru,,,,easy,finished,blue,resigned,,,,,0,0,1,c4-c5,,,false,)"
        "false,,,,,false,false,,false,,false");
}

TEST_CASE("ids, dates and rounds stay text in a spreadsheet") {
  for (const std::string text :
       {"2345E6", "234567", "MARCH2", "May 5", "5-Sept", "5pm", "₹5", "#N/A"})
    CHECK(archive::spreadsheet_text(text) == "'" + text);
  for (const std::string text : {"K7QM2X", "May", "Maya 5", "Team 5"})
    CHECK(archive::spreadsheet_text(text) == text);
  const auto read = contents_of(R"([Game "2345E6"][Event "=a, b"][Round "1.10"] c4-c5 0-1)");
  const std::string row = archive::csv_row(read.games.at(0), records::replay(read.games.at(0)));
  CHECK(row.starts_with("'2345E6,'2345E6,"));
  CHECK(row.find(R"(,c4-c5,"'=a, b",'1.10,false,)") != std::string::npos);
  CHECK(archive::csv_header().ends_with(
      ",moves,event,round,patient,strict,no_show_ms,turn_ms,red_"
      "nodes,blue_nodes,red_bot,blue_bot,ruling,own_ruling,board,rated"));
}

}  // namespace
}  // namespace battisi::test
