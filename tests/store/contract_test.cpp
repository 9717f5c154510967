// What server/records/storage.hpp promises, held against SQLite and against the simulation's store
// alike: a referee that is proven on one must be safe on the other.
#include <doctest/doctest.h>

#include <set>

#include "server/store/store.hpp"
#include "tests/store/records.hpp"
#include "tests/support/boards.hpp"
#include "tests/support/memory_store.hpp"
#include "tests/support/scratch_folder.hpp"

namespace battisi::test {
namespace {

using namespace records;

class OnDisk {
 public:
  explicit OnDisk(PlayerId guests = 10000) : limits_{.guests = guests} { restart(); }

  void commit(std::vector<Write> writes) {
    store_->commit(std::array{Save{.writes = std::move(writes)}});
  }
  Found load(const Query& query) { return store_->make_loader().load(query); }
  Restored restart() {
    store_.reset();
    return store_.emplace(folder_.path, limits_).restored();
  }

 private:
  ScratchFolder folder_;
  store::StoreLimits limits_;
  std::optional<store::Store> store_;
};

class InMemory {
 public:
  explicit InMemory(PlayerId guests = 10000) : store_(guests) {}

  void commit(std::vector<Write> writes) { store_.commit({.writes = std::move(writes)}); }
  Found load(const Query& query) { return store_.load(query); }
  Restored restart() { return store_.restart(); }

