target_sources(battisi_clients PRIVATE
  bot.cpp child_process.cpp contest_floor.cpp engine.cpp engine_lines.cpp engine_log.cpp
  engine_player.cpp engine_process.cpp game_seeker.cpp keeper.cpp steward.cpp)
