// A page of the protocol's `list`, in a time that does not grow with the archive.
#pragma once

#include "server/records/storage.hpp"
#include "server/store/sqlite.hpp"

namespace battisi::store {

// A search by name looks through no more for one page, since other reads wait meanwhile.
inline constexpr std::int64_t most_entries_searched = 50000;

// It goes round what is damaged, and sets `damage_met` to the first such thing.
records::FoundList list_games(Database& database, records::ListQuery query,
                              std::optional<std::string>& damage_met);

}  // namespace battisi::store
