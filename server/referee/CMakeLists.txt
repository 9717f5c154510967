target_sources(battisi_play PRIVATE
  audience.cpp bulletins.cpp changes.cpp context.cpp decisions.cpp game_requests.cpp live_games.cpp
  match.cpp presence.cpp referee.cpp requests.cpp sessions.cpp store_jobs.cpp timeouts.cpp
  upkeep.cpp views.cpp)
target_sources(battisi_room PRIVATE
  address_shares.cpp broadcasts.cpp game_lists.cpp guru_turns.cpp hints.cpp holds.cpp lobby.cpp
  new_games.cpp offers.cpp pin_guard.cpp player_names.cpp recent_games.cpp reception.cpp reviews.cpp
  searches.cpp storage_health.cpp transcript.cpp transcripts.cpp transitions.cpp)
