// How names are compared.
#pragma once

#include <string>
#include <string_view>

#include "battisi/protocol/common.hpp"

namespace battisi::records {

// What a reader sees of a name: in one case and one form, without what is invisible, and without
// spaces.
std::string appearance_of(std::string_view name);

// The same for names that could pass for each other. Beyond what appearance_of does, it overlooks
// accents, dots, a typed "#p7", and letters and digits that imitate Latin letters. It only decides
// who is shown with an id, so it is never stored, and a rare collision does no harm.
protocol::Looks looks_of(std::string_view name);

}  // namespace battisi::records
