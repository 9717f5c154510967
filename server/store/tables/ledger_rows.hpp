// The `ledger` table: one row for each rated game.
#pragma once

#include "server/records/ledger_records.hpp"
#include "server/store/sqlite.hpp"

namespace battisi::store {

void put_in_ledger(Database& database, const records::RatedResult& result);

// These also read a database from before ratings.
records::FoundLedger read_ledger(Database& database, const records::LedgerQuery& query);
int present_season(Database& database);

}  // namespace battisi::store
