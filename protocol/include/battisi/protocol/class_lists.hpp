// Adding a whole class from a list of names. A server can if ServerInfo::features has "cards".
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "battisi/protocol/admin_messages.hpp"

namespace battisi::protocol {

inline constexpr std::size_t max_list_bytes = std::size_t{1024} * 1024;
inline constexpr std::size_t max_list_names = 2000;

// A name that stands twice in a list, or that several players have.
struct ListQuestion {
  int line = 0;
  std::string name;
  std::optional<int> same_as;        // An earlier line with this name.
  std::vector<std::string> players;  // The ids of those who have it, or of the first few.

  static void fields(auto& io, auto& self) {
    io.always("line", self.line, wire::from_one);
    io.always("name", self.name);
    io.if_set("same_as", self.same_as, wire::from_one);
    io.always("players", self.players);
  }
};

struct ListAnswer {
  int line = 0;
  std::string player;  // An id, "new" or "skip".

  static void fields(auto& io, auto& self) {
    io.always("line", self.line, wire::from_one);
    io.always("player", self.player);
  }
};

struct ClassList {
  static constexpr std::string_view type = "class_list";
  static constexpr auto about = "What came of a list. If open is not 0, nothing was done.";
  static constexpr bool pushed = false;
  static constexpr std::size_t most_questions = 6;  // So that it fits a line.

  int names = 0;  // The players that it names, or with open questions, its rows.
  int added = 0;
  int open = 0;                         // Questions without an answer.
  std::vector<ListQuestion> questions;  // The first of those, or for the operator all.
  std::optional<std::string> event{};   // Its id, once they are entered.
  // For the operator alone, whose lines may be longer.
  std::optional<std::vector<Player>> players{};

  static void fields(auto& io, auto& self) {
    io.always("names", self.names, wire::from_zero);
    io.always("added", self.added, wire::from_zero);
    io.always("open", self.open, wire::from_zero);
    io.always("questions", self.questions);
    io.if_set("event", self.event, wire::event_id);
    io.if_set("players", self.players);
  }
};

namespace admin {

// The server keeps it for as long as the connection.
struct Upload {
  static constexpr std::string_view type = "admin_upload";
  static constexpr auto about = "Sends a piece of a class list.";
  using Reply = Done;
  static constexpr bool repeatable = false;
  static constexpr bool for_operator_alone = false;

  std::int64_t from = 0;  // The bytes sent so far. 0 starts a new list.
  std::string data;       // In base64.

  static void fields(auto& io, auto& self) {
    io.always("from", self.from, wire::from_zero);
    io.always("data", self.data);
  }
};

struct AddList {
  static constexpr std::string_view type = "admin_add_list";
  static constexpr auto about = "Adds those of a class list who are no players yet: all or none.";
  using Reply = ClassList;
  static constexpr bool repeatable = false;
  static constexpr bool for_operator_alone = false;

  std::optional<std::string> data;   // The whole list in base64, in place of an Upload.
  std::optional<std::string> event;  // They are all entered in it.
  std::optional<std::vector<ListAnswer>> answers;

  static void fields(auto& io, auto& self) {
    io.if_set("data", self.data);
    io.if_set("event", self.event, wire::event_choice);
    io.if_set("answers", self.answers);
  }
};

}  // namespace admin
}  // namespace battisi::protocol
