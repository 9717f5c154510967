// The part of a list that one reply holds.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

namespace battisi::club {

struct PageRange {
  PageRange(std::optional<std::uint32_t> from, std::size_t most, std::size_t size)
      : first(std::min<std::size_t>(from.value_or(0), size)), end(std::min(first + most, size)) {
    if (end < size) next = static_cast<std::uint32_t>(end);
  }

  template <class T>
  std::vector<T> of(const std::vector<T>& items) const {
    return {items.begin() + static_cast<std::ptrdiff_t>(first),
            items.begin() + static_cast<std::ptrdiff_t>(end)};
  }

  std::size_t first;
  std::size_t end;
  std::optional<std::uint32_t> next;
};

}  // namespace battisi::club