 private:
  MemoryStore store_;
};

template <class Asked>
typename Asked::Answer answer(auto& store, const Asked& query) {
  const Found found = store.load(query);
  return found.get<typename Asked::Answer>();
}

std::optional<GameRecord> find_in(auto& store, const GameId& id) {
  return answer(store, GameQuery{id}).record;
}

FoundPlayer player_in(auto& store, const std::string& token) {
  return answer(store, PlayerQuery{token});
}

std::set<GameId> ids_of(const std::vector<GameRecord>& games) {
  std::set<GameId> ids;
  for (const GameRecord& game : games) ids.insert(game.id);
  return ids;
}

GameRecord ended_by(GameRecord game, Reason reason) {
  game.status = Status::finished;
  game.result = {std::nullopt, reason};
  game.finished.emplace();
  return game;
}

TEST_CASE_TEMPLATE("every field of a game comes back", AnyStore, OnDisk, InMemory) {
  AnyStore store;
  Random random{1};
  GameRecord record = game_between(5, 1, 2, Status::waiting);
  record.rules = random_rules(random);
  record.start = *parse_position(thicket);
  record.clock = {Millis{1000}, Millis{7}};
  record.guru = {3, -9, Millis{20}, Millis{0}};
  record.listed = false;
  record.created = {Millis{1700000000000}, true};
  record.seats.blue.reset();
  record.kept_for = {2, "Asif"};
  record.strict = true;
  record.no_show = Millis{5000};
  record.turn_limit = Millis{30};
  record.guru.nodes.blue = 900;
  record.bots.red = true;
  store.commit({record});
  CHECK(find_in(store, record.id) == record);

  record.seats = {SeatRecord{1, "'); DROP TABLE games; -- রিয়া"}, SeatRecord{{}, "Guru", "hard"}};
  record.status = Status::finished;
  record.seq = 9;
  record.actions = {{hop("c5xc3"), 0xFFFFFFFF, 128}, {Action::end_chain(), 0, 0}};
  record.spent = Millis{4};
  record.takebacks = 2;
  record.hints = 3;
  record.result = {Side::blue, Reason::timeout};
  record.finished = {Millis{5}, false};
  record.rematch = "K7QM2X";
  record.kept_for.reset();
  record.added_time = {Millis{-3000}, Millis{60000}};
  record.ruling = RulingKind::organiser;
  record.own_ruling = true;
  record.event = "Friday";
  record.round = "2";
  record.board = "3";
  record.event_id = EventId{4};
  record.rated = true;
  store.commit({record});
  CHECK(find_in(store, record.id) == record);
  CHECK(store.restart().next_serial == 6);
}

TEST_CASE_TEMPLATE(
    "a restart pauses games in play with all their actions, and hands over those that wait for "
    "nobody",
    AnyStore, OnDisk, InMemory) {
  AnyStore store;
  GameRecord begun = game_between(0, 1, 2, Status::playing);
  const GameRecord unmoved = game_between(1, 1, 2, Status::playing);
  const GameRecord waiting = game_between(2, 1, 2, Status::waiting);
  GameRecord practice = game_between(3, 1, 1, Status::playing);
  practice.practice = true;
  begun.spent = Millis{70};
  GameRecord gurus = game_between(5, 1, 2, Status::playing);
  gurus.seats.red = gurus.seats.blue = SeatRecord{{}, "Guru", "easy"};
  store.commit(
      {begun, unmoved, waiting, practice, ended_by(game_between(4, 1, 2, {}), Reason::agreed)});
  const TimedAction first{hop("c4-c5"), 80};
  store.commit({NewActions{begun.id, 0, {first}}, NewActions{practice.id, 0, {first}}});
  store.commit({gurus, NewActions{gurus.id, 0, {first}}, Probe{}});

  CHECK(ids_of(store.restart().unattended) ==
        std::set{unmoved.id, waiting.id, practice.id, gurus.id});
  begun.status = Status::paused;
  begun.pause = Pause::restart;
  begun.seq = 1;
  begun.actions = {first};
  begun.spent = {};
  CHECK(find_in(store, begun.id) == begun);
  CHECK(find_in(store, waiting.id) == waiting);
}

TEST_CASE_TEMPLATE("a dropped game is gone, and no id is given out again", AnyStore, OnDisk,
                   InMemory) {
  AnyStore store;
  const GameRecord game = game_between(7, 3, 3, Status::playing);
  store.commit({PlayerRecord{3, "Riya", "token"}, game});
  store.commit({ended_by(game, Reason::aborted)});
  CHECK_FALSE(find_in(store, game.id));
  const Restored restored = store.restart();
  CHECK((restored.next_serial == 8 && restored.next_player == 4 && restored.unattended.empty()));
}

TEST_CASE_TEMPLATE("a token gives the player, their unfinished games and their latest", AnyStore,
                   OnDisk, InMemory) {
  AnyStore store;
  const PlayerRecord riya{1, "Riya", "token"};
  const GameRecord as_red = game_between(0, 1, 2, Status::paused);
  const GameRecord as_both = game_between(1, 1, 1, Status::waiting);
  const GameRecord latest = ended_by(game_between(2, 2, 1, {}), Reason::agreed);
  store.commit({riya, as_red, as_both, game_between(3, 2, 3, Status::paused)});
  CHECK_FALSE(player_in(store, "token").latest_finished);
  store.commit({latest, LatestGame{1, latest.id}});
  store.commit({ended_by(game_between(4, 1, 2, {}), Reason::agreed)});

  const FoundPlayer found = player_in(store, "token");
  CHECK(found.player == riya);
  CHECK((found.unfinished.size() == 2 &&
         ids_of(found.unfinished) == std::set{as_red.id, as_both.id}));
  CHECK(found.latest_finished == latest);
  CHECK_FALSE(player_in(store, "TOKEN").player);
}

TEST_CASE_TEMPLATE("a player whose latest game is gone can still come in", AnyStore, OnDisk,
                   InMemory) {
  AnyStore store;
  store.commit({PlayerRecord{1, "Riya", "token"}, LatestGame{1, "K7QM2X"}});
  const FoundPlayer found = player_in(store, "token");
  CHECK((found.player && !found.latest_finished));
}

TEST_CASE_TEMPLATE("a new name reaches unfinished games, and no finished one", AnyStore, OnDisk,
                   InMemory) {
  AnyStore store;
  const GameRecord open = game_between(0, 1, 2, Status::paused);
  const GameRecord over = ended_by(game_between(1, 1, 2, {}), Reason::agreed);
  store.commit({PlayerRecord{2, "Asif", "token"}, open, over});
  store.commit({PlayerChange{2, "Asif Ali"}});
  store.commit({PlayerRecord{2, "Asif", "token"}});
  CHECK(player_in(store, "token").player->name == "Asif Ali");
  CHECK(find_in(store, open.id)->seats.blue->name == "Asif Ali");
  CHECK(find_in(store, open.id)->seats.red->name == "Riya");
  CHECK(find_in(store, over.id) == over);
  store.commit({open});  // As a save that was in flight would.
  CHECK(find_in(store, open.id)->seats.blue->name == "Asif Ali");
}

TEST_CASE_TEMPLATE("a guest who never played is forgotten, and a player with a game never is",
                   AnyStore, OnDisk, InMemory) {
  AnyStore store{3};
  const auto is_known = [&](PlayerId id) {
    return answer(store, PlayerQuery{std::to_string(id)}).player.has_value();
  };
  GameRecord unplayed = game_between(1, 3, 3, Status::playing);
  for (const PlayerId id : {1, 2, 3, 4, 7, 8, 9}) {
    store.commit({PlayerRecord{id, "Riya", std::to_string(id)}});
    if (id == 3) store.commit({game_between(0, 1, 1, Status::paused), unplayed});
  }
  CHECK((is_known(1) && !is_known(2) && is_known(3) && !is_known(4) && is_known(7)));
  unplayed.result = Result{};
  store.commit({unplayed});
  CHECK_FALSE(is_known(3));
  store.commit({PlayerRecord{3, "Riya", "3"}, game_between(2, 3, 3, Status::waiting)});
  CHECK(is_known(3));  // One who was connected all along comes back with their next game.
  CHECK(store.restart().next_player == 10);
}

std::vector<PlayerId> people_in(auto& store, PeopleQuery query) {
  query.most = 10;
  std::vector<PlayerId> ids;
  const Found found = store.load(query);
  for (const PlayerRecord& player : found.get<FoundPeople>().players) ids.push_back(player.id);
  return ids;
}

TEST_CASE_TEMPLATE("a merge holds against saves that were made before it", AnyStore, OnDisk,
                   InMemory) {
  AnyStore store;
  const GameRecord open = game_between(0, 1, 2, Status::paused);
  const GameRecord over = ended_by(game_between(1, 1, 2, {}), Reason::agreed);
  store.commit({PlayerRecord{1, "Riya", "one"}, PlayerRecord{3, "Mou", "three"},
                PlayerRecord{4, "Sen", "four"}, open, over});
  store.commit({Reseating{1, {3, "Mou"}, {"Riya"}}});
  store.commit({Reseating{3, {4, "Sen"}, {"Mou", "Riya"}}});
  for (const bool is_saved_again : {false, true}) {
    if (is_saved_again) store.commit({PlayerRecord{1, "Riya", "one"}, open, over});
    for (const GameId& id : {open.id, over.id})
      CHECK(find_in(store, id)->seats.red == SeatRecord{4, "Sen"});
    CHECK(player_in(store, "one").player == PlayerRecord{4, "Sen", "one"});
    CHECK(player_in(store, "three").former_names == std::vector<std::string>{"Mou", "Riya"});
    CHECK(ids_of(player_in(store, "four").unfinished) == std::set{open.id});
    CHECK(people_in(store, {}) == std::vector<PlayerId>{4});
  }
  store.commit({PlayerChange{.player = 4, .token = "new"}});
  for (const char* token : {"one", "three", "four", ""})
    CHECK_FALSE(player_in(store, token).player);
  CHECK(answer(store, IdQuery{1}).player == PlayerRecord{4, "Sen", "new"});
}

TEST_CASE_TEMPLATE("people are found by code, by name and by part of one", AnyStore, OnDisk,
                   InMemory) {
  AnyStore store;
  store.commit({PlayerRecord{1, "Riya", "1"}, PlayerRecord{2, "riya", "2"},
                PlayerRecord{3, "Jos\u00E9", "3", true},
                PlayerRecord{.id = 4, .name = "Priya", .token = "4", .was_added = true},
                PlayerChange{.player = 2, .code = Code{"ABCDE", true}, .is_banned = true}});
  const auto found = [&](const auto& query) { return answer(store, query); };
  CHECK(found(CodeQuery{"ABCDE"}).player->is_banned);
  CHECK(found(CodeQuery{"ABCDE"}).code.replaces_token);
  for (const char* wrong : {"ABCD", "ABCDF", ""}) CHECK_FALSE(found(CodeQuery{wrong}).player);
  CHECK(found(NameQuery{"riya"}).player->id == 2);
  CHECK(found(NameQuery{"RIYA"}).namesakes == std::vector<PlayerId>{1, 2});
  CHECK(found(NameQuery{"JOSE\u0301"}).player->is_bot);
  using Ids = std::vector<PlayerId>;
  CHECK(people_in(store, {.name = "riya"}) == Ids{4, 1});
  CHECK(people_in(store, {.name = "riya", .before = 4, .with_banned = true}) == Ids{2, 1});
  CHECK(people_in(store, {.among = Ids{1, 2, 3}, .before = 3}) == Ids{1});
  CHECK(people_in(store, {.with_banned = true, .only_kept = true}) == Ids{4, 2});
  CHECK(people_in(store, {.name = "%"}).empty());
}

TEST_CASE_TEMPLATE("the audit list keeps its newest entries, and whoever it has named", AnyStore,
                   OnDisk, InMemory) {
  AnyStore store{1};
  AuditEntry entry{1,
                   Millis{7},
                   NamedPlayer{1, "Riya"},
                   "merge",
                   NamedPlayer{8, "A"},
                   NamedPlayer{9, "B"},
                   "K7QM2X",
                   "x"};
  store.commit({PlayerRecord{1, "Riya", "1"}, entry, ClubSettings{false, "KEY"}});
  CHECK(answer(store, AuditQuery{.most = 5}).entries == std::vector{entry});
  store.commit(std::vector<Write>(max_audit_entries, AuditEntry{.action = "pin"}));
  const auto oldest = answer(store, AuditQuery{3, 5}).entries;
  CHECK(oldest == std::vector{AuditEntry{.number = 2, .action = "pin"}});
  for (const PlayerId id : {2, 3, 4}) store.commit({PlayerRecord{id, "Asif", std::to_string(id)}});
  CHECK((player_in(store, "1").player && !player_in(store, "2").player));
  CHECK(store.restart().club == ClubSettings{false, "KEY"});
}

TEST_CASE_TEMPLATE("an event comes back whole, and follows renames and merges", AnyStore, OnDisk,
                   InMemory) {
  AnyStore store;
  const records::Outcome ruled{{{1}, {1}}, Unplayed::no_show, -3, true};
  GameRecord game = game_between(0, 1, 2, Status::playing);
  game.event_id = EventId{1};
  game.actions = {{hop("c4-c5"), 80}};
  EventRecord event{{EventId{1},
                     "'); -- মেলা",
                     "2026-03-09",
                     EventFormat::knockout,
                     {.capture_target = 3},
                     {Millis{1000}, Millis{7}},
                     4,
                     2,
                     {*parse_position(thicket)},
                     3,
                     Millis{5000},
                     Millis{30},
                     Millis{0},
                     true,
                     true},
                    {{"p2", "Asif", true, {}, 2},
                     {"guru:easy", "Guru (easy)", false, 900, 3, Membership::removed, 1},
                     {"p1", "Riya", false, {}, 1}},
                    {{{1, 1, 1}, "p1", "p2", game.id},
                     {{1, 1, 2}, "p2", "p1"},
                     {{1, 2}, "guru:easy", {}, {}, ruled}}};
  store.commit({PlayerRecord{1, "Riya", "a"}, PlayerRecord{2, "Asif", "b", true},
                PlayerRecord{3, "Mou", "c"}, game,
                EventChange{EventId{1}, event.header, event.entrants, {}, event.pairings}});
  const Restored restored = store.restart();
  CHECK(restored.events == std::vector{event});
  CHECK(restored.next_event == EventId{2});
  CHECK(ids_of(restored.unattended) == std::set{game.id});
  CHECK(answer(store, SharedEventsQuery{1, 2}).events.size() == 1);
  CHECK(answer(store, SharedEventsQuery{1, 3}).events.empty());

  event.header.finished = true;
  store.commit(
      {EventGameResult{EventId{1}, game.id, ruled}, PlayerChange{.player = 2, .name = "A"},
       EventChange{.event = EventId{1}, .header = event.header, .dropped_pairings = {{1, 1, 2}}},
       Reseating{1, {3, "Mou"}}});
  event.entrants[0].name = "A";
  event.entrants[2] = {"p3", "Mou", false, {}, 1};
  event.pairings = {{{1, 1, 1}, "p3", "p2", game.id, ruled}, event.pairings[2]};
  CHECK(store.restart().events.empty());
  CHECK(answer(store, EventQuery{EventId{1}}).events == std::vector{event});
  const EventBrief brief =
      answer(store, EventListQuery{.most = 2, .name = "');  -- মেলা"}).events.at(0);
  CHECK((brief.header == event.header && brief.round == 1 && brief.entrants == 3));
  CHECK(answer(store, EventListQuery{1, 2}).events.empty());
}

TEST_CASE_TEMPLATE("the ledger keeps its order through corrections and merges", AnyStore, OnDisk,
                   InMemory) {
  using enum RatedResult::Kind;
  AnyStore store;
  store.commit({PlayerRecord{1, "Riya", "a"}, PlayerRecord{2, "Asif", "b"},
                PlayerRecord{3, "Mou", "c"}, RatedResult{{1, "K7QM2X", {1, 2}, Points{2}}},
                NewSeason{2}, RatedResult{{3, "e1/1/1/1", {2, 1}, Points{1}, 2}}});
  store.commit({RatedResult{{4, "K7QM2X", {1, 2}, {}, 2}, correction},
                RatedResult{{5, "ZZZZZZ", {1, 2}, Points{0}, 2}, correction_if_present},
                Reseating{1, {3, "Mou"}}});
  const Restored restored = store.restart();
  CHECK((restored.last_in_ledger == 3 && restored.season == 2));
  const std::vector<LedgerEntry> entries{{1, "K7QM2X", {3, 2}},
                                         {3, "e1/1/1/1", {2, 3}, Points{1}, 2}};
  CHECK(answer(store, LedgerQuery{0, 9}).entries == entries);
  CHECK(answer(store, LedgerQuery{0, 1}).entries == std::vector{entries[0]});
  CHECK(answer(store, LedgerQuery{1, 9}).entries == std::vector{entries[1]});
}

TEST_CASE_TEMPLATE("a list is what a plain filter of all games would give", AnyStore, OnDisk,
                   InMemory) {
  AnyStore store;
  Random random{1};
  std::vector<GameRecord> games;
  for (int serial = 0; serial < 200; ++serial) {
    games.push_back(game_between(serial, random.between(1, 4), random.between(1, 4),
                                 static_cast<Status>(random.between(0, 3))));
    games.back().listed = !random.one_in(3);
    games.back().practice = !games.back().listed && random.one_in(3);
    if (serial % 3 == 0) games.back().seats[random.pick(both_sides)]->name = "Ren\u00e9e SEN";
  }
  store.commit({games.begin(), games.end()});
  for (int round = 0; round < 100; ++round) {
    ListQuery query{
        .viewer = random.between(1, 5), .before_entry = random.between(1, 220), .most = 9};
    if (random.one_in(2)) query.status = static_cast<Status>(random.between(0, 3));
    if (random.one_in(2)) query.player = random.between(1, 4);
    if (random.one_in(2)) query.name = appearance_of("E\u0301e s");
    std::vector<GameId> wanted;
    for (auto game = games.rbegin(); game != games.rend() && wanted.size() < query.most; ++game) {
      const bool visible = game->listed || (game->seats_player(query.viewer) && !game->practice);
      if (visible && (!query.name || game->serial % 3 == 0) &&
          game->serial + 1 < query.before_entry &&
          game->status == query.status.value_or(game->status) &&
          (!query.player || game->seats_player(*query.player))) {
        wanted.push_back(game->id);
      }
    }
    const FoundList found = answer(store, query);
    CHECK(std::ranges::equal(found.games, wanted, {},
                             [](const GameSummary& each) { return each.record.id; }));
  }
}

}  // namespace
}  // namespace battisi::test
