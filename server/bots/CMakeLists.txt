battisi_internal_library(battisi_bots
  bot.cpp confinement.cpp contest_organiser.cpp contest_runner.cpp engine.cpp engine_lines.cpp
  engine_log.cpp engine_player.cpp engine_process.cpp engine_trial.cpp game_seeker.cpp sandbox.cpp
  supervised_process.cpp supervisor.cpp)
target_link_libraries(battisi_bots PUBLIC battisi_terminal)
