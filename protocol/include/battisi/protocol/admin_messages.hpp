// The replies to organisers' requests, and what others hear of them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "battisi/protocol/common.hpp"

namespace battisi::protocol {

inline constexpr std::size_t max_announcement_code_points = 200;

// Each field is there if the request was about one, or made one.
struct Done {
  static constexpr std::string_view type = "done";
  static constexpr auto about = "An organiser's request is done, and on disk.";
  static constexpr bool pushed = false;

  std::optional<Player> player;
  std::optional<GameId> game;
  std::optional<std::string> code;
  std::optional<std::string> key;
  std::optional<std::string> event{};
  std::optional<std::string> token{};  // After request::Organise, if the role needs another.

  static void fields(auto& io, auto& self) {
    io.if_set("player", self.player);
    io.if_set("game", self.game, wire::game_id);
    io.if_set("code", self.code, wire::Note{"code"});
    io.if_set("key", self.key, wire::Note{"key"});
    io.if_set("event", self.event, wire::event_id);
    io.if_set("token", self.token, wire::Note{.least = 1});
  }
};

struct DoorState {
  static constexpr std::string_view type = "door";
  static constexpr auto about = "What newcomers meet.";
  static constexpr bool pushed = false;

  bool open = true;
  std::optional<std::string> pin;

  static void fields(auto& io, auto& self) {
    io.always("open", self.open);
    io.always("pin", self.pin, wire::Note{"pin"});
  }
};

struct LogEntry {
  std::int64_t number = 0;
  Millis time{};             // Unix time.
  std::optional<Player> by;  // Nothing for the operator.
  std::string action;        // The request's type without "admin_".
  std::optional<Player> player;
  std::optional<Player> other;  // The old name of a rename, `into` of a merge, or Blue of a pair.
  std::optional<GameId> game;
  std::optional<std::string> detail;
  std::optional<std::string> event{};  // Its id.

  static void fields(auto& io, auto& self) {
    io.always("number", self.number);
    io.always("time", self.time, wire::unix_time);
    io.always("by", self.by);
    io.always("action", self.action);
    io.if_set("player", self.player);
    io.if_set("other", self.other);
    io.if_set("game", self.game, wire::game_id);
    io.if_set("detail", self.detail);
    io.if_set("event", self.event, wire::event_id);
  }
};

struct LogPage {
  static constexpr std::string_view type = "log";
  static constexpr auto about =
      "A page of the audit list, newest first. by is null for the operator.";
  static constexpr bool pushed = false;

  std::vector<LogEntry> entries;
  std::optional<std::int64_t> next;  // The `cursor` of the next page, if there is one.

  static void fields(auto& io, auto& self) {
    io.always("entries", self.entries);
    io.always("next", self.next);
  }
};

// Something that a rescue could not rebuild, with as much as is known of it.
struct Loss {
  std::int64_t number = 0;
  std::string kind;                    // Such as "game" or "pairing". Later versions may add words.
  std::optional<std::string> event{};  // Its id.
  std::optional<std::string> event_name{};
  std::optional<int> round{};
  std::optional<int> board{};
  std::vector<Player> players{};
  std::optional<GameId> game{};

  static void fields(auto& io, auto& self) {
    io.always("number", self.number);
    io.always("kind", self.kind);
    io.if_set("event", self.event, wire::event_id);
    io.if_set("event_name", self.event_name);
    io.if_set("round", self.round);
    io.if_set("board", self.board);
    io.always("players", self.players);
    io.if_set("game", self.game, wire::game_id);
  }
};

struct LossesPage {
  static constexpr std::string_view type = "losses";
  static constexpr auto about = "A page of what a rescue of the database could not rebuild.";
  static constexpr bool pushed = false;
  static constexpr std::size_t most_losses = 4;  // With the longest names, they fit a line.

  std::int64_t count = 0;  // On all pages.
  std::vector<Loss> losses;
  std::optional<std::int64_t> next;  // The `cursor` of the next page, if there is one.

  static void fields(auto& io, auto& self) {
    io.always("count", self.count);
    io.always("losses", self.losses);
    io.always("next", self.next);
  }
};

struct Announcement {
  static constexpr std::string_view type = "announcement";
  static constexpr auto about = "From an organiser to everyone.";
  static constexpr bool pushed = true;

  std::string text;

  static void fields(auto& io, auto& self) {
    io.always("text", self.text, wire::Note{.least = 1, .most = max_announcement_code_points});
  }
};

struct Notice {
  static constexpr std::string_view type = "notice";
  static constexpr auto about = "An organiser did something that affects the recipient.";
  static constexpr bool pushed = true;

  std::string action;                  // As in a LogEntry.
  std::optional<Player> player;        // The recipient as they are now, if it was done to them.
  std::optional<GameId> game;          // If it was done to their game.
  std::optional<std::string> event{};  // Or to their place in this event.

  static void fields(auto& io, auto& self) {
    io.always("action", self.action);
    io.if_set("player", self.player);
    io.if_set("game", self.game, wire::game_id);
    io.if_set("event", self.event, wire::event_id);
  }
};

}  // namespace battisi::protocol
