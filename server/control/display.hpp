// A daemon's report, for people at a terminal.
#pragma once

#include <string>

#include "server/control/report.hpp"

namespace battisi::control {

// The name, and what others need to come in. The QR code needs a terminal's colours.
std::string invitation_text(const Report& report, bool with_qr_code);

// mDNS, storage and the counts.
std::string activity_text(const Report& report);

}  // namespace battisi::control
