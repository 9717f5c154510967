#include "battisi/protocol/messages.hpp"

namespace battisi::protocol {
namespace {

template <class T>
std::optional<T> if_changed(T base, T wanted) {
  return base == wanted ? std::nullopt : std::optional{wanted};
}

std::size_t escaped_size(std::string_view text) {
  std::size_t size = 0;
  for (const char byte : text) {
    size += static_cast<unsigned char>(byte) < 0x20 ? 6 : (byte == '"' || byte == '\\' ? 2 : 1);
  }
  return size;
}

}  // namespace

RuleChoices RuleChoices::between(const Rules& base, const Rules& wanted) {
  return {if_changed(base.forced_capture, wanted.forced_capture),
          if_changed(base.forced_chain, wanted.forced_chain),
          if_changed(base.first, wanted.first),
          if_changed(base.capture_target, wanted.capture_target),
          if_changed(base.draw_turns, wanted.draw_turns),
          if_changed(base.stall, wanted.stall)};
}

Rules RuleChoices::applied_to(const Rules& base) const {
  return {forced_capture.value_or(base.forced_capture),
          forced_chain.value_or(base.forced_chain),
          first.value_or(base.first),
          capture_target.value_or(base.capture_target),
          draw_turns.value_or(base.draw_turns),
          stall.value_or(base.stall)};
}

std::size_t Listing::size_bound() const {
  constexpr std::size_t without_seats = 350;
  constexpr std::size_t seat_without_text = 97;
  constexpr std::size_t patience = 15;
  constexpr std::size_t limits = 56;
  constexpr std::size_t ruling = 44;
  constexpr std::size_t position = 64;
  constexpr std::size_t mark_of_seat = 20;
  constexpr std::size_t event_without_name = 80;
  constexpr std::size_t rating = 60;
  std::size_t size = without_seats + (patient ? patience : 0) + (start ? position : 0);
  if (kind.strict || kind.no_show || kind.turn_limit) size += limits;
  if (kind.ruling || kind.own_ruling) size += ruling;
  size += (kind.rated ? patience : 0) + (listed ? patience : 0);
  if (kind.event) size += event_without_name + escaped_size(kind.event->name);
  for (const Side side : both_sides) {
    if (const auto& seat = players[side]) {
      size += seat_without_text + escaped_size(seat->name) + escaped_size(seat->id.value_or("")) +
              escaped_size(seat->guru.value_or(""));
      size += (seat->bot ? mark_of_seat : 0) + (seat->nodes ? mark_of_seat : 0) +
              (seat->rating ? rating : 0);
    }
  }
  return size;
}

}  // namespace battisi::protocol
