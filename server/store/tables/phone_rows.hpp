// The `phones` table: who has come in on which browser.
#pragma once

#include "server/records/club_records.hpp"
#include "server/store/sqlite.hpp"

namespace battisi::store {

void note_phone_use(Database& database, const records::PhoneUse& use);
void merge_phones(Database& database, records::PlayerId from, records::PlayerId into);

}  // namespace battisi::store
