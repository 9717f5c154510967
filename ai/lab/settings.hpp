// Settings written as name=value, as the lab's commands and players take them.
#pragma once

#include <map>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "battisi/engine/text.hpp"

namespace battisi::lab {

// Whatever is wrong with them is thrown as std::invalid_argument.
class Settings {
 public:
  explicit Settings(const std::vector<std::string_view>& words) {
    for (const std::string_view word : words) {
      const std::size_t equals = word.find('=');
      if (equals == std::string_view::npos) {
        throw std::invalid_argument{"expected name=value, not " + excerpt(word)};
      }
      unread_[std::string{word.substr(0, equals)}] = word.substr(equals + 1);
    }
  }

  std::optional<std::string> text(const std::string& name) {
    auto found = unread_.extract(name);
    return found ? std::optional{std::move(found.mapped())} : std::nullopt;
  }

  std::string required(const std::string& name) {
    if (auto given = text(name)) return *std::move(given);
    throw std::invalid_argument{name + "= is required"};
  }

  std::optional<int> number(const std::string& name, int least, int most) {
    const auto given = text(name);
    if (!given) return std::nullopt;
    if (const auto value = parse_integer(*given, least, most)) return static_cast<int>(*value);
    throw std::invalid_argument{name + ": expected a number from " + std::to_string(least) +
                                " to " + std::to_string(most) + ", not " + excerpt(*given)};
  }

  // Call after reading them all, so that a misspelt name is not ignored.
  void finish() const {
    if (unread_.empty()) return;
    throw std::invalid_argument{"there is no setting " + excerpt(unread_.begin()->first)};
  }

 private:
  std::map<std::string, std::string> unread_;
};

}  // namespace battisi::lab
