# Static, since its shared library's name differs between releases.
find_path(LEMON_INCLUDE lemon/matching.h REQUIRED)
find_library(LEMON_LIBRARY liblemon.a REQUIRED)

# LEMON's headers do not compile as C++20.
add_library(battisi_matching STATIC matching.cpp)
set_target_properties(battisi_matching PROPERTIES CXX_STANDARD 17)
target_include_directories(battisi_matching PRIVATE ${PROJECT_SOURCE_DIR})
target_include_directories(battisi_matching SYSTEM PRIVATE ${LEMON_INCLUDE})
target_link_libraries(battisi_matching PRIVATE ${LEMON_LIBRARY})
battisi_optimise_less(-O1 battisi_matching)

target_sources(battisi_services PRIVATE
  boards.cpp glicko.cpp knockout.cpp progress.cpp rating_table.cpp round_robin.cpp standings.cpp
  swiss.cpp)
target_link_libraries(battisi_services PRIVATE battisi_matching)
