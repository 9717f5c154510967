// Work that belongs to no session: starting games from descriptions, and acting on their ends.
#include "tests/referee/rig.hpp"
#include "tests/support/boards.hpp"

namespace battisi::test {
namespace {

using namespace std::chrono_literals;
using records::GameRecord;
using records::SaveOutcome;
using referee::GameDescription;
using referee::GuruSeat;

referee::PersonSeat person_at(Rig& rig, ConnectionId connection) {
  const auto found = rig.store.load(records::PlayerQuery{rig.tokens.at(connection)});
  const records::PlayerRecord player = *found.get<records::FoundPlayer>().player;
  return {player.id, player.name};
}

// It writes a player whose token is the game's id, which any store can be asked for.
struct Scorer final : referee::GameObserver {
  void game_ending(const GameRecord& record, std::vector<records::Write>& writes) override {
    writes.emplace_back(records::PlayerRecord{100 + record.serial, "Scored", record.id});
  }
  void game_ended(const GameRecord& record) override {
    ended.push_back(record);
    if (then) std::exchange(then, nullptr)();
  }
  static bool has_written(const Rig& rig, const records::GameId& game) {
    const auto found = rig.store.load(records::PlayerQuery{game});
    return found.get<records::FoundPlayer>().player.has_value();
  }

  std::vector<GameRecord> ended;
  std::function<void()> then;
};

// Red has moved, and both are back after the restart that brought the scorer in.
void observe(Rig& rig, Scorer& scorer) {
  rig.move(rig.red, 17, 22);
  rig.observers = {&scorer};
  rig.restart();
  rig.red = rig.come_back(rig.red);
  rig.blue = rig.come_back(rig.blue);
}

TEST_CASE("a described game reaches its players once it is saved, with what goes with it") {
  Rig rig;
  std::optional<SaveOutcome> outcome;
  rig.disk_stalled = true;
  const auto id = rig.referee->start_game(
      {.seats = {person_at(rig, rig.blue), person_at(rig, rig.red)}, .clock = {{1min}}},
      {records::PlayerRecord{9, "With it", "with it"}}, [&](SaveOutcome each) { outcome = each; });
  rig.run_effects();
  CHECK((!outcome && rig.seen[rig.red].game == rig.game));

  rig.disk_stalled = false;
  rig.run_effects();
  CHECK((outcome == SaveOutcome::committed && Scorer::has_written(rig, "with it")));
  CHECK((rig.seen[rig.red].game == *id && rig.seen[rig.red].you == protocol::You::blue));
  rig.game = *id;
  CHECK(rig.move(rig.blue, 17, 22) == "ok");
}

TEST_CASE("a described game whose save fails never existed") {
  Rig rig;
  std::optional<SaveOutcome> outcome;
  rig.disk_works = false;
  const auto id = rig.referee->start_game({.seats = {person_at(rig, rig.red), GuruSeat{"easy"}}},
                                          {}, [&](SaveOutcome each) { outcome = each; });
  rig.run_effects();
  CHECK((outcome == SaveOutcome::disk_failed && rig.referee->census().games == 1));
  rig.game = *id;
  CHECK(rig.ask(rig.red, "sync") == "no_such_game");
}

TEST_CASE("a description that cannot be played is refused") {
  Rig rig;
  const auto refusal = [&](const GameDescription& description) {
    return rig.referee->start_game(description, {}, {}).error().message;
  };
  CHECK(refusal({.seats = {GuruSeat{"easy"}, GuruSeat{"wise"}}}) ==
        "level must be easy, not 'wise'");
  CHECK(refusal({.seats = {GuruSeat{"easy"}, {}}}) == "only a person can wait for an opponent");
  CHECK(refusal({.seats = {GuruSeat{"easy"}, GuruSeat{"easy"}}, .start = Position{}}) ==
        "position is already over under these rules");
}

TEST_CASE("two Gurus play with nobody there, and absent people lose nothing") {
  Rig rig;
  const auto riya = person_at(rig, rig.red);
  rig.drop(rig.red);
  const auto gurus =
      rig.referee->start_game({.seats = {GuruSeat{"easy"}, GuruSeat{"easy"}}}, {}, {});
  const auto absent = rig.referee->start_game({.seats = {riya, riya}}, {}, {});
  rig.run_effects();
  for (const std::string_view turn : {"c4-c5", "c6xc4"}) {
    rig.answer_search(path(turn));
    rig.wait(1s);
  }
  CHECK(rig.store.games.at(*gurus).actions.size() == 2);
  CHECK(rig.store.games.contains(*absent));
  rig.wait(1min);
  CHECK_FALSE(rig.store.games.contains(*absent));

  rig.restart();
  rig.run_effects();
  rig.answer_search(path("c3xc5"));
  rig.wait(1s);
  CHECK(rig.store.games.at(*gurus).actions.size() == 3);
}

TEST_CASE("what an observer writes is committed with the result, or not at all") {
  Rig rig;
  Scorer scorer;
  observe(rig, scorer);
  rig.disk_works = false;
  CHECK(rig.ask(rig.red, "resign") == "storage_unavailable");
  CHECK((scorer.ended.empty() && !Scorer::has_written(rig, rig.game)));

  rig.disk_works = true;
  rig.wait(1s);
  CHECK(rig.ask(rig.blue, "resign") == "ok");
  REQUIRE(scorer.ended.size() == 1);
  CHECK((scorer.ended[0].result->winner == Side::red && Scorer::has_written(rig, rig.game)));

  rig.ask(rig.red, "offer", R"("kind":"rematch")");
  CHECK(rig.ask(rig.blue, "accept", R"("kind":"rematch")") == "ok");
  CHECK(scorer.ended.size() == 1);  // Saving the link to the rematch is no second end.
}

TEST_CASE("an observer can start the next game") {
  Rig rig;
  Scorer scorer;
  observe(rig, scorer);
  const GameDescription next{.seats = {person_at(rig, rig.blue), person_at(rig, rig.red)}};
  scorer.then = [&] { rig.game = *rig.referee->start_game(next, {}, {}); };
  rig.ask(rig.red, "resign");
  CHECK(rig.move(rig.blue, 17, 22) == "ok");
}

TEST_CASE("a damaged game ends once, though both its players load it") {
  Rig rig;
  Scorer scorer;
  rig.move(rig.red, 17, 22);
  rig.store.games.at(rig.game).actions[0].action = hop("c4-c6");
  rig.observers = {&scorer};
  rig.restart();
  rig.disk_stalled = true;
  rig.come_back(rig.red);
  rig.come_back(rig.blue);
  rig.disk_stalled = false;
  rig.run_effects();
  CHECK((scorer.ended.size() == 1 && Scorer::has_written(rig, rig.game)));
}

TEST_CASE("a game that was never archived still names its rematch") {
  Rig rig{R"("opponent":"self")"};
  rig.ask(rig.red, "abort");
  REQUIRE(rig.ask(rig.red, "offer", R"("kind":"rematch")") == "ok");
  const records::GameId rematch = rig.seen[rig.red].game;
  rig.ask(rig.red, "sync");
  CHECK((rig.seen[rig.red].game == rig.game && rig.seen[rig.red].rematch == rematch));
}

}  // namespace
}  // namespace battisi::test
