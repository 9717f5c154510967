// Lists of players.
#pragma once

#include <vector>

#include "server/records/club_records.hpp"
#include "server/store/sqlite.hpp"

namespace battisi::store {

records::FoundPeople find_people(Database& database, const records::PeopleQuery& query);
records::FoundPeople find_people(Database& database, const records::NamesakesQuery& query);
records::FoundPeople find_people(Database& database, const records::PhoneQuery& query);
records::FoundPeople find_people(Database& database, const records::WithoutGamesQuery& query);

// Those among them who are neither banned nor gone, with their names and whether they are programs.
// It also reads a database that the daemon has yet to upgrade.
std::vector<records::PlayerRecord> ladder_players(Database& database,
                                                  const std::vector<records::PlayerId>& among);

}  // namespace battisi::store
