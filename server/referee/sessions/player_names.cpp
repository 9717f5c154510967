#include "server/referee/sessions/player_names.hpp"

#include <algorithm>
#include <cctype>

#include "battisi/engine/text.hpp"
#include "battisi/protocol/player_name.hpp"
#include "server/records/appearance.hpp"

namespace battisi::referee {
namespace {

using records::appearance_of;

constexpr auto guru_in_each_language = words("guru", "गुरु", "गुरू", "গুরু");

// "Guru", "Guru (Easy)" and "guru-hard", but not "Gurumurthy" or "Guru Prasad".
bool passes_for_guru(std::string_view seen, const std::vector<std::string>& levels) {
  return std::ranges::any_of(guru_in_each_language, [&](std::string_view guru) {
    if (!seen.starts_with(guru)) return false;
    std::string rest{seen.substr(guru.size())};
    if (rest.starts_with('(') || rest.starts_with('[')) return true;
    std::erase_if(
        rest, [](char letter) { return std::ispunct(static_cast<unsigned char>(letter)) != 0; });
    return rest.empty() || std::ranges::find(levels, rest) != levels.end();
  });
}

Error too_long_or_blank(std::string message) {
  return refusal(cause::name_length, std::move(message), {.limit = protocol::max_name_code_points});
}

}  // namespace

Expected<std::string, Error> well_formed_name(std::string_view name) {
  auto checked = protocol::checked_name(name);
  if (checked) return *std::move(checked);
  const std::string& why = checked.error().message;
  if (printable(trimmed(name)) != trimmed(name)) return refusal(cause::name_characters, why);
  if (appearance_of(name) == "guru") return refusal(cause::name_reserved, why);
  return too_long_or_blank(why);
}

std::optional<Error> check_new_name(std::string_view name, const Settings& settings) {
  const std::string seen = appearance_of(name);
  if (seen.empty()) return too_long_or_blank("name must have a character that can be seen");
  if (passes_for_guru(seen, settings.server.levels))
    return refusal(cause::name_reserved,
                   "name cannot pass for the Guru: that is the computer opponent");
  if (seen == deleted_name || seen == "(freeseat)")
    return refusal(cause::name_reserved, "name cannot be one that stands for nobody");
  return std::nullopt;
}

Error name_taken(std::string_view name) {
  return refusal(cause::name_taken, "a player is called " + excerpt(name) + " already");
}

}  // namespace battisi::referee
