find_package(Threads REQUIRED)

battisi_internal_library(battisi_lab
  arena.cpp fit.cpp outside_program.cpp planted_blunders.cpp planted_mistakes.cpp player.cpp
  seal_check.cpp seal_strategy.cpp self_play.cpp starts.cpp wall_search.cpp weights_file.cpp
  won_endings.cpp)
target_link_libraries(battisi_lab PUBLIC battisi_ai battisi_os Threads::Threads PRIVATE Boost::json)
set_source_files_properties(fit.cpp PROPERTIES COMPILE_OPTIONS "-O3;-ffast-math")

add_executable(battisi-lab
  main.cpp match_commands.cpp measure_commands.cpp prove_command.cpp train_command.cpp)
battisi_defaults(battisi-lab)
target_link_libraries(battisi-lab PRIVATE battisi_lab)
