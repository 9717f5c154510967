battisi_internal_library(battisi_club
  challenges.cpp club.cpp director.cpp directory.cpp entries.cpp entry_actions.cpp errands.cpp
  event_errands.cpp event_terms.cpp event_views.cpp game_actions.cpp house.cpp live_events.cpp
  organisers.cpp player_actions.cpp player_lookup.cpp ratings.cpp recovery.cpp round_actions.cpp
  secrets.cpp verdicts.cpp)
target_link_libraries(battisi_club PUBLIC battisi_referee battisi_scoring)
