battisi_internal_library(battisi_ai
  classic_score.cpp classic_search.cpp greedy.cpp guru.cpp move_stack.cpp)
target_link_libraries(battisi_ai PUBLIC battisi::engine)
