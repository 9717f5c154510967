// battisi.txt, the one file on a box's card that its owner edits.
#pragma once

#include <iosfwd>
#include <optional>
#include <string>
#include <vector>

#include "battisi/engine/expected.hpp"
#include "server/box/wifi.hpp"

namespace battisi::box {

inline constexpr std::size_t max_settings_bytes = 16384;

struct CardSettings {
  std::string name;
  std::string secret;
  std::string country;             // Two capitals. It may be empty without Wi-Fi.
  std::optional<WifiChoice> wifi;  // None for a cable alone.
};

// Every mistake is one sentence, which quotes no secret or password. `countries` is in the form of
// tzdata's iso3166.tab.
Expected<CardSettings, std::vector<std::string>> read_card_settings(std::istream& file,
                                                                    std::istream& countries);

}  // namespace battisi::box
