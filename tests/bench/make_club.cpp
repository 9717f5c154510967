// `make_club FOLDER PLAYERS EVENTS GAMES` makes the data folder of a club with ten years behind it.
// Player p7 has the token "t7", and p1 has played the most. The last two events are a knockout and
// a Swiss with as many entrants as may be. Their games and half of the others are rated.
#include <algorithm>
#include <iostream>
#include <set>

#include "battisi/engine/text.hpp"
#include "battisi/protocol/player_name.hpp"
#include "server/records/calendar.hpp"
#include "server/scoring/progress.hpp"
#include "server/store/live/store.hpp"
#include "server/store/tables/game_rows.hpp"
#include "server/store/tables/ledger_rows.hpp"
#include "tests/support/boards.hpp"

namespace {

using namespace battisi;
using namespace battisi::records;

constexpr Millis first_day{1'475'000'000'000};
constexpr Millis ten_years = std::chrono::years{10};
constexpr protocol::TimeControl usual_clock{std::chrono::minutes{10}, std::chrono::seconds{5}};

class ClubMaker {
 public:
  ClubMaker(const char* folder, int players, int games)
      : store_(folder), players_(players), games_(games), id_key_(store_.restored().id_key) {
    store_.database().script("PRAGMA synchronous = OFF; PRAGMA cache_size = -500000");
    constexpr int different_games = 2000;
    while (std::ssize(plays_) < std::min(games, different_games)) {
      const Game game = test::random_game(random_, {}, 100);
      if (game.state().result()) continue;
      plays_.emplace_back();
      for (const Action action : game.actions())
        plays_.back().push_back({action, static_cast<std::uint32_t>(random_.between(200, 9000))});
    }
  }

  void add_players() {
    Save save;
    for (PlayerId id = 1; id <= players_; ++id) {
      const std::string card = game_id_for(id, 1) + game_id_for(id, 2);
      save.writes.emplace_back(PlayerRecord{id, name_of_player(id), "t" + std::to_string(id)});
      save.writes.emplace_back(PlayerChange{.player = id, .card = card});
    }
    store_.commit({&save, 1});
  }

  void play_casually_until(std::int64_t games) {
    while (serial_ < games) {
      const BySide<PlayerId> players{some_player(), some_player()};
      if (players.red == players.blue) continue;
      GameRecord game = game_between(players, random_.one_in(2));
      if (!game.rated && random_.one_in(2))
        game.seats.blue = {.name = std::string{protocol::guru_name}, .guru = "easy"};
      unsaved_.push_back(std::move(game));
    }
    save({});
  }

  void hold_event(int number, EventFormat format, int entrants) {
    EventRecord event{{.id = EventId{number},
                       .name = "Friday " + std::to_string(number),
                       .date = date_text(now()),
                       .format = format,
                       .clock = usual_clock,
                       .rated = true}};
    if (format == EventFormat::swiss)
      event.header.rounds = scoring::planned_rounds(event.header, entrants);
    for (std::set<PlayerId> entered; std::ssize(entered) < entrants;) {
      const PlayerId player = entered.empty() ? 1 : some_player();
      if (!entered.insert(player).second) continue;
      event.entrants.push_back(
          {.id = player_id_text(player), .seed = static_cast<int>(entered.size())});
    }
    Save changes;
    while (!event.header.finished) {
      EventChange change = scoring::due_change(event);
      if (change.is_empty()) {
        change.pairings = scoring::next_round(event);
        if (change.pairings.empty()) change = scoring::ending_of(event);
        changes.writes.emplace_back(
            AuditEntry{.time = now(), .action = "event_next", .event = event.header.id});
      }
      for (PairingRecord& pairing : change.pairings) {
        if (pairing.is_waiting()) play_board(event.header, pairing);
      }
      change.apply_to(event);
    }
    changes.writes.emplace_back(
        EventChange{event.header.id, event.header, event.entrants, {}, event.pairings});
    save(changes);
  }

