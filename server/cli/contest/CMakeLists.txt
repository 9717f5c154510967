target_sources(battisi PRIVATE
  contest.cpp contest_folder.cpp contest_plan.cpp contest_progress.cpp entrants.cpp
  entrants_elo.cpp private_server.cpp)
