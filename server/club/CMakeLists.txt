add_subdirectory(scoring)
target_sources(battisi_room PRIVATE
  challenges.cpp club.cpp director.cpp directory.cpp entries.cpp entry_actions.cpp errands.cpp
  event_errands.cpp event_terms.cpp event_views.cpp game_actions.cpp house.cpp live_events.cpp
  organisers.cpp player_actions.cpp player_lookup.cpp ratings.cpp recovery.cpp round_actions.cpp
  secrets.cpp verdicts.cpp)
