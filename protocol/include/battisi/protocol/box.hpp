// The machine itself, for organisers. A server has these if ServerInfo::features has "box".
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "battisi/protocol/messages.hpp"

namespace battisi::protocol {

struct Stick {
  std::int64_t id = 0;
  std::string label;  // It may be empty.
  std::int64_t bytes = 0;
  std::int64_t free_bytes = 0;
  std::optional<bool> chosen{};  // Backups go to it.
  // The date of the backup that `restore` would take, such as "2026-03-09".
  std::optional<std::string> club{};

  static void fields(auto& io, auto& self) {
    io.always("id", self.id, wire::from_zero);
    io.always("label", self.label);
    io.always("bytes", self.bytes, wire::from_zero);
    io.always("free_bytes", self.free_bytes, wire::from_zero);
    io.if_set("chosen", self.chosen);
    io.if_set("club", self.club);
  }
};

struct Wifi {
  std::string name;
  std::string password;
  // A QR code that joins it. A row is hexadecimal, with the first module in the highest bit, and
  // has as many modules as there are rows.
  std::vector<std::string> qr;
  std::optional<int> phones{};       // On it, if it is the box's own.
  std::optional<int> most_phones{};  // That its radio is sure to take, where that is known.

  static void fields(auto& io, auto& self) {
    io.always("name", self.name);
    io.always("password", self.password);
    io.always("qr", self.qr);
    io.if_set("phones", self.phones, wire::from_zero);
    io.if_set("most_phones", self.most_phones, wire::from_one);
  }
};

struct BoxState {
  static constexpr std::string_view type = "box";
  static constexpr auto about = "The box's card, date, backups, USB sticks and Wi-Fi.";
  static constexpr bool pushed = false;
  // So that it fits a line.
  static constexpr std::size_t most_sticks = 4;
  static constexpr std::size_t longest_label = 48;
  static constexpr std::size_t longest_reason = 200;

  std::int64_t bytes = 0;  // Of the card.
  std::int64_t free_bytes = 0;
  Millis now{};
  bool knows_date = false;
  std::optional<Millis> backup_age;
  bool has_stick = false;  // One is chosen, though it may not be plugged in.
  std::vector<Stick> sticks;
  std::optional<Wifi> wifi;
  // These three are sentences in English.
  std::optional<std::string> backup_error{};
  std::optional<std::string> damage{};
  std::optional<std::string> restore_error{};

  static void fields(auto& io, auto& self) {
    io.always("bytes", self.bytes, wire::from_zero);
    io.always("free_bytes", self.free_bytes, wire::from_zero);
    io.always("now", self.now, wire::unix_time);
    io.always("knows_date", self.knows_date);
    io.always("backup_age_ms", self.backup_age);
    io.always("has_stick", self.has_stick);
    io.always("sticks", self.sticks);
    io.always("wifi", self.wifi);
    io.if_set("backup_error", self.backup_error);
    io.if_set("damage", self.damage);
    io.if_set("restore_error", self.restore_error);
  }
};

enum class BoxAction : std::uint8_t { switch_off, set_date, use_stick, leave_stick, restore };
constexpr auto names_of(BoxAction) {
  return words("switch_off", "set_date", "use_stick", "leave_stick", "restore");
}

namespace admin {

struct Box {
  static constexpr std::string_view type = "admin_box";
  static constexpr auto about = "How the box stands.";
  using Reply = BoxState;
  static constexpr bool repeatable = true;
  static constexpr bool for_operator_alone = false;
};

struct ChangeBox {
  static constexpr std::string_view type = "admin_box_change";
  static constexpr auto about =
      "Acts on the box. set_date needs now, and use_stick and restore need stick.";
  using Reply = BoxState;
  static constexpr bool repeatable = false;
  static constexpr bool for_operator_alone = false;

  BoxAction action = BoxAction::switch_off;
  std::optional<std::int64_t> stick{};
  std::optional<Millis> now{};

  static void fields(auto& io, auto& self) {
    io.always("action", self.action);
    io.if_set("stick", self.stick, wire::Range{0, 0xFFFF'FFFF});
    io.if_set("now", self.now, wire::unix_time);
  }
};

}  // namespace admin

}  // namespace battisi::protocol
