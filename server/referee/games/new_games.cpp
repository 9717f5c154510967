#include "server/referee/games/new_games.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "battisi/engine/random.hpp"
#include "battisi/engine/text.hpp"
#include "battisi/protocol/player_name.hpp"

namespace battisi::referee {

Side toss(std::int64_t seed, Coin coin) {
  const std::uint64_t bits = Random{static_cast<std::uint64_t>(seed)}.next();
  return (bits >> static_cast<int>(coin) & 1) == 0 ? Side::red : Side::blue;
}

Position opening_for(const GameRecord& record) {
  if (record.rules.first != First::toss) return opening_under(record.rules);
  return Position::opening(toss(record.guru.seed, Coin::first_move));
}

void fill_seat(GameRecord& record, Side side, const Occupant& occupant) {
  if (const auto* guru = std::get_if<GuruSeat>(&occupant))
    record.seats[side] = {.name = std::string{protocol::guru_name}, .guru = guru->level};
  const auto* person = std::get_if<PersonSeat>(&occupant);
  if (person == nullptr) return;
  record.seats[side] = {.player = person->id, .name = person->name};
  record.bots[side] = person->is_bot;
  record.guru.nodes[side].reset();
}

Error not_ratable(std::string field, std::string_view why) {
  return refusal(cause::not_ratable, fmt::format("a rated game {}", why),
                 {.field = std::move(field)});
}

namespace {

std::optional<Error> check_rated(const GameDescription& description) {
  const auto* red = std::get_if<PersonSeat>(&description.seats.red);
  const auto* blue = std::get_if<PersonSeat>(&description.seats.blue);
  if (std::holds_alternative<GuruSeat>(description.seats.red) ||
      std::holds_alternative<GuruSeat>(description.seats.blue) ||
      (red && blue && red->id == blue->id))
    return not_ratable("opponent", "is between two players");
  if (description.practice) return not_ratable("practice", "is not for practice");
  if (description.start && description.start != Position::opening(description.start->turn))
    return not_ratable("position", "starts from the opening");
  return std::nullopt;
}

}  // namespace

std::optional<Error> NewGames::check_level(std::string_view level) const {
  const auto& levels = context_.settings.server.levels;
  if (std::ranges::find(levels, level) != levels.end()) return std::nullopt;
  return refusal(cause::unknown_level,
                 fmt::format("level must be {}, not {}", either_of(levels), excerpt(level)));
}

std::optional<Error> NewGames::check(const GameDescription& description) const {
  for (const Side side : both_sides) {
    const auto* guru = std::get_if<GuruSeat>(&description.seats[side]);
    if (auto error = guru != nullptr ? check_level(guru->level) : std::nullopt) return error;
  }
  if (auto error = description.rated ? check_rated(description) : std::nullopt) return error;
  if (description.strict && !description.clock)
    return refusal(cause::strict_needs_clock,
                   fmt::format("a {} game needs a clock", description.rated ? "rated" : "strict"));
  if (description.start && !is_playable(*description.start, description.rules))
    return refusal(cause::position_over, "position is already over under these rules");
  return std::nullopt;
}

// 53 bits, which every JSON reader keeps exactly.
std::int64_t NewGames::random_seed() const {
  return static_cast<std::int64_t>(context_.world.random() >> 11);
}

GameRecord NewGames::make_record(const GameDescription& description) {
  // Ids can clash after a rescue that had to make a new key. The store refuses the rest.
  while (games_.find(game_id_for(next_serial_, id_key_)) != nullptr) ++next_serial_;
  const std::int64_t serial = next_serial_++;
  GameRecord record{.id = game_id_for(serial, id_key_),
                    .serial = serial,
                    .rules = description.rules,
                    .clock = description.clock,
                    .guru = {.version = context_.settings.guru_version,
                             .seed = description.seed ? *description.seed : random_seed(),
                             .think = description.think,
                             .pace = description.pace,
                             .nodes = description.nodes},
                    .listed = description.listed && !description.practice,
                    .practice = description.practice,
                    .patient = description.patient,
                    .created = context_.world.wall_time(),
                    .turn_limit = description.turn_limit,
                    .kept_for = description.kept_for,
                    .strict = description.strict,
                    .rated = description.rated};
  if (const auto& event = description.event) {
    record.event_id = event->id;
    record.event = event->name;
    record.round = std::to_string(event->round);
    record.board = std::to_string(event->board);
  }
  if (record.strict) record.no_show = description.no_show.value_or(protocol::default_no_show);
  for (const Side side : both_sides) fill_seat(record, side, description.seats[side]);
  record.start = description.start.value_or(opening_for(record));
  record.status = record.seats.red && record.seats.blue ? Status::playing : Status::waiting;
  return record;
}

GameId NewGames::start(const GameDescription& description, SaveExtras extras) {
  const GameRecord record = make_record(description);
  changes_.create(record, std::move(extras));
  return record.id;
}

GameId NewGames::start_rematch(LiveGame& old, const GameDescription& description,
                               SaveExtras extras) {
  const GameRecord record = make_record(description);
  changes_.create_rematch(old, record, std::move(extras));
  return record.id;
}

}  // namespace battisi::referee
