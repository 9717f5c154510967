battisi_internal_library(battisi_bots
  bot.cpp child_process.cpp contest_floor.cpp engine.cpp engine_lines.cpp engine_log.cpp
  engine_player.cpp engine_process.cpp game_seeker.cpp keeper.cpp steward.cpp)
target_link_libraries(battisi_bots PUBLIC battisi_terminal)
