// Games in bulk, and an event's result, as `battisi` exports them. A server has these if
// ServerInfo::features has "export".
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "battisi/protocol/messages.hpp"

namespace battisi::protocol {

enum class GameFormat : std::uint8_t { text, jsonl, csv };
constexpr auto names_of(GameFormat) { return words("text", "jsonl", "csv"); }

// `text` is the event's games. The others are its standings and crosstable.
enum class ResultFormat : std::uint8_t { html, csv, text };
constexpr auto names_of(ResultFormat) { return words("html", "csv", "text"); }

// The client library joins these itself.
struct Piece {
  static constexpr std::string_view type = "piece";
  static constexpr auto about =
      "A part of the text of the export that comes next, which is too long for one line.";
  static constexpr bool pushed = false;

  std::string text;

  static void fields(auto& io, auto& self) { io.always("text", self.text); }
};

struct ExportPage {
  static constexpr std::string_view type = "export";
  static constexpr auto about =
      "Whole games, or an event's result. Its text goes on from that of the pieces before it.";
  static constexpr bool pushed = false;
  static constexpr std::size_t usual_bytes = std::size_t{1} << 20;  // And one game more, at most.
  static constexpr std::size_t most_bytes = std::size_t{64} << 20;  // That a client need take.
  static constexpr std::size_t most_gone = 256;

  std::string text;
  std::int64_t games = 0;                   // In `text`.
  std::optional<std::vector<GameId>> gone;  // Asked for, and not in the archive.
  std::optional<std::int64_t> damaged;      // How many games could not be read.
  std::optional<std::string> next;          // The `cursor` to ask with next; nothing at the end.

  static void fields(auto& io, auto& self) {
    io.always("text", self.text);
    io.always("games", self.games, wire::from_zero);
    io.if_set("gone", self.gone, wire::game_id);
    io.if_set("damaged", self.damaged, wire::from_one);
    io.always("next", self.next);
  }
};

namespace request {

// Listed games and the sender's own, oldest first: `Export{.player = "Riya"}`.
struct Export {
  static constexpr std::string_view type = "export";
  static constexpr auto about = "Asks for a page of the games that the caller may see.";
  using Reply = ExportPage;
  static constexpr bool repeatable = true;
  static constexpr std::size_t most_games = 256;
  static constexpr std::string_view name_prefix = "name:";

  std::optional<GameFormat> format{};          // By default text.
  std::optional<std::vector<GameId>> games{};  // These, hidden or not, in place of a filter.
  // An id, or everyone with a name. After name_prefix it is a name, whatever it looks like.
  std::optional<std::string> player{};
  std::optional<std::string> opponent{};
  std::optional<std::string> event{};   // An id, or every event with a name.
  std::optional<Millis> since{};        // Begun at or after this Unix time...
  std::optional<Millis> before{};       // ...and before this.
  std::optional<std::string> result{};  // red, blue, draw, aborted, unfinished; win or loss.
  std::optional<Reason> reason{};
  std::optional<std::vector<std::string>> levels{};  // Of the Guru, in one seat or both.
  std::optional<Position> position{};                // That arose in it.
  std::optional<std::string> cursor{};               // ExportPage::next of the page before.

  static void fields(auto& io, auto& self) {
    io.if_set("format", self.format);
    io.if_set("games", self.games, wire::Note{.form = "game_id", .most = most_games});
    io.if_set("player", self.player);
    io.if_set("opponent", self.opponent);
    io.if_set("event", self.event);
    io.if_set("since", self.since, wire::unix_time);
    io.if_set("before", self.before, wire::unix_time);
    io.if_set("result", self.result);
    io.if_set("reason", self.reason);
    io.if_set("levels", self.levels, wire::Note{.most = 2});
    io.if_set("position", self.position);
    io.if_set("cursor", self.cursor);
  }
};

struct EventExport {
  static constexpr std::string_view type = "event_export";
  static constexpr auto about = "Asks for a page of an event's result, or of its games.";
  using Reply = ExportPage;
  static constexpr bool repeatable = true;

  std::string event;
  ResultFormat format = ResultFormat::text;
  std::optional<std::string> cursor{};

  static void fields(auto& io, auto& self) {
    io.always("event", self.event, wire::event_choice);
    io.always("format", self.format);
    io.if_set("cursor", self.cursor);
  }
};

}  // namespace request
}  // namespace battisi::protocol
