// Users' text in a page.
#pragma once

#include <string>

#include "battisi/engine/text.hpp"

namespace battisi::report {

// With character references, so that no name can be markup. It is not for attributes.
inline std::string html_text(std::string_view text) {
  std::string safe;
  for (const char letter : printable(text)) {
    if (letter == '<' || letter == '>' || letter == '&') {
      safe += "&#" + std::to_string(int{letter}) + ';';
    } else {
      safe += letter;
    }
  }
  return safe;
}

}  // namespace battisi::report