 private:
  static std::string name_of_player(PlayerId id) { return "Player " + std::to_string(id); }

  Millis now() const { return first_day + ten_years / games_ * serial_; }

  // A few play far more than the rest.
  PlayerId some_player() {
    const std::int64_t root = random_.between(0, players_ * 100 - 1);
    return 1 + root * root / (std::int64_t{players_} * 100 * 100);
  }

  GameRecord game_between(BySide<PlayerId> players, bool rated) {
    const auto seat = [](PlayerId id) { return SeatRecord{id, name_of_player(id)}; };
    const Side winner = random_.one_in(2) ? Side::red : Side::blue;
    GameRecord game{.id = game_id_for(serial_, id_key_),
                    .serial = serial_,
                    .seats = {seat(players.red), seat(players.blue)},
                    .created = {now(), true},
                    .status = Status::finished,
                    .actions = random_.pick(plays_),
                    .result = Result{winner, Reason::resigned},
                    .finished = WallTime{now() + usual_clock.base, true},
                    .strict = rated,
                    .rated = rated};
    game.seq = std::ssize(game.actions);
    if (rated) game.clock = usual_clock;
    if (rated) game.no_show = protocol::default_no_show;
    ++serial_;
    return game;
  }

  void play_board(const EventHeader& event, PairingRecord& pairing) {
    GameRecord game =
        game_between({*parse_player_id(pairing.red), *parse_player_id(*pairing.blue)}, true);
    game.event = event.name;
    game.event_id = event.id;
    game.round = std::to_string(pairing.place.round);
    game.board = std::to_string(pairing.place.board);
    pairing.game = game.id;
    pairing.outcome = outcome_of(game);
    unsaved_.push_back(std::move(game));
  }

  // Games go straight to their tables, since a commit would look their players up.
  void save(const Save& others) {
    store::Database& database = store_.database();
    store::Transaction transaction{database, store::Access::write};
    for (const GameRecord& game : std::exchange(unsaved_, {})) {
      if (!store::put_game(database, game)) throw std::runtime_error{"an id is taken"};
      if (!game.rated) continue;
      const BySide<PlayerId> players{*game.player_at(Side::red), *game.player_at(Side::blue)};
      store::put_in_ledger(database,
                           {{game.serial + 1, game.id, players, score_of(*game.result).red}});
    }
    database.run("UPDATE server SET next_serial = ?", serial_);
    transaction.commit();
    store_.commit({&others, 1});
  }

  store::Store store_;
  int players_;
  int games_;
  std::uint64_t id_key_;
  Random random_{16};
  std::vector<std::vector<TimedAction>> plays_;
  std::vector<GameRecord> unsaved_;
  std::int64_t serial_ = 0;
};

}  // namespace

int main(int argc, char** argv) try {
  const auto number = [&](int index, int least) {
    const auto given = parse_integer(argc == 5 ? argv[index] : "", least, 10'000'000);
    if (!given) throw std::runtime_error{"usage: make_club FOLDER PLAYERS EVENTS GAMES"};
    return static_cast<int>(*given);
  };
  const int players = number(2, 24);
  const int events = number(3, 2);
  const int games = number(4, 1);
  ClubMaker club{argv[1], players, games};
  club.add_players();
  const int most = std::min(players, protocol::max_entrants);
  for (int event = 1; event <= events; ++event) {
    club.play_casually_until(std::int64_t{games} * event / (events + 1));
    if (event >= events - 1) {
      club.hold_event(event, event == events ? EventFormat::swiss : EventFormat::knockout, most);
    } else if (event % 4 == 0) {
      club.hold_event(event, EventFormat::round_robin, 10);
    } else {
      club.hold_event(event, event % 4 == 1 ? EventFormat::knockout : EventFormat::swiss, 24);
    }
  }
  club.play_casually_until(games);
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
