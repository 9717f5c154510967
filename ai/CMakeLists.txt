battisi_internal_library(battisi_ai
  bench.cpp elo.cpp guru.cpp key_turns.cpp move_stack.cpp openings.cpp openings_file.cpp
  review.cpp tally.cpp
  classic/greedy.cpp classic/score.cpp classic/search.cpp
  endgame/builder.cpp endgame/index.cpp endgame/table_file.cpp endgame/tables.cpp
  master/clean_capture.cpp master/decided_ending.cpp master/deepening.cpp master/master.cpp
  master/network.cpp master/tree_search.cpp master/weights.cpp)
target_link_libraries(battisi_ai PUBLIC battisi::engine)
target_compile_options(battisi_ai PRIVATE ${BATTISI_SEARCH_FLAGS})
# In a large unit the compiler inlines less of the search.
set_source_files_properties(master/tree_search.cpp openings_file.cpp PROPERTIES
  SKIP_UNITY_BUILD_INCLUSION ON)
# The network's loops are vectorised and kept in registers only at this level.
set_source_files_properties(master/network.cpp PROPERTIES COMPILE_OPTIONS -O3)

if(BATTISI_TESTS)
  add_subdirectory(lab)
endif()
