// Players to and from the `players` table. A deleted one has no token, and stays so.
#pragma once

#include "server/records/club_records.hpp"
#include "server/store/sqlite.hpp"

namespace battisi::store {

// Unless it has them already.
void add_player(Database& database, const records::PlayerRecord& player);
void change_player(Database& database, const records::PlayerChange& change);
// It voids all that lets them in.
void shut_out_for_good(Database& database, records::PlayerId player);
void reseat(Database& database, const records::Reseating& reseating);

// The record may have been made before a new name or a merge was committed.
records::GameRecord with_present_players(Database& database, records::GameRecord record);

inline constexpr std::string_view player_columns =
    "id, name, bot, organiser, banned, added, name_locked";
records::PlayerRecord read_player(Rows& row);

bool is_deleted_player(Database& database, records::PlayerId player);
// The present one, and those that organisers replaced. Also of a player who is being deleted.
std::vector<std::string> every_name_of(Database& database, records::PlayerId player);

// Each gives the player without their games.
records::FoundPlayer find_player(Database& database, const records::PlayerQuery& query);
records::FoundPlayer find_player(Database& database, const records::CodeQuery& query);
records::FoundPlayer find_player(Database& database, const records::IdQuery& query);
records::FoundPlayer find_player(Database& database, const records::NameQuery& query);

}  // namespace battisi::store
