// fmt's compiled part. Each Debian release has another version of the shared library, and as
// headers alone it would cost every unit seconds. So it is compiled here once, and others need
// fmt/core.h.
#define FMT_HEADER_ONLY
#include <fmt/format.h>

namespace {

[[gnu::used]] std::string (*const kept_vformat)(fmt::string_view, fmt::format_args) = &fmt::vformat;
[[gnu::used]] const auto kept_assert_fail = &fmt::detail::assert_fail;

}  // namespace
