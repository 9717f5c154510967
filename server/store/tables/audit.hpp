// The `audit` table: what organisers have done.
#pragma once

#include "server/records/club_records.hpp"
#include "server/store/sqlite.hpp"

namespace battisi::store {

// The oldest entry makes room, once there are records::max_audit_entries.
void append_to_audit(Database& database, const records::AuditEntry& entry);

records::FoundAudit read_audit(Database& database, const records::AuditQuery& query);

// Puts records::deleted_name for every name of the player, and of those merged into them.
void blank_in_audit(Database& database, records::PlayerId player);

// As much as can be read. `damaged` may be of a version without the table.
void salvage_audit(Database& damaged, Database& fresh);

}  // namespace battisi::store
