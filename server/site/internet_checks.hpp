// What phones ask to learn whether a network has the Internet. Told that it has, they keep a box's
// hotspot, and open no sign-in window: the board would forget its player there.
#pragma once

#include <optional>
#include <string_view>

namespace battisi::site {

// The body that such a check wants, which is empty for "204 No Content".
std::optional<std::string_view> answer_to_internet_check(std::string_view host,
                                                         std::string_view path);

}  // namespace battisi::site
