// Lists of players.
#pragma once

#include "server/records/club_records.hpp"
#include "server/store/sqlite.hpp"

namespace battisi::store {

records::FoundPeople find_people(Database& database, const records::PeopleQuery& query);
records::FoundPeople find_people(Database& database, const records::NamesakesQuery& query);
records::FoundPeople find_people(Database& database, const records::PhoneQuery& query);
records::FoundPeople find_people(Database& database, const records::WithoutGamesQuery& query);

}  // namespace battisi::store
