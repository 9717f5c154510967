# Static, since its shared library's name differs between releases.
find_path(LEMON_INCLUDE lemon/matching.h REQUIRED)
find_library(LEMON_LIBRARY liblemon.a REQUIRED)

battisi_internal_library(battisi_scoring
  boards.cpp glicko.cpp knockout.cpp look_ahead.cpp matching.cpp progress.cpp rating_table.cpp
  round_robin.cpp side_plan.cpp standings.cpp swiss.cpp)
target_link_libraries(battisi_scoring PUBLIC battisi_records PRIVATE ${LEMON_LIBRARY})
target_include_directories(battisi_scoring SYSTEM PRIVATE ${LEMON_INCLUDE})
# LEMON's headers do not compile as C++20.
set_source_files_properties(matching.cpp PROPERTIES
  COMPILE_OPTIONS -std=c++17 SKIP_UNITY_BUILD_INCLUSION ON)
