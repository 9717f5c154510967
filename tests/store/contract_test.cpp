// What a store promises about games, and those who sit in them.
#include <doctest/doctest.h>

#include "tests/store/contract.hpp"
#include "tests/support/boards.hpp"

namespace battisi::test::contract {
namespace {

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
  record.result = Result{Side::blue, Reason::timeout};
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
  begun.pause = PauseKind::restart;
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
    if (random.one_in(2)) query.name = NameSearch{"E\u0301e s"};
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
}  // namespace battisi::test::contract
