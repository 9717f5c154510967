battisi_internal_library(battisi_loop downloads.cpp game_loop.cpp metrics.cpp)
target_link_libraries(battisi_loop PUBLIC battisi_club battisi_net)
