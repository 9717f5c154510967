// A hash by which an import knows a game that the archive already has.
#pragma once

#include "server/records/records.hpp"

namespace battisi::store {

// Of the rules, start, actions, levels and result. Names are left out, since one may be deleted
// later, and so are times, which go with a record's comments. It is stored, so it never changes.
std::int64_t fingerprint(const records::GameRecord& record);

}  // namespace battisi::store
