// The audit list, as organisers read it and as the operator's log has it; and what a rescue lost.
#pragma once

#include "server/club/asker.hpp"

namespace battisi::club {

struct AuditLog {
  static Answer<admin::Log> serve(const Asker& asker, const admin::Log& log);
  static Answer<admin::Losses> serve(const Asker& asker, const admin::Losses& losses);
};

referee::Note note_of(const records::AuditEntry& entry);

}  // namespace battisi::club
