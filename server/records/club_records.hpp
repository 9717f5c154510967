// What a store keeps of the club, and what it is asked about people.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "server/records/records.hpp"

namespace battisi::records {

inline constexpr std::size_t max_former_names = 8;
inline constexpr std::int64_t max_audit_entries = 10000;
inline constexpr std::int64_t max_phones_of_player = 16;
inline constexpr std::int64_t max_players_of_phone = 64;

struct Code {
  std::string text;  // Empty for none.
  bool replaces_token = false;
  bool is_plain = false;  // It gives a plain token, as its maker had.

  bool operator==(const Code&) const = default;
};

// Sets what is given, so that changes to different fields can be asked for in any order.
struct PlayerChange {
  PlayerId player = 0;
  // Also in their unfinished games, and no later record of one brings the old name back.
  std::optional<std::string> name;
  // It voids the tokens of those who were merged into them, and if it is new, their next one.
  std::optional<std::string> token;
  std::optional<std::string> next_token;  // It works beside the other until it has arrived.
  // If it is their next one, it replaces their lent one, or else their own.
  std::optional<std::string> arrived_token;
  std::optional<Code> code;
  std::optional<bool> is_bot;
  std::optional<bool> is_organiser;
  std::optional<bool> is_banned;
  std::optional<bool> is_name_locked{};
  // Each of the next three is empty for none. It voids that of those who were merged into them.
  std::optional<std::string> card{};
  std::optional<std::string> card_token{};  // The plain token that a card or a cookie gives.
  std::optional<std::string> lent_token{};  // A plain one that they do not share with their card.
  bool is_removed = false;                  // Nothing lets them in any more.
};

// A player has come in on a phone, or has taken themselves off it. The oldest beyond the limits
// are forgotten.
struct PhoneUse {
  std::string phone;  // Its cookie.
  PlayerId player = 0;
  std::optional<std::string> token;  // The cookie lets them in for as long as this does.
};

// Every seat of `from`, in finished games too, becomes that of `into`. If they are two players,
// `from`'s token does as well. No later record of a game brings back `from` or a former name.
struct Reseating {
  PlayerId from = 0;
  NamedPlayer into;
  std::vector<std::string> former_names;  // All of `into`'s, newest first.

  bool is_merge() const { return from != into.id; }
  void apply_to(GameRecord& record) const;
  void apply_to_ruling(GameRecord& record) const;
};

struct ClubSettings {
  bool is_door_open = true;
  std::string key;  // Empty for none.

  bool operator==(const ClubSettings&) const = default;
};

struct NewPin {
  std::string digits;
};

// Whoever it names is never forgotten for having no game.
struct AuditEntry {
  std::int64_t number = 0;  // The store gives it.
  Millis time{};
  std::optional<NamedPlayer> by;  // None for the operator.
  std::string action;
  std::optional<NamedPlayer> player;
  std::optional<NamedPlayer> other;
  std::optional<GameId> game;
  std::optional<std::string> detail;
  std::optional<EventId> event;

  bool operator==(const AuditEntry&) const = default;
};

// In a time that does not depend on where they differ.
bool is_same_secret(std::string_view one, std::string_view another);

// Queries

// One who was merged is found as the player whom they became.
struct FoundPlayer {
  std::optional<PlayerRecord> player;
  std::vector<GameRecord> unfinished;
  std::optional<GameRecord> latest_finished;
  Code code{};
  std::optional<std::string> next_token{};
  std::vector<std::string> former_names{};
  std::vector<PlayerId> namesakes{};  // If several have the name: some of them, and no `player`.
  std::string card{};                 // Empty for none, like the next two.
  std::string card_token{};
  std::string lent_token{};
};

// The answer has this token, even if it is their next one, a plain one, or that of someone who was
// merged.
struct PlayerQuery {
  using Answer = FoundPlayer;
  std::string token;

  auto operator<=>(const PlayerQuery&) const = default;
};

// A card, or a code that works once.
struct CodeQuery {
  using Answer = FoundPlayer;
  std::string code;

  auto operator<=>(const CodeQuery&) const = default;
};

struct IdQuery {
  using Answer = FoundPlayer;
  PlayerId player = 0;

  auto operator<=>(const IdQuery&) const = default;
};

// Those with exactly this name, or else those whose name has its appearance.
struct NameQuery {
  using Answer = FoundPlayer;
  static constexpr std::size_t most_namesakes = 8;
  std::string name;

  auto operator<=>(const NameQuery&) const = default;
};

struct FoundPeople {
  std::vector<PlayerRecord> players;       // Without their tokens, unless the query says so.
  std::map<PlayerId, PlayerId> twin_of{};  // With `only_twins`: the oldest of each one's name.
};

// Newest first, or by name and then oldest first.
struct PeopleQuery {
  using Answer = FoundPeople;
  std::optional<std::string> name;             // A part of one, as appearance_of gives it.
  std::optional<std::vector<PlayerId>> among;  // In rising order.
  std::optional<PlayerId> before;              // The last of the page before.
  bool with_banned = false;
  bool only_kept = false;  // Organisers, the banned and the added.
  std::size_t most = 0;
  bool by_name = false;
  bool only_twins = false;             // Who share a name's appearance, and are not banned.
  std::optional<PlayerId> phone_of{};  // Only the others who have used this player's phones.

  auto operator<=>(const PeopleQuery&) const = default;
};

// For each name, up to NameQuery::most_namesakes who have it: organisers first, then the oldest.
struct NamesakesQuery {
  using Answer = FoundPeople;
  std::vector<std::string> names;  // As appearance_of gives them.

  auto operator<=>(const NamesakesQuery&) const = default;
};

// Those whom its cookie lets in, the latest first, each with the token that they showed there.
struct PhoneQuery {
  using Answer = FoundPeople;
  std::string phone;

  auto operator<=>(const PhoneQuery&) const = default;
};

// The player, if they have no game, no rating, and no place in an event that has begun.
struct WithoutGamesQuery {
  using Answer = FoundPeople;
  PlayerId player = 0;

  auto operator<=>(const WithoutGamesQuery&) const = default;
};

struct FoundAudit {
  std::vector<AuditEntry> entries;
};

// Newest first.
struct AuditQuery {
  using Answer = FoundAudit;
  std::optional<std::int64_t> before;
  std::size_t most = 0;

  auto operator<=>(const AuditQuery&) const = default;
};

// What a rescue could not rebuild. Only a rescue writes it.
struct LossesQuery {
  using Answer = protocol::LossesPage;
  std::int64_t after = 0;

  auto operator<=>(const LossesQuery&) const = default;
};

}  // namespace battisi::records
