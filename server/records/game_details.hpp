// A game's details, listed once for text records and JSON Lines, out and in.
#pragma once

#include <limits>

#include "battisi/engine/text.hpp"
#include "server/records/records.hpp"

namespace battisi::records {

// The most hints or takebacks, and the highest version of the Guru.
inline constexpr std::int64_t max_count = 1'000'000'000;
// The longest time that an action can hold.
inline constexpr std::int64_t max_spent_ms = 0xFFFF'FFFF;
// Of an event, a round or a board: 100 letters of Hindi or Bengali.
inline constexpr std::int64_t max_label_bytes = 300;

// An event or a round as it is kept. "?" and "-" are PGN's words for none.
inline std::optional<std::string> kept_label(std::string_view text) {
  const std::string label = printable(utf8_prefix(trimmed(text), max_label_bytes));
  const std::string_view kept = trimmed(label);
  if (kept.empty() || kept == "?" || kept == "-") return std::nullopt;
  return std::string{kept};
}

struct Detail {
  std::string_view tag;  // In a text record, which leaves it out if it is as in a new GameRecord.
  std::string_view key;  // In JSON.
  // What an import takes, of a number. Text is cut to `most` bytes.
  std::int64_t least = 0;
  std::int64_t most = std::numeric_limits<std::int64_t>::max();
  // What it keeps, of text.
  std::optional<std::string> (*kept_text)(std::string_view) = nullptr;
  bool is_secret_in_play = false;  // Anyone can ask for the text record of a game in play.
  bool is_vital =
      false;  // It decides how the game counts or who sees it, so it may not be left out.
};

// Calls visit(detail, member of each game...). A member is an integer, Millis or bool, or an
// optional number, string or ruling.
template <class Visit, class... Games>
void for_each_detail(Visit visit, Games&... games) {
  constexpr std::int64_t lowest = std::numeric_limits<std::int64_t>::min();
  constexpr std::int64_t longest = protocol::TimeControl::longest.count();
  constexpr std::int64_t least_no_show = protocol::TimeControl::shortest_base.count();
  visit(Detail{"SpentMs", "spent_ms", 0, max_spent_ms}, games.spent...);
  visit(Detail{.tag = "Hints", .key = "hints", .most = max_count, .is_vital = true},
        games.hints...);
  visit(Detail{.tag = "Takebacks", .key = "takebacks", .most = max_count, .is_vital = true},
        games.takebacks...);
  visit(Detail{"GuruVersion", "guru_version", 0, max_count}, games.guru.version...);
  // It would foretell the Guru's turns.
  visit(Detail{.tag = "Seed", .key = "seed", .least = lowest, .is_secret_in_play = true},
        games.guru.seed...);
  visit(Detail{"ThinkMs", "think_ms", 0, max_spent_ms}, games.guru.think...);
  visit(Detail{"PaceMs", "pace_ms", 0, max_spent_ms}, games.guru.pace...);
  visit(Detail{.tag = "Listed", .key = "listed", .is_vital = true}, games.listed...);
  visit(Detail{.tag = "Rematch", .key = "rematch", .kept_text = parse_game_id}, games.rematch...);
  visit(Detail{"Event", "event", 0, max_label_bytes, kept_label}, games.event...);
  visit(Detail{"Round", "round", 0, max_label_bytes, kept_label}, games.round...);
  visit(Detail{"Patient", "patient"}, games.patient...);
  visit(Detail{"Strict", "strict"}, games.strict...);
  visit(Detail{"NoShowMs", "no_show_ms", least_no_show, longest}, games.no_show...);
  visit(Detail{"TurnMs", "turn_ms", protocol::shortest_turn_limit.count(), longest},
        games.turn_limit...);
  visit(Detail{"RedNodes", "red_nodes", 1, max_count}, games.guru.nodes.red...);
  visit(Detail{"BlueNodes", "blue_nodes", 1, max_count}, games.guru.nodes.blue...);
  visit(Detail{"RedBot", "red_bot"}, games.bots.red...);
  visit(Detail{"BlueBot", "blue_bot"}, games.bots.blue...);
  visit(Detail{"RedAddedMs", "red_added_ms", -longest, longest}, games.added_time.red...);
  visit(Detail{"BlueAddedMs", "blue_added_ms", -longest, longest}, games.added_time.blue...);
  visit(Detail{.tag = "Ruling", .key = "ruling", .is_vital = true}, games.ruling...);
  visit(Detail{.tag = "OwnRuling", .key = "own_ruling", .is_vital = true}, games.own_ruling...);
  visit(Detail{"Rulings", "rulings", 0, max_count}, games.rulings...);
  visit(Detail{"Board", "board", 0, max_label_bytes, kept_label}, games.board...);
  visit(Detail{"Rated", "rated"}, games.rated...);
}

// A detail apart from its member's type, as the formats see it.
using DetailValue = std::variant<std::monostate, bool, std::int64_t, std::string>;

template <class Member>
DetailValue detail_value(const Member& member) {
  if constexpr (requires { member.has_value(); }) {
    return member ? detail_value(*member) : DetailValue{};
  } else if constexpr (std::same_as<Member, Millis>) {
    return std::int64_t{member.count()};
  } else if constexpr (std::same_as<Member, int> || std::same_as<Member, std::uint32_t>) {
    return std::int64_t{member};
  } else if constexpr (Named<Member>) {
    return std::string{name_of(member)};
  } else {
    return member;
  }
}

// `source` has flag(detail), number(detail), text(detail), ruling(detail) and note(detail,
// message). Where it gives nothing, or empty text, the game keeps what it has.
template <class Source>
void read_details(Source& source, GameRecord& game) {
  const auto read = [&]<class Member>(const Detail& detail, Member& member) {
    if constexpr (std::same_as<Member, bool>) {
      member = source.flag(detail).value_or(member);
    } else if constexpr (std::same_as<Member, std::optional<std::string>>) {
      const auto text = source.text(detail);
      if (!text.empty()) member = detail.kept_text(text);
      if (std::ssize(trimmed(text)) > detail.most)
        source.note(detail, "it is cut to " + std::to_string(detail.most) + " bytes");
    } else if constexpr (std::same_as<Member, std::optional<RulingKind>>) {
      member = source.ruling(detail);
    } else if constexpr (requires { member.has_value(); }) {
      if (const auto number = source.number(detail))
        member = static_cast<typename Member::value_type>(*number);
    } else if (const auto number = source.number(detail)) {
      member = static_cast<Member>(*number);
    }
  };
  for_each_detail(read, game);
}

}  // namespace battisi::records
