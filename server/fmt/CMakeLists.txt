find_path(FMT_INCLUDE fmt/core.h REQUIRED)

battisi_internal_library(battisi_fmt fmt_library.cpp)
target_include_directories(battisi_fmt SYSTEM PUBLIC ${FMT_INCLUDE})
