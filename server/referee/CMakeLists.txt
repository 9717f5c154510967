battisi_internal_library(battisi_referee
  context.cpp referee.cpp requests.cpp store_jobs.cpp
  games/changes.cpp games/game_lists.cpp games/game_requests.cpp games/holds.cpp
  games/live_games.cpp games/lobby.cpp games/new_games.cpp games/presence.cpp games/recent_games.cpp
  games/storage_health.cpp games/store_edits.cpp games/transcript.cpp games/transcripts.cpp games/upkeep.cpp
  guru/guru_turns.cpp guru/hints.cpp guru/reviews.cpp guru/searches.cpp
  match/decisions.cpp match/match.cpp match/offers.cpp match/timeouts.cpp match/transitions.cpp
  news/audience.cpp news/broadcasts.cpp news/bulletins.cpp news/views.cpp
  sessions/address_shares.cpp sessions/pin_guard.cpp sessions/player_names.cpp
  sessions/reception.cpp sessions/sessions.cpp)
target_link_libraries(battisi_referee PUBLIC battisi_fmt battisi_records Boost::headers)
