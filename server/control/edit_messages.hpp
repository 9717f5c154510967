// Edits of the archive as lines on the local socket. Both ends are one version of Battisi, which
// each request checks, so these are no promise to other programs.
#pragma once

#include <string>

#include "server/store/edit/edits.hpp"

namespace battisi::control {

std::string edit_request(const store::Edit& edit);

// The daemon's side: makes the edit, and gives the reply, which holds any failure.
struct AnsweredEdit {
  std::string reply;
  std::optional<records::Deleted> deleted;
};
AnsweredEdit answer_edit(store::Database& database, std::string_view request);

// Throws StoreError with the daemon's words if the edit failed.
store::EditResult edit_result(std::string_view reply);

}  // namespace battisi::control
