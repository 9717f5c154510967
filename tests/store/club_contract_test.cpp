// What a store promises about the club: people, the audit list, events and ratings.
#include <doctest/doctest.h>

#include "tests/store/contract.hpp"
#include "tests/support/boards.hpp"

namespace battisi::test::contract {
namespace {

std::vector<PlayerId> people_in(auto& store, PeopleQuery query) {
  query.most = 10;
  std::vector<PlayerId> ids;
  for (const PlayerRecord& player : answer(store, query).players) ids.push_back(player.id);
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

std::vector<PlayerId> ids_in(const FoundPeople& found) {
  std::vector<PlayerId> ids;
  ids.reserve(found.players.size());
  for (const PlayerRecord& player : found.players) ids.push_back(player.id);
  return ids;
}

TEST_CASE_TEMPLATE("cards and plain tokens outlast a merge, until they are replaced", AnyStore,
                   OnDisk, InMemory) {
  AnyStore store;
  store.commit(
      {PlayerRecord{1, "Riya", "one"}, PlayerRecord{2, "Riya", "two"},
       PlayerChange{.player = 2, .card = "CARD", .card_token = "by card", .lent_token = "lent"},
       PhoneUse{"phone", 1, "one"}, PhoneUse{"phone", 2, "by card"}, Reseating{2, {1, "Riya"}}});
  CHECK(answer(store, CodeQuery{"CARD"}).player == PlayerRecord{1, "Riya", "one"});
  CHECK(answer(store, IdQuery{1}).card == "CARD");
  for (const char* token : {"by card", "lent"})
    CHECK(player_in(store, token).player ==
          PlayerRecord{.id = 1, .name = "Riya", .token = token, .has_plain_token = true});
  CHECK(ids_in(answer(store, PhoneQuery{"phone"})) == std::vector<PlayerId>{1});
  store.commit({PlayerChange{.player = 1, .card = "NEW", .card_token = ""}});
  CHECK((!answer(store, CodeQuery{"CARD"}).player && !player_in(store, "by card").player));
  CHECK(answer(store, PhoneQuery{"phone"}).players.empty());
  store.commit({PlayerChange{.player = 1, .is_removed = true}, PlayerRecord{1, "Riya", "one"}});
  CHECK_FALSE(answer(store, CodeQuery{"NEW"}).player);
  for (const char* token : {"one", "two", "lent", ""}) CHECK_FALSE(player_in(store, token).player);
}

TEST_CASE_TEMPLATE("phones are remembered within their limits", AnyStore, OnDisk, InMemory) {
  AnyStore store;
  std::vector<Write> writes;
  for (PlayerId id = 1; id <= max_players_of_phone + 1; ++id) {
    writes.emplace_back(PlayerRecord{id, "Riya", std::to_string(id)});
    writes.emplace_back(PhoneUse{"shared", id, std::to_string(id)});
  }
  for (int phone = 0; phone <= max_phones_of_player; ++phone)
    writes.emplace_back(PhoneUse{std::to_string(phone), 1, "1"});
  writes.emplace_back(PhoneUse{"shared", 3});
  store.commit(writes);
  const auto shared = ids_in(answer(store, PhoneQuery{"shared"}));
  CHECK((std::ssize(shared) == max_players_of_phone - 1 && shared.back() == 2));
  CHECK(answer(store, PhoneQuery{"0"}).players.empty());
  CHECK(answer(store, PhoneQuery{"1"}).players.size() == 1);
  CHECK(people_in(store, {.before = 5, .phone_of = 4}) == std::vector<PlayerId>{3, 2});
}

TEST_CASE_TEMPLATE("people are found by name, as twins, and as having no games", AnyStore, OnDisk,
                   InMemory) {
  AnyStore store;
  store.commit({PlayerRecord{1, "Riya", "1"}, PlayerRecord{2, "Mou", "2"},
                PlayerRecord{3, "riya", "3"}, PlayerRecord{4, "Asif", "4"},
                PlayerRecord{5, "Mou", "5"}, PlayerChange{.player = 5, .is_banned = true},
                PlayerChange{.player = 3, .is_organiser = true},
                game_between(0, 1, 2, Status::paused)});
  CHECK(people_in(store, {.by_name = true}) == std::vector<PlayerId>{4, 2, 1, 3});
  CHECK(people_in(store, {.among = {{2, 3}}, .before = 1, .by_name = true}) ==
        std::vector<PlayerId>{3});
  const FoundPeople twins = answer(
      store, PeopleQuery{.with_banned = true, .most = 9, .by_name = true, .only_twins = true});
  CHECK(ids_in(twins) == std::vector<PlayerId>{1, 3});
  CHECK(twins.twin_of == std::map<PlayerId, PlayerId>{{3, 1}});
  CHECK(ids_in(answer(store, NamesakesQuery{{"riya", "sen"}})) == std::vector<PlayerId>{3, 1});
  CHECK(answer(store, WithoutGamesQuery{2}).players.empty());
  CHECK(answer(store, WithoutGamesQuery{3}).players.size() == 1);
}

TEST_CASE_TEMPLATE("a next token works beside the other, until it has arrived", AnyStore, OnDisk,
                   InMemory) {
  AnyStore store;
  store.commit({PlayerRecord{1, "Riya", "old"}, PlayerChange{.player = 1, .next_token = "lost"},
                PlayerChange{.player = 1, .next_token = "new"},
                PlayerChange{.player = 1, .arrived_token = "lost"},
                PlayerChange{.player = 1, .token = "old"}});
  CHECK((player_in(store, "old").next_token == "new" && player_in(store, "new").player));
  CHECK_FALSE(player_in(store, "lost").player);
  store.commit({PlayerChange{.player = 1, .arrived_token = "new"}});
  CHECK((!player_in(store, "old").player && !player_in(store, "new").next_token));
  store.commit({PlayerChange{.player = 1, .next_token = "void"},
                PlayerChange{.player = 1, .token = "third"}});
  CHECK_FALSE(player_in(store, "void").player);
}

TEST_CASE_TEMPLATE("a merge marks the rulings that it makes someone's own", AnyStore, OnDisk,
                   InMemory) {
  AnyStore store;
  GameRecord game = ended_by(game_between(0, 1, 2, {}), Reason::agreed);
  game.ruled_by = 3;
  const EventChange event{EventId{1},
                          EventHeader{EventId{1}},
                          {{"p1"}, {"p2"}},
                          {},
                          {{{1, 1}, "p1", "p2", {}, records::Outcome{.ruled_by = 3}}}};
  store.commit({PlayerRecord{1, "A", "1"}, PlayerRecord{2, "B", "2"}, PlayerRecord{3, "C", "3"},
                PlayerRecord{4, "D", "4"}, game, event, Reseating{3, {4, "D"}}});
  const auto is_marked_in_event = [&] {
    return answer(store, EventQuery{EventId{1}}).events.at(0).pairings.at(0).outcome->own_ruling;
  };
  CHECK((!find_in(store, game.id)->own_ruling && !is_marked_in_event()));
  SUBCASE("the player into the organiser") { store.commit({Reseating{2, {4, "D"}}}); }
  SUBCASE("the organiser into the player") { store.commit({Reseating{4, {1, "A"}}}); }
  CHECK((find_in(store, game.id)->own_ruling && is_marked_in_event()));
  store.commit({game});
  CHECK(find_in(store, game.id)->own_ruling);
}

TEST_CASE_TEMPLATE("an unlisted game is hidden from all but its players", AnyStore, OnDisk,
                   InMemory) {
  AnyStore store;
  const GameRecord open = game_between(0, 1, 2, Status::paused);
  GameRecord hidden = game_between(1, 1, 2, Status::paused);
  hidden.listed = false;
  store.commit({open, hidden});
  CHECK(answer(store, HiddenGamesQuery{3, {open.id, hidden.id, "K7QM2X"}}).games ==
        std::vector{hidden.id});
  CHECK(answer(store, HiddenGamesQuery{2, {open.id, hidden.id}}).games.empty());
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
  const records::Outcome ruled{{{1}, {1}}, Unplayed::no_show, -3, true, 9};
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
                     true,
                     false,
                     {"p8", "guru:hard"},
                     true,
                     true,
                     false},
                    {{"p2", "Asif", true, {}, 2},
                     {"guru:easy", "Guru (easy)", false, 900, 3, Membership::removed, 1},
                     {"p1", "Riya", false, {}, 1, Membership::present, 0, 77}},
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
  event.entrants[2].id = "p3";
  event.entrants[2].name = "Mou";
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
  const std::vector<LedgerEntry> entries{{1, "K7QM2X", {1, 2}},
                                         {3, "e1/1/1/1", {2, 1}, Points{1}, 2}};
  CHECK(answer(store, LedgerQuery{0, 1}).successors == Successors{{1, 3}});
  CHECK(answer(store, LedgerQuery{0, 9}).entries == entries);
  CHECK(answer(store, LedgerQuery{0, 1}).entries == std::vector{entries[0]});
  CHECK(answer(store, LedgerQuery{1, 9}).entries == std::vector{entries[1]});
}

}  // namespace
}  // namespace battisi::test::contract
