// The `audit` table: what organisers have done.
#pragma once

#include "server/records/club_records.hpp"
#include "server/store/tables/row_walk.hpp"

namespace battisi::store {

// The oldest entry makes room, once there are records::max_audit_entries.
void append_to_audit(Database& database, const records::AuditEntry& entry);

records::FoundAudit read_audit(Database& database, const records::AuditQuery& query);

// Puts records::deleted_name for every name of the player, and of those merged into them.
void blank_in_audit(Database& database, records::PlayerId player);
// The same, with the names to look for in announcements.
void blank_in_audit(Database& database, records::PlayerId player,
                    const std::vector<std::string>& names);

// Throws if one is garbled. It also reads an older version.
void read_audit_rows(Database& database, RowIds::Range range);

}  // namespace battisi::store
