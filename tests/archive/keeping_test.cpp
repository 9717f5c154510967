// Imports, deletions and statistics on a real database, beside the daemon's own Store.
#include <doctest/doctest.h>

#include <cstdlib>

#include "server/archive/statistics.hpp"
#include "server/control/edit_messages.hpp"
#include "server/records/text_record.hpp"
#include "server/store/archive_folder.hpp"
#include "server/store/edit/deletion.hpp"
#include "server/store/edit/game_importer.hpp"
#include "server/store/live/store.hpp"
#include "server/store/query/game_scan.hpp"
#include "tests/archive/games.hpp"
#include "tests/support/scratch_folder.hpp"

namespace battisi::test {
namespace {

namespace fs = std::filesystem;
using records::GameRecord;
using store::ImportCounts;

struct Archive {
  ScratchFolder folder;
  store::Store daemon{folder.path};
  store::Database database = store::open_archive(folder.path);
  store::Editor editor = [this](const store::Edit& edit) {
    // As over the local socket.
    return control::edit_result(
        control::answer_edit(daemon.database(), control::edit_request(edit)).reply);
  };

  void save(records::Write write) {
    daemon.commit(std::array{records::Save{.writes = {std::move(write)}}});
  }

  ImportCounts import(const std::vector<GameRecord>& games) const {
    store::GameImporter importer{editor, store::Writer::command};
    for (const GameRecord& game : games) importer.add(game);
    importer.finish();
    return importer.counts();
  }
  ImportCounts import(const std::string& file) const { return import(contents_of(file).games); }

  std::vector<GameRecord> games(bool newest_first = false) {
    std::vector<GameRecord> all;
    store::scan_games(database, {newest_first, true, {}, [&](records::GameSummary& game) {
                                   all.push_back(game.record);
                                   return true;
                                 }});
    return all;
  }

