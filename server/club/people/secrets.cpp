#include "server/club/people/secrets.hpp"

#include "battisi/engine/text.hpp"
#include "server/records/appearance.hpp"

namespace battisi::club {

using namespace records;

std::string new_secret(const referee::World& world, std::size_t length) {
  std::string secret;
  while (secret.size() < length) secret += legible_letters[world.random() % legible_letters.size()];
  return secret;
}

std::string typed_secret(std::string_view typed) {
  constexpr char32_t first_dash = U'\u2010';  // Phones make these of hyphens.
  constexpr char32_t last_dash = U'\u2015';
  const std::string seen = appearance_of(typed);
  std::string secret;
  for (std::string_view rest = seen; !rest.empty();) {
    const char32_t letter = take_code_point(rest).value_or('?');
    if (letter == '-' || (letter >= first_dash && letter <= last_dash)) continue;
    secret += letter < 0x80 ? static_cast<char>(std::toupper(static_cast<int>(letter))) : '?';
  }
  return secret;
}

}  // namespace battisi::club
