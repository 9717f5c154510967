// Cards, and phones that several players share. A server has them if ServerInfo::features has
// "cards".
//
// A player's own token carries their role. A plain one, such as a card gives, never does.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "battisi/protocol/admin_messages.hpp"

namespace battisi::protocol {

inline constexpr std::size_t card_length = 12;

struct OwnCard {
  static constexpr std::string_view type = "card";
  static constexpr auto about = "A code for hello that works until it is replaced.";
  static constexpr bool pushed = false;

  std::string card;  // A secret.

  static void fields(auto& io, auto& self) { io.always("card", self.card, wire::Note{"card"}); }
};

struct PlayerCard {
  Player player;
  std::string card;  // A secret.

  static void fields(auto& io, auto& self) {
    io.fields_of(self.player);
    io.always("card", self.card, wire::Note{"card"});
  }
};

struct CardsPage {
  static constexpr std::string_view type = "cards";
  static constexpr auto about = "The cards that were asked for, in that order.";
  static constexpr bool pushed = false;
  static constexpr std::size_t most_cards = 12;  // So that the longest page fits a line.

  std::vector<PlayerCard> cards;

  static void fields(auto& io, auto& self) { io.always("cards", self.cards); }
};

struct PhonePlayers {
  static constexpr std::string_view type = "phone";
  static constexpr auto about = "Whom this browser's cookie lets in, the latest first.";
  static constexpr bool pushed = false;
  static constexpr std::size_t most_players = 8;

  std::vector<Player> players;

  static void fields(auto& io, auto& self) { io.always("players", self.players); }
};

namespace request {

struct Card {
  static constexpr std::string_view type = "card";
  static constexpr auto about = "Asks for the caller's card, or for a new one.";
  using Reply = OwnCard;

  std::optional<bool> is_new;

  constexpr bool repeatable() const { return !is_new.value_or(false); }
  static void fields(auto& io, auto& self) { io.if_set("new", self.is_new); }
};

// It needs no welcome.
struct Phone {
  static constexpr std::string_view type = "phone";
  static constexpr auto about = "Asks whom this browser remembers. It may come before hello.";
  using Reply = PhonePlayers;
  static constexpr bool repeatable = true;

  std::optional<std::string> forget;  // The id of a player to take off it first.

  static void fields(auto& io, auto& self) { io.if_set("forget", self.forget); }
};

struct StepDown {
  static constexpr std::string_view type = "step_down";
  static constexpr auto about = "Makes the caller's token plain: the role needs the key again.";
  using Reply = Done;
  static constexpr bool repeatable = true;
};

struct CheckPin {
  static constexpr std::string_view type = "check_pin";
  static constexpr auto about = "Tries a PIN as a newcomer's hello would.";
  using Reply = Done;
  static constexpr bool repeatable = false;

  std::optional<std::string> pin;

  static void fields(auto& io, auto& self) { io.pin(self.pin); }
};

}  // namespace request

namespace admin {

struct Cards {
  static constexpr std::string_view type = "admin_cards";
  static constexpr auto about = "Asks for players' cards, or for new ones.";
  using Reply = CardsPage;
  static constexpr bool repeatable = false;
  static constexpr bool for_operator_alone = false;

  std::vector<std::string> players;
  std::optional<bool> is_new;  // It shuts out the phones that came by the old ones.

  static void fields(auto& io, auto& self) {
    io.always("players", self.players, wire::Note{"player_choice", 1, CardsPage::most_cards});
    io.if_set("new", self.is_new);
  }
};

}  // namespace admin
}  // namespace battisi::protocol
