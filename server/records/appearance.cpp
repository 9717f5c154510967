#include "server/records/appearance.hpp"

#include <utf8proc.h>

#include <cstdlib>
#include <memory>

#include "battisi/engine/random.hpp"
#include "battisi/engine/text.hpp"

namespace battisi::records {
namespace {

std::string_view without_typed_id(std::string_view name) {
  const auto last = name.find_last_not_of("0123456789");
  const std::string_view head = name.substr(0, last + 1);
  return head.size() < name.size() && head.ends_with("#p") ? head.substr(0, last - 1) : name;
}

// A dot, an accent, or the nukta of Devanagari or Bengali.
bool is_small_mark(char32_t letter) {
  return letter == '.' || (letter >= 0x300 && letter <= 0x36F) || letter == 0x93C ||
         letter == 0x9BC;
}

char32_t latin_twin_of(char32_t letter) {
  constexpr std::u32string_view imitations = U"авеѕіјкмнорстухԁαβεζηικμνορτυχ01iı|";
  constexpr std::u32string_view latin_twin = U"abesljkmhopctyxdabezhlkmnoptyxollll";
  static_assert(imitations.size() == latin_twin.size());
  const auto index = imitations.find(letter);
  return index == std::u32string_view::npos ? letter : latin_twin[index];
}

}  // namespace

std::string appearance_of(std::string_view name) {
  constexpr auto options = static_cast<utf8proc_option_t>(UTF8PROC_COMPAT | UTF8PROC_DECOMPOSE |
                                                          UTF8PROC_CASEFOLD | UTF8PROC_IGNORE);
  constexpr char32_t blank_braille = 0x2800;
  utf8proc_uint8_t* mapped = nullptr;
  const auto size = utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(name.data()),
                                 std::ssize(name), &mapped, options);
  const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> owner{mapped, std::free};
  if (size < 0) return {};
  std::string seen;
  for (std::string_view rest{reinterpret_cast<char*>(mapped), static_cast<std::size_t>(size)};
       !rest.empty();) {
    const std::string_view before = rest;
    const char32_t letter = take_code_point(rest).value_or(' ');
    const bool is_space =
        utf8proc_category(static_cast<utf8proc_int32_t>(letter)) == UTF8PROC_CATEGORY_ZS;
    if (!is_space && letter != blank_braille) seen += before.substr(0, before.size() - rest.size());
  }
  return seen;
}

protocol::Looks looks_of(std::string_view name) {
  const std::string seen = appearance_of(name);
  std::u32string outline;
  for (std::string_view rest = without_typed_id(seen); !rest.empty();) {
    const char32_t letter = latin_twin_of(take_code_point(rest).value_or(' '));
    if (letter == 'n' && outline.ends_with('r')) {
      outline.back() = 'm';
    } else if (!is_small_mark(letter)) {
      outline += letter;
    }
  }
  std::uint64_t bits = 0;
  for (const char32_t letter : outline) bits = scramble(bits + letter);
  return static_cast<protocol::Looks>(bits & protocol::max_looks);
}

}  // namespace battisi::records
