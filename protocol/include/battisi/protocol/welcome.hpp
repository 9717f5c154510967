// What the server tells a client that it lets in.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "battisi/protocol/common.hpp"

namespace battisi::protocol {

// Its `id` outlasts restarts and changes of address.
struct ServerInfo {
  std::string id;
  std::string name;
  std::string version;                     // Of the program, such as "0.1.0".
  std::vector<std::string> levels;         // The Guru's, weakest first.
  std::vector<std::string> features{};     // What it has beyond single games, such as "people".
  std::optional<std::string> pin_stamp{};  // Changes when the PIN does, and does not give it away.
  std::vector<int> level_ratings{};        // Of `levels`, in their order. An older server has none.
  std::vector<int> count_level_ratings{};  // The same under Stall::count.

  // Nothing if the server gives none.
  std::optional<int> rating_of(std::string_view level, Stall stall) const {
    const std::vector<int>& ratings = stall == Stall::count ? count_level_ratings : level_ratings;
    for (std::size_t each = 0; each < levels.size() && each < ratings.size(); ++each) {
      if (levels[each] == level) return ratings[each];
    }
    return std::nullopt;
  }

  static void fields(auto& io, auto& self) {
    io.always("id", self.id);
    io.always("name", self.name);
    io.always("version", self.version);
    io.always("levels", self.levels);
    io.if_set("features", self.features);
    io.if_set("pin_stamp", self.pin_stamp);
    io.if_set("level_ratings", self.level_ratings);
    io.if_set("count_level_ratings", self.count_level_ratings);
  }
};

// This server's values.
struct Limits {
  int line_bytes = static_cast<int>(max_line_bytes);
  int messages_per_second = 20;  // 0 for no limit.
  Millis ping{5000};             // Between the server's pings.
  int missed_pings = 3;          // After this many unanswered, it closes the connection.
  Millis reconnect{60000};       // How long a player may be away before that affects a game.

  static void fields(auto& io, auto& self) {
    io.always("line_bytes", self.line_bytes, wire::from_zero);
    io.always("messages_per_second", self.messages_per_second,
              wire::Note{.least = 0, .about = "0 for no limit."});
    io.always("ping_ms", self.ping);
    io.always("missed_pings", self.missed_pings, wire::from_zero);
    io.always("reconnect_ms", self.reconnect);
  }
};

// What a new game gets where request::Create does not say.
struct Defaults {
  RuleChoices rules;  // Where they differ from the standard ones.
  std::optional<TimeControl> clock;
  std::optional<Stall>
      contest_stall{};  // Of a rated game or an event, in place of that in `rules`.

  static void fields(auto& io, auto& self) {
    io.always("rules", self.rules);
    io.always("clock", self.clock);
    io.if_set("contest_stall", self.contest_stall);
  }
};

struct Welcome {
  static constexpr std::string_view type = "welcome";
  static constexpr auto about = "Answers hello. A state follows for each of games.";
  static constexpr bool pushed = false;

  Player player;
  std::string token;  // A secret: a Hello with it is this player, with every seat.
  ServerInfo server;
  Limits limits;
  Defaults defaults;
  std::vector<GameId> games;        // The player's unfinished games, and their latest finished one.
  std::optional<bool> organiser{};  // True, or nothing; like the next two.
  std::optional<bool> key_needed{};   // They are an organiser, but this token is plain.
  std::optional<bool> name_locked{};  // An organiser set it.
  std::optional<std::string> key{};   // The organisers' new one, after a box's secret.

  static void fields(auto& io, auto& self) {
    io.always("player", self.player, wire::Note{"welcomed_player"});
    io.always("token", self.token, wire::Note{.least = 1});
    io.always("server", self.server);
    io.always("limits", self.limits);
    io.always("defaults", self.defaults);
    io.always("games", self.games, wire::game_id);
    io.if_set("organiser", self.organiser);
    io.if_set("key_needed", self.key_needed);
    io.if_set("name_locked", self.name_locked);
    io.if_set("key", self.key);
  }
};

}  // namespace battisi::protocol
