// A search of games by their players' names.
#pragma once

#include <bitset>
#include <compare>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace battisi::records {

// A game fits if each word is a part of either seat's name, or of what its level is called.
class NameSearch {
 public:
  static constexpr std::size_t most_words = 8;  // Any more are one with the last.
  using Words = std::bitset<most_words>;

  // Spaces and commas part the words.
  explicit NameSearch(std::string_view text);
  void call_level(const std::string& level, std::string_view name);

  Words words_in_name(std::string_view name) const;
  Words words_in_level(std::string_view level) const;
  bool needs_levels() const { return !levels_.empty(); }
  bool is_met_by(Words found) const { return found.count() == words_.size(); }

  auto operator<=>(const NameSearch&) const = default;

 private:
  std::vector<std::string> words_;                            // As appearance_of gives them.
  std::map<std::string, unsigned long, std::less<>> levels_;  // Those that have any of them.
};

}  // namespace battisi::records
