// A copy of the database at one moment, made without holding up a daemon.
#pragma once

#include "server/store/repair/check.hpp"
#include "server/store/repair/draft.hpp"

namespace battisi::store {

// Fills the draft, and checks it. Gives the number of games. Throws StoreError, whose cause is
// `damage` if the copy is not sound.
std::int64_t copy_and_check(Database& database, Draft& draft, const OnProgress& on_progress);

// About how large that copy is.
std::uintmax_t bytes_in_use(Database& database);

}  // namespace battisi::store
