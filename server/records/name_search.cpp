#include "server/records/name_search.hpp"

#include <algorithm>

#include "server/records/appearance.hpp"

namespace battisi::records {

NameSearch::NameSearch(std::string_view text) {
  while (!text.empty()) {
    const bool is_last = words_.size() + 1 == most_words;
    const std::size_t end = is_last ? text.size() : std::min(text.find_first_of(" ,"), text.size());
    if (std::string word = appearance_of(text.substr(0, end)); !word.empty())
      words_.push_back(std::move(word));
    text.remove_prefix(std::min(end + 1, text.size()));
  }
}

void NameSearch::call_level(const std::string& level, std::string_view name) {
  if (const Words found = words_in_name(name); found.any()) levels_[level] |= found.to_ulong();
}

NameSearch::Words NameSearch::words_in_name(std::string_view name) const {
  const std::string seen = appearance_of(name);
  Words found;
  for (std::size_t index = 0; index < words_.size(); ++index)
    found[index] = seen.find(words_[index]) != std::string::npos;
  return found;
}

NameSearch::Words NameSearch::words_in_level(std::string_view level) const {
  const auto known = levels_.find(level);
  return known == levels_.end() ? Words{} : Words{known->second};
}

}  // namespace battisi::records
