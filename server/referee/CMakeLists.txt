# What every move passes through.
battisi_internal_library(battisi_referee
  audience.cpp bulletins.cpp changes.cpp game_requests.cpp live_games.cpp match.cpp presence.cpp
  referee.cpp requests.cpp rulings.cpp sessions.cpp store_jobs.cpp timeouts.cpp upkeep.cpp views.cpp)
# The rest. As one unit, the two would take more memory to compile than a small Pi has.
battisi_internal_library(battisi_lobby
  address_shares.cpp broadcasts.cpp game_lists.cpp guru_turns.cpp hints.cpp holds.cpp lobby.cpp
  new_games.cpp offers.cpp pin_guard.cpp player_names.cpp recent_games.cpp reception.cpp reviews.cpp
  searches.cpp storage_health.cpp transcript.cpp transcripts.cpp transitions.cpp)
battisi_optimise_less(-Og battisi_lobby)
target_link_libraries(battisi_referee PUBLIC battisi_records battisi_lobby)
target_link_libraries(battisi_lobby PUBLIC battisi_records battisi_referee)