  std::string exported() {
    std::string text;
    for (const GameRecord& game : games())
      text += record_text(records::text_record(game, records::replay(game)));
    return text;
  }
};

// As if players 1 and 2 had played it on this server.
GameRecord own_game(std::int64_t serial, const std::string& turns) {
  GameRecord game =
      contents_of("[Red \"Riya\"] [Blue \"Asif\"] [Date \"2026.03.09\"] " + turns).games.at(0);
  game.id = records::game_id_for(serial, 1);
  game.serial = serial;
  game.origin.reset();
  game.seats.red->player = 1;
  game.seats.blue->player = 2;
  if (game.result->reason != Reason::aborted) return game;
  game.result.reset();
  game.status = records::Status::paused;
  game.pause = records::PauseKind::agreed;
  return game;
}

TEST_CASE("the database keeps every field of an import, in order, and adds nothing twice") {
  Random random{5};
  std::vector<GameRecord> games(300);
  for (GameRecord& game : games) game = random_record(random);
  Archive archive;
  CHECK(archive.import(games) == ImportCounts{.added = 300});
  CHECK(archive.import(games) == ImportCounts{.known = 300});
  CHECK(archive.import(archive.exported()) == ImportCounts{.known = 300});
  const auto stored = archive.games();
  REQUIRE(stored.size() == games.size());
  for (std::size_t index = 0; index < games.size(); ++index) {
    games[index].id = stored[index].id;
    games[index].serial = records::first_import_serial + static_cast<std::int64_t>(index);
    games[index].rematch.reset();
  }
  CHECK(stored == games);
  CHECK(archive.games(true) == std::vector(games.rbegin(), games.rend()));
}

TEST_CASE("games that only look alike all go in") {
  Archive archive;
  archive.save(own_game(0, "c4-c5 1-0"));
  archive.save(own_game(1, "c4-c5 1-0"));
  Archive other;
  CHECK(other.import(archive.exported()).added == 2);
  CHECK(archive.import(other.exported()) == ImportCounts{.known = 2});
  CHECK(other.import("[Red \"A\"] c4-c5 1-0 [Red \"B\"] c4-c5 1-0 [Red \"B\"] c4-c5 0-1").added ==
        3);
}

TEST_CASE("games that differ only in their round are two, and one imported without it is known") {
  const GameRecord bare = contents_of("[Red \"A\"] [Blue \"B\"] c4-c5 1-0").games.at(0);
  std::vector rounds{bare, bare};
  rounds[0].event = rounds[1].event = "Club";
  rounds[0].round = "1";
  rounds[1].round = "2";
  Archive fresh;
  CHECK(fresh.import(rounds) == ImportCounts{.added = 2});
  CHECK(fresh.import(rounds) == ImportCounts{.known = 2});
  Archive older;
  older.import({bare});
  CHECK(older.import(rounds) == ImportCounts{.added = 1, .known = 1});
  CHECK(older.import({rounds[1], rounds[0], bare}) == ImportCounts{.known = 3});
  CHECK((older.games().at(0).round == "1" && older.games().at(1).round == "2"));
}

TEST_CASE("an edit from another version, or one that is garbled, is refused in words") {
  Archive archive;
  const auto answer = [&](std::string_view request) {
    return control::answer_edit(archive.daemon.database(), request).reply;
  };
  CHECK(answer(R"({"type":"flush","schema":1})").find("restart battisid") != std::string::npos);
  const std::string sound =
      control::edit_request(store::ImportGames{contents_of("c4-c5 1-0").games});
  for (std::size_t cut = sound.find("games\":") + 8; sound[cut + 2] != '"'; cut += 2) {
    const std::string garbled = sound.substr(0, cut + 2) + sound.substr(sound.find('"', cut));
    CHECK_THROWS_AS(control::edit_result(answer(garbled)), store::StoreError);
  }
  CHECK(archive.games().empty());
}

TEST_CASE("a game exported in play is brought up to date by a later export") {
  Archive archive;
  archive.save(own_game(0, "c4-c5"));
  const std::string early = archive.exported();
  GameRecord ended = own_game(0, "c4-c5 c6xc4 0-1");
  const GameRecord rematch = own_game(1, "b4-b5 1-0");
  ended.rematch = rematch.id;
  archive.save(ended);
  archive.save(rematch);
  Archive other;
  CHECK(other.import(early) == ImportCounts{.added = 1});
  CHECK(other.import(archive.exported()) == ImportCounts{.added = 1, .updated = 1});
  CHECK(other.import(early) == ImportCounts{.known = 1});
  CHECK(archive.import(early) == ImportCounts{.known = 1});
  CHECK(other.games().at(0).result == ended.result);
  CHECK(other.games().at(0).rematch == other.games().at(1).id);
}

TEST_CASE("neither a daemon nor an old export brings a deleted name back") {
  Archive archive;
  const records::PlayerRecord riya{1, "Riya", "token"};
  archive.save(riya);
  archive.save(own_game(0, "c4-c5 1-0"));
  archive.import("[Red \"RIYA\"] [Blue \"Mou\"] b4-b5 1-0");
  const std::string before = archive.exported();
  const auto players = store::Deletion{archive.database}.find_players("riya");
  CHECK(players.size() == 2);
  for (const auto& player : players)
    store::Deletion{archive.database}.delete_player(player, {}, archive.editor);
  CHECK(archive.import(before) == ImportCounts{.known = 2});
  archive.save(riya);
  archive.save(own_game(1, "a4-a5 1-0"));
  CHECK(archive.games().size() == 3);
  for (const GameRecord& game : archive.games()) CHECK(game.seats.red->name == "(deleted)");
  CHECK(store::Deletion{archive.database}.find_players("Riya").empty());
  const auto found = archive.daemon.make_loader().load(records::PlayerQuery{"token"});
  CHECK_FALSE(std::get<records::FoundPlayer>(found).player);
}

TEST_CASE("a daemon cannot save a deleted game again, and practice never shows") {
  Archive archive;
  const GameRecord game = own_game(0, "c4-c5 1-0");
  archive.save(game);
  store::Deletion{archive.database}.delete_game(game.id, archive.editor);
  archive.save(game);
  GameRecord practice = own_game(1, "c4-c5");
  practice.practice = true;
  archive.save(practice);
  CHECK(archive.games().empty());
  CHECK_THROWS_AS(store::archived_game(archive.database, practice.id), store::StoreError);
}

TEST_CASE("without a folder given, the user's own comes before the service's") {
  const ScratchFolder scratch;
  const fs::path own = scratch.path / "battisi";
  const fs::path service = scratch.path / "service";
  const char* set = std::getenv("XDG_STATE_HOME");
  const std::string before = set == nullptr ? "" : set;
  ::setenv("XDG_STATE_HOME", scratch.path.c_str(), 1);
  CHECK(store::usual_data_folder(service) == own);
  fs::create_directory(service);
  CHECK(store::usual_data_folder(service) == service);
  static_cast<void>(store::Store{own});
  CHECK(store::usual_data_folder(service) == own);
  ::setenv("XDG_STATE_HOME", before.c_str(), 1);
}

TEST_CASE("statistics tell namesakes apart, and count helped games apart") {
  using archive::Score;
  std::vector games{own_game(0, "1-0"),
                    own_game(1, "1/2-1/2"),
                    own_game(2, "0-1"),
                    own_game(3, "[Hints \"1\"] 1-0"),
                    own_game(4, "[Takebacks \"1\"] 0-1"),
                    own_game(5, "[Position \"" + std::string{thicket} + "\"] 1-0"),
                    own_game(6, "1-0"),
                    own_game(7, "1-0"),
                    own_game(8, "c4-c5")};
  games[2].seats.red->player = 3;
  games[6].seats.blue = {.name = "Guru", .guru = "easy"};
  games[7].seats.blue = games[7].seats.red;
  const auto counted = [&](const archive::Filter& filter, archive::Grouping grouping) {
    archive::Statistics statistics{filter, grouping};
    for (const GameRecord& game : games) {
      if (filter.matches(game)) statistics.add(game);
    }
    return statistics;
  };
  const auto all = counted({}, archive::Grouping::player);
  CHECK(all.players().size() == 3);
  CHECK(all.players().at(0).tally.plain == Score{2, 1, 0});
  CHECK(all.players().at(0).tally.apart == Score{2, 0, 1});
  CHECK(all.levels().at(0).tally.plain == Score{1, 0, 0});
  CHECK(all.against_self() == 1);
  CHECK(all.without_result() == 1);
  CHECK(counted({}, archive::Grouping::name).players().at(0).tally.plain == Score{2, 1, 1});
  const auto asif = counted({{archive::Who::from_text("asif")}}, archive::Grouping::player);
  CHECK(asif.opponents().at(0).tally.plain == Score{0, 1, 1});
  CHECK(asif.opponents().at(1).tally.plain == Score{1, 0, 0});
}

}  // namespace
}  // namespace battisi::test
