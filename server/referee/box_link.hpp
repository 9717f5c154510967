// How the club reaches the machine that it runs on, if that is a box.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "battisi/protocol/box.hpp"

namespace battisi::referee {

struct BoxLink {
  // It may take seconds, so it is called on another thread.
  std::function<Expected<protocol::BoxState, protocol::Error>(std::string_view action,
                                                              std::int64_t number)>
      ask_root;
  // The card, the date, backups and damage.
  std::function<void(protocol::BoxState&)> add_own_facts;
  // The one that sets the box up, until that is done.
  std::function<std::optional<std::string>()> secret;
};

}  // namespace battisi::referee
