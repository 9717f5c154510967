// Games for the archive's tests: made up from a seed, or read from text.
#pragma once

#include <sstream>

#include "server/archive/game_file.hpp"
#include "tests/support/boards.hpp"

namespace battisi::test {

inline records::SeatRecord random_seat(Random& random) {
  constexpr auto names =
      words("Riya", "রিয়া", "क्\u200Dष", "👩\u200D🚀", "\"]\\", "=1+1", "{a} (b); c");
  if (random.one_in(4)) return {.name = "Guru", .guru = "hard"};
  return {.name = std::string{random.pick(names)}};
}

// Finished, with every field that an export keeps, as the importer gets it.
inline records::GameRecord random_record(Random& random) {
  using protocol::Millis;
  const auto number = [&](int most) { return random.one_in(3) ? 0 : random.between(0, most); };
  const Game played = random_game(random, random_rules(random), random.between(1, 150));
  const Millis created{1'790'000'000'000 + number(1'000'000'000)};
  records::GameRecord game{
      .id = records::game_id_for(random.between(0, 1'000'000), 1),
      .seats = {random_seat(random), random_seat(random)},
      .rules = played.state().rules(),
      .start = played.start(),
      .guru = {number(3), static_cast<std::int64_t>(random.next()), {}, Millis{number(900)}},
      .listed = random.one_in(2),
      .created = {created, random.one_in(2)},
      .status = records::Status::finished,
      .seq = std::ssize(played.actions()),
      .spent = Millis{number(5000)},
      .takebacks = number(2),
      .hints = number(2),
      .result = played.state().result().value_or(Result{Side::blue, Reason::resigned}),
      .finished = records::WallTime{created + Millis{number(900'000)}, random.one_in(2)}};
  game.patient = random.one_in(4);
  game.origin = random.one_in(4) ? "" : game.id;
  if (random.one_in(2)) game.clock = {Millis{1000 + number(900'000)}, Millis{number(5000)}};
  if (random.one_in(2)) game.guru.think = Millis{number(2000)};
  if (random.one_in(2)) game.rematch = "K7QM2X";
  if (random.one_in(2)) game.event = random.pick(words("Club night", "পৌষ মেলা \"A\"]", "=May 5"));
  if (random.one_in(2)) game.round = random.pick(words("1", "2.10", "Final"));
  if (random.one_in(2)) game.board = random.pick(words("1", "A"));
  if (game.clock && random.one_in(2)) {
    game.strict = true;
    game.rated = random.one_in(2);
    game.no_show = Millis{1000 + number(900'000)};
    game.added_time = {Millis{number(5000)}, Millis{-number(500)}};
  }
  if (random.one_in(4)) game.turn_limit = Millis{10 + number(5000)};
  for (const Side side : both_sides) {
    if (game.seats_guru(side) && random.one_in(2))
      game.guru.nodes[side] = static_cast<std::uint32_t>(1 + number(9000));
    game.bots[side] = !game.seats_guru(side) && random.one_in(4);
  }
  if (random.one_in(4)) {
    game.ruling = records::RulingKind::organiser;
    game.own_ruling = random.one_in(2);
    game.rulings = random.between(1, 3);
    game.result = records::Ending{static_cast<protocol::Verdict>(random.between(0, 3))};
  }
  for (const Action action : played.actions()) {
    game.actions.push_back({action, static_cast<std::uint32_t>(number(90'000)),
                            static_cast<std::uint32_t>(number(1))});
  }
  return game;
}

struct FileContents {
  std::vector<records::GameRecord> games;
  std::vector<std::string> errors;
  std::vector<std::string> notes;
};

inline FileContents contents_of(const std::string& bytes) {
  std::istringstream stream{bytes};
  archive::GameFile file{stream};
  FileContents contents;
  while (const auto game = file.next()) {
    *game ? contents.games.push_back(**game) : contents.errors.push_back(game->error().text());
    for (const RecordError& note : file.notes()) contents.notes.push_back(note.text());
  }
  return contents;
}

}  // namespace battisi::test
