#include "server/records/guru_entry.hpp"

#include <fmt/core.h>

#include "battisi/engine/text.hpp"
#include "battisi/protocol/requests.hpp"

namespace battisi::records {

bool names_the_guru(std::string_view text) {
  return lower_case(trimmed(text)).starts_with(guru_prefix);
}

Expected<EntrantRecord> parse_guru_entry(std::string_view text) {
  constexpr std::string_view nodes_key = ",nodes=";
  const std::string lower = lower_case(trimmed(text));
  EntrantRecord entrant{lower.substr(0, lower.find(','))};
  entrant.name = guru_entrant_name(level_of(entrant.id).value());
  const std::string_view option = std::string_view{lower}.substr(entrant.id.size());
  if (option.empty()) return entrant;
  const auto nodes = option.starts_with(nodes_key) ? parse_integer(option.substr(nodes_key.size()),
                                                                   1, protocol::max_guru_nodes)
                                                   : std::nullopt;
  if (!nodes) {
    return Problem{fmt::format("expected guru:LEVEL,nodes=N with N from 1 to {}, not {}",
                               protocol::max_guru_nodes, excerpt(text))};
  }
  entrant.nodes = static_cast<std::uint32_t>(*nodes);
  return entrant;
}

}  // namespace battisi::records
