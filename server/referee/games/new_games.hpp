// Turns descriptions into games. The limits on how many games there may be are the caller's to
// keep.
#pragma once

#include "server/referee/games/changes.hpp"
#include "server/referee/games/game_description.hpp"

namespace battisi::referee {

// A game's seed decides both, independently.
enum class Coin : std::uint8_t { first_move, side };
Side toss(std::int64_t seed, Coin coin);

// Where a game with this record's rules and seed starts, unless it has a set position.
Position opening_for(const GameRecord& record);

void fill_seat(GameRecord& record, Side side, const Occupant& occupant);

Error not_ratable(std::string field, std::string_view why);

// The terms that a `create` or a pairing asks for, with the server's defaults for the rest.
template <class Request>
GameDescription terms_of(const Request& asked, const Settings& settings) {
  GameDescription description{.rules = settings.rules_for(asked.rules, asked.rated.value_or(false)),
                              .clock = asked.clock ? std::nullopt : settings.default_clock,
                              .patient = asked.patient.value_or(false),
                              .strict = asked.strict.value_or(false) || asked.rated.value_or(false),
                              .no_show = asked.no_show,
                              .turn_limit = asked.turn_limit,
                              .nodes = {asked.nodes, asked.nodes},
                              .rated = asked.rated.value_or(false)};
  if (asked.clock && std::holds_alternative<protocol::TimeControl>(*asked.clock))
    description.clock = std::get<protocol::TimeControl>(*asked.clock);
  return description;
}

class NewGames {
 public:
  NewGames(Context& context, LiveGames& games, Changes& changes, const Restored& restored)
      : context_(context),
        games_(games),
        changes_(changes),
        id_key_(restored.id_key),
        next_serial_(restored.next_serial) {}

  std::optional<Error> check_level(std::string_view level) const;
  std::optional<Error> check(const GameDescription& description) const;
  std::int64_t random_seed() const;

  // Each gives the id that the game has once its save is committed.
  GameId start(const GameDescription& description, SaveExtras extras);
  GameId start_rematch(LiveGame& old, const GameDescription& description, SaveExtras extras);

  // For a caller that needs the id before it has Changes create the game.
  GameRecord make_record(const GameDescription& description);

 private:
  Context& context_;
  LiveGames& games_;
  Changes& changes_;
  std::uint64_t id_key_;
  std::int64_t next_serial_;
};

}  // namespace battisi::referee
