// Files from other programs and from people: each is read rightly, or a message names the cause.
#include <doctest/doctest.h>

#include <fstream>

#include "battisi/engine/notation.hpp"
#include "server/archive/dates.hpp"
#include "server/archive/json_export.hpp"
#include "server/records/calendar.hpp"
#include "server/records/views.hpp"
#include "tests/archive/games.hpp"

namespace battisi::test {
namespace {

using Lines = std::vector<std::string>;

const std::string three_turns = "\n1. c4-c5 c6xc4 2. c3xc5 ";
const std::string won_by_red = three_turns + "1-0\n";

FileContents brought(const std::string& name) {
  std::ifstream file{BATTISI_TEST_DATA "/brought/" + name, std::ios::binary};
  REQUIRE(file.is_open());
  return contents_of({std::istreambuf_iterator<char>{file}, {}});
}

std::string day_and_time(protocol::Millis moment) {
  return records::date_text(moment) + " " + records::time_text(moment);
}

// Each game as "Mina v Omar, 2026-03-09, 3 actions, 1-0 resigned", then the errors and the notes.
Lines told(const FileContents& read) {
  Lines lines;
  for (const records::GameRecord& game : read.games) {
    const protocol::Millis created = game.created.since_1970;
    lines.push_back(game.seats.red->name + " v " + game.seats.blue->name + ", " +
                    (created == protocol::Millis{} ? "undated" : records::date_text(created)) +
                    ", " + std::to_string(game.actions.size()) + " actions, " +
                    std::string{score_text(public_result(game))} + " " +
                    std::string{name_of(public_result(game)->reason)});
  }
  for (const std::string& error : read.errors) lines.push_back("error " + error);
  for (const std::string& note : read.notes) lines.push_back("note " + note);
  return lines;
}

// Each of the lines that are wanted may stop short.
void check_told(const FileContents& read, const Lines& wanted) {
  const Lines lines = told(read);
  std::string all;
  for (const std::string& line : lines) all += line + "\n";
  CAPTURE(all);
  REQUIRE(lines.size() == wanted.size());
  for (std::size_t index = 0; index < lines.size(); ++index)
    CHECK(lines[index].substr(0, wanted[index].size()) == wanted[index]);
}

void check_read(const std::string& file, const Lines& wanted) {
  const std::string start = file.substr(0, 200);
  CAPTURE(start);
  check_told(contents_of(file), wanted);
}

std::string times_over(std::string_view piece, std::size_t times) {
  std::string text;
  while (times-- > 0) text += piece;
  return text;
}

const std::string mina_won = "Mina v Omar, 2026-03-09, 3 actions, 1-0 resigned";
const std::string nobody_won = "? v ?, undated, 3 actions, 1-0 resigned";

TEST_CASE("PGN's names for the players are read, with White as Red") {
  check_told(brought("white-black.txt"), {mina_won, "Tara v Dev, 2026-03-09, 3 actions, 1-0"});
  check_read("[Red \"?\"][White \"A\"][Blue \"B\"][Black \"B\"]" + won_by_red, {"A v B"});
  check_read("[Red \"A\"][White \"B\"]" + won_by_red,
             {"error line 1: White: this is another name"});
  const auto read = contents_of(
      R"([Date "2026.03.10"][UTCDate "2026.03.09"][UTCTime "23:30:00"][EndDate "2026.03.09"])"
      R"([EndTime "23:45:10"][Black "Guru"][BlackLevel "easy"][Site "Dhaka"])" +
      won_by_red);
  check_told(read, {"? v Guru"});
  CHECK(day_and_time(read.games[0].created.since_1970) == "2026-03-09 23:30:00.000");
  CHECK(day_and_time(read.games[0].finished->since_1970) == "2026-03-09 23:45:10.000");
  CHECK(read.games[0].seats.blue->guru == "easy");
}

TEST_CASE("a FEN tag is the starting position") {
  const std::string position = "_.r.__..._.......r.........b......._...__..b_ r 0";
  const auto read = brought("fen.txt");
  check_told(read, {"Mina v Omar, 2026-03-09, 2 actions, 0-1 resigned"});
  CHECK(position_text(read.games[0].start) == position);
  check_read("[SetUp \"1\"]" + won_by_red, {"error line 2: SetUp announces a position"});
  check_read("[FEN \"8/8/8 w - - 0 1\"]" + won_by_red, {"error line 1: FEN: a position has"});
  check_read("[FEN \"" + position + "\"][Position \"" + position_text(Position::opening()) + "\"]*",
             {"error line 1: the tags give two different positions"});
}

TEST_CASE("a Termination tag is the reason, where it fits") {
  check_told(brought("termination.txt"), {"Mina v Omar, 2026-03-09, 3 actions, 1-0 timeout"});
  const auto ended = [](const std::string& tag) { return "[" + tag + "]" + won_by_red; };
  check_read(ended("Termination \"Mina won on time\""), {"? v ?, undated, 3 actions, 1-0 timeout"});
  check_read(ended("Reason \"Time-out\""), {"? v ?, undated, 3 actions, 1-0 timeout"});
  check_read(ended("Termination \"Time won by resignation\""), {nobody_won});
  check_read(ended("Termination \"Normal\""), {nobody_won});
  check_read(ended("Termination \"overtime\""),
             {nobody_won,
              "note line 1: Termination: 'overtime' is not a reason that I know, so it is left "
              "out; the game counts as resigned"});
  check_read(ended("Termination \"agreement\""),
             {nobody_won, "note line 1: Termination: 'agreement' does not fit the result"});
}

TEST_CASE("saved 32 Beads replays keep their names, dates, results and reasons") {
  const auto read = brought("saved-replays.json");
  check_told(read, {"Mina v Omar, 2026-03-09, 2 actions, 0-1 resigned",
                    "Tara v Dev, 2026-03-10, 2 actions, 1-0 timeout"});
  CHECK(read.games[0].created.since_1970.count() == 1773080436877);
  const auto replay = [](const std::string& fields) {
    return "{\"history\":[787]," + fields + "}";
  };
  CHECK(contents_of(replay(R"("blue":"Guru","level":"Hard")")).games.at(0).seats.blue->guru ==
        "hard");
  check_read(replay(R"("result":"draw")"), {"? v ?, undated, 1 actions, 1/2-1/2 agreed"});
  check_read(replay(R"("result":"green")"), {"error line 1: result must be red, blue or draw"});
  check_read(replay(R"("level":"hard")"), {"? v ?", "note line 1: level: 'hard' is left out"});
  check_read(replay(R"("result":"red","reason":"tea")"),
             {"? v ?", "note line 1: reason: 'tea' is left out; the game counts as resigned"});
  check_read(replay(R"("at":1773080436)"), {"error line 1: at: 1773080436 looks like seconds"});
}

TEST_CASE("Event and Round are kept, within their limit") {
  const auto read = brought("two-rounds.txt");
  check_told(read, {mina_won, mina_won});
  CHECK(read.games[0].round == "1");
  CHECK(read.games[1].round == "3");
  const auto unknown = contents_of(R"([Event "?"][Round "-"])" + won_by_red).games.at(0);
  CHECK_FALSE((unknown.event || unknown.round));
  const auto wordy = contents_of("[Event \"a" + times_over("র", 100) + "\"]" + won_by_red);
  check_told(wordy, {nobody_won, "note line 1: Event: it is cut to 300 bytes"});
  CHECK(wordy.games[0].event == "a" + times_over("র", 99));
  CHECK(contents_of(R"({"round":3,"turns":[{"path":[17,22]}]})").games.at(0).round == "3");
}

TEST_CASE("seconds are not taken for milliseconds, but a box may think that it is 1970") {
  check_told(brought("seconds.jsonl"),
             {"error line 1: created: 1773080436 looks like seconds, but milliseconds"});
  const std::string turns = R"("turns":[{"path":[17,22]}]})";
  check_read(R"({"finished":1773080436,)" + turns, {"error line 1: finished: 1773080436 looks"});
  check_read(R"({"created":1773080436,"created_synchronised":true,)" + turns,
             {"error line 1: created: 1773080436 looks like seconds"});
  check_read(R"({"created":1773080436.5,)" + turns,
             {"error line 1: created must be a whole number of milliseconds"});
  check_read(R"({"created":1773080436,"created_synchronised":false,)" + turns,
             {"? v ?, 1970-01-21"});
  const auto early = contents_of("[Date \"1970.01.21 12:00\"]" + won_by_red).games;
  CHECK(contents_of(archive::game_json(early.at(0), records::replay(early.at(0)))).games == early);
  check_read(R"({"created":"2026-03-09T10:00:00Z",)" + turns, {"? v ?, 2026-03-09"});
}

TEST_CASE("files that were joined without a line end keep all their games") {
  check_told(brought("glued.txt"), {mina_won, "Tara v Dev, 2026-03-09, 3 actions, 0-1"});
  const std::string next = "[Red \"Tara\"]" + won_by_red;
  for (const char* end : {"1-0\x1A", "1-0\uFEFF", "1-0\nThe end", "1-0 {good}"})
    check_read(std::string{three_turns}.append(end).append(next), {nobody_won, "Tara v ?"});
  check_read("Names go in [Red \"Riya\"] and so on\n" + next, {"Tara v ?"});
  check_read("c4-c5" + next, {"? v ?, undated, 1 actions, *", "Tara v ?"});
  check_read(three_turns + "1-01. b4-b5 0-1", {nobody_won, "? v ?, undated, 1 actions, 0-1"});
  check_read(next + "{\"history\": [787]}\n" + next,
             {"Tara", "Tara", "error line 3: this is JSON among text records"});
}

TEST_CASE("a JSON game that is cut short does not swallow the next of its list") {
  check_read("[\n{\"history\": [787, 12\n{\"history\": [787]}\n]",
             {"? v ?, undated, 1 actions", "error line 2: the JSON is cut short"});
}

TEST_CASE("a clock or a date in other words is read") {
  const auto timed = brought("time-control.txt");
  check_told(timed, {mina_won});
  CHECK(timed.games[0].clock->base == std::chrono::hours{1});
  const auto clock = contents_of("[TimeControl \"5 Min + 3 sec\"]" + won_by_red).games.at(0).clock;
  CHECK((clock->base.count() == 300'000 && clock->increment.count() == 3000));
  const auto year = brought("year.txt");
  check_told(year, {"Mina v Omar, 1991-01-01", "note line 3: Date: '1991' has no day"});
  CHECK_FALSE(year.games[0].created.synchronised);
  for (const char* date :
       {"Monday, 9 March 2026", "Mon 2026-03-09", "March 9, 2026", "Mon., Mar. 9th 2026",
        "the 9th of March 2026", "09Mar2026", "২০২৬-০৩-০৯", "9\u00A0March\u00A02026"})
    check_read(std::string{"[Date \""} + date + "\"]" + won_by_red, {"? v ?, 2026-03-09"});
  for (const char* moment :
       {"Mon Mar  9 14:03:00 2026", "March 9, 2026 at 2:03\u202FPM", "14:03, 9 March 2026",
        "Mon, 09 Mar 2026 14:03:00 GMT", "2026-03-09T19:33:00.000000+05:30",
        "Mon Mar 09 2026 09:03:00 GMT-0500 (Eastern Standard Time)"}) {
    const auto read = archive::parse_moment(moment);
    CHECK((read ? day_and_time(*read) : read.error().message) == "2026-03-09 14:03:00.000");
  }
}

TEST_CASE("a descriptive tag that cannot be read is left out with a note") {
  const std::pair<std::string, std::string> cases[] = {
      {R"([TimeControl "0+1"])", "TimeControl: a clock has a base"},
      {R"([TimeControl "40/9000"])", "TimeControl: expected seconds"},
      {R"([TimeControl "5+3"])", "TimeControl: '5+3' is read as seconds"},
      {R"([Date "last winter"])", "Date: 'last winter' is not a date"},
      {R"([Date "1955.03.09"])", "Date: '1955.03.09' is not a date from 1970"},
      {R"([Time "noon"])", "Time: 'noon' is not a time"},
      {R"([Time "12:00"])", "Time: it is left out for want of a date"},
      {R"([Finished "late"])", "Finished: 'late' is not a date"},
      {R"([Seed "third"])", "Seed: expected a number"},
      {R"([Site "A"][Site "B"])", "the tag 'Site' is given twice"},
      {R"([Finished "01/02/2026"])", "Finished: '01/02/2026' could be day first"},
      {R"([Date "?"][Date "never"])", "the tag 'Date' is given twice"},
      {R"([Event "Club night])", "the tag 'Event' does not end"},
      {R"([Event "Club night")", "the tag 'Event' does not end"},
      {R"([Event "Club" night])", "the tag 'Event' does not end"},
      {R"(Event "Club night"])", "'Event \"Club night\"]' is not a tag"},
      {"Red: Mina", "'Red: Mina' is passed over"},
  };
  for (const auto& [tags, note] : cases)
    check_read(tags + won_by_red, {nobody_won, "note line 1: " + note});
  check_read("[Date \"9 March 2026 14:03 IST\"]" + won_by_red,
             {"? v ?, 2026-03-09", "note line 1: Date: '14:03 ist' is not a time"});
}

TEST_CASE("a slip in a descriptive tag costs neither the game nor another tag") {
  const auto event_in = [](const std::string& tags) {
    const auto read = contents_of(tags + "\n[Blue \"Omar\"]" + won_by_red);
    check_told(read, {"Mina v Omar, undated, 3 actions, 1-0"});
    return read.games.at(0).event;
  };
  CHECK(event_in(R"([Red "Mina"][Event "Club night\"])") == "Club night\\");
  CHECK(event_in(R"([Event "C:\club\"] [Red "Mina"])") == "C:\\club\\");
  CHECK(event_in(R"([Event "a \"]\" b\"]"][Red "Mina"])") == R"(a "]" b"])");
  CHECK(event_in(R"([Event "Club"]], [Red "Mina"])") == "Club");
  for (const char* tag : {"[Event Club night]", "[Time Control \"5\"]", "[Round 1]"})
    check_read(std::string{"[Red \"A\"]\n"} + tag + won_by_red, {"A v ?", "note line 2: '["});
  check_read("[Event \"Club 1. c4-c5 c6xc4 1-0", {"error line 1: the tag 'Event' does not end"});
}

TEST_CASE("a game that has only tags does not swallow the next") {
  const std::string forfeit = "[Red \"Mina\"]\n[Blue \"Omar\"]\n[Result \"1-0\"]\n";
  for (const char* between : {"", "\n", "\n{forfeit}\n\n", "\nRound two\n\n"}) {
    for (const char* first : {"", "[Event \"Club\"]\n"}) {
      std::string text = forfeit + between + first + "[Red \"Tara\"]\n[Blue \"Dev\"]\n";
      text += won_by_red;
      const auto read = contents_of(text);
      check_told(read, {"Mina v Omar, undated, 0 actions, 1-0", "Tara v Dev, undated, 3 actions"});
      CHECK_FALSE(read.games[0].event);
    }
  }
  check_read(forfeit + "\n[White \"Tara\"]" + won_by_red, {"Mina v Omar", "Tara v ?"});
  check_read("[Red \"A\"]\n\n[Site \"B\"]\n[Red \"C\"]" + won_by_red,
             {"C v ?", "error line 1: the game has no turns and no result"});
  check_read("[Event \"Club\"]\n\n[Red \"A\"]\n\n[Blue \"B\"]" + won_by_red, {"A v B"});
}

TEST_CASE("a remark that is never closed does not swallow a next game without tags") {
  check_read("c4-c5 {good\n" + three_turns + "{better} 1-0",
             {nobody_won, "error line 1: a { is never closed"});
  check_read("c4-c5 (b4-b5\n" + won_by_red, {nobody_won, "error line 1: a ( is never closed"});
  check_read("c4-c5 {or:\n\n1. b4-b5} c6xc4 c3xc5 1-0", {nobody_won});
}

TEST_CASE("what is not kept is named once in a file, since it may be a slip") {
  check_read(times_over("[Rule \"forced_capture\"]" + won_by_red, 2),
             {nobody_won, nobody_won, "note line 1: the tag 'Rule' is left out"});
  check_read(times_over(R"({"rule":1,"turns":[{"path":[17,22]}]})", 2),
             {"? v ?", "? v ?", "note line 1: the field 'rule' is left out"});
}

TEST_CASE("annotations are skipped") {
  check_told(brought("symbols.txt"), {mina_won});
  for (const char* turns : {"1. c4-c5! c6xc4? 2. c3xc5+ +- 1-0", "1. c4-c5⩲ c6xc4$2 ∞ c3xc5# 1-0",
                            "1. {after a long think} c4-c5 N c6xc4 -/+ 2. c3xc5‼ +/= 1-0"})
    check_read(turns, {nobody_won});
}

TEST_CASE("a result is read as draughts writes it, and with spaces") {
  check_told(brought("two-nil.txt"), {mina_won});
  for (const auto& [score, wanted] : {std::pair{"0-2", "0-1"},
                                      {"1-1", "1/2-1/2"},
                                      {"1 - 0", "1-0"},
                                      {"0 – 1", "0-1"},
                                      {"2 : 0", "1-0"}}) {
    const Lines game{std::string{"? v ?, undated, 3 actions, "} + wanted};
    check_read(three_turns + score, game);
    check_read(std::string{"[Result \""} + score + "\"]" + three_turns, game);
  }
}

TEST_CASE("no turn or result is lost in silence") {
  check_read("[Red \"A\"]\n1. 17 22 27 17 1-0", {"error line 2, turn 1: points that are given by"});
  check_read("1. z4-c5 1-0\n" + won_by_red, {nobody_won, "error line 1, turn 1: 'z4-c5' is not"});
  check_read(three_turns + "\n\nRed won", {"? v ?", "note line 4: 'Red won' is passed over"});
}

TEST_CASE("a chain with one possible route needs only its ends") {
  const auto read = brought("short-chain.txt");
  check_told(read, {"Mina v Omar, 2026-03-09, 2 actions, 1-0 resigned"});
  CHECK(path_text(records::replay(read.games[0]).last_turn()->path) == "a4xa6xc6");
  // From a4 to c6 by a6, or by c4.
  const std::string two_ways = "[Position \"_.r.__..._.....rb...b.b...b........_...__..b_ r 0\"]\n";
  check_read(two_ways + "a4xc6 *", {"error line 2, turn 1: 'a4xc6' could be a4x"});
  check_read(two_ways + "a4xe6 *", {"error line 2, turn 1: 'a4xe6': "});
}

TEST_CASE("another program's JSON is refused with the formats that are known") {
  const std::string unknown{archive::unknown_format};
  check_told(brought("other-format.json"), {"error line 1: this is " + unknown});
  check_read(R"({"moves": ["c4-c5"]})", {"error line 1: turns is missing, so this is " + unknown});
  check_read("{\\rtf1 [Red \"A\"]}", {"error line 1: this is a formatted document"});
}

// Each of these takes minutes if any part of it is looked at again for each other part.
TEST_CASE("the longest lines are read to their ends") {
  constexpr std::size_t bytes = max_record_bytes - 100;
  check_read("[Date \"" + std::string(bytes, '?') + "1\"]" + won_by_red,
             {nobody_won, "note line 1: Date: '???"});
  check_read("[Event \"" + times_over("']", bytes / 2) + "\"]" + won_by_red,
             {nobody_won, "note line 1: Event: it is cut"});
  constexpr std::size_t games = 10'000;
  CHECK(contents_of(times_over("c4-c5 1-0 ", games) + std::string(bytes - 10 * games, ' '))
            .games.size() == games);
  // A title is known by its start, so this is one, and not 100,000 games without turns.
  check_read(times_over("* ", 100'000) + times_over("c4-c5 ", 100'000),
             {"error line 1: there is no game in this file"});
}

TEST_CASE("no game is taken from the stump of a line that is too long") {
  check_read(times_over("c4-c5 c6xc4 1-0 ", max_record_bytes / 10) + "\n" + won_by_red,
             {nobody_won, "error line 1: a record takes 1 MiB at most, as does a line"});
}

}  // namespace
}  // namespace battisi::test
