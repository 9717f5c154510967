battisi_internal_library(battisi_club
  asker.cpp audit_log.cpp box_actions.cpp club.cpp errands.cpp room.cpp
  events/board_results.cpp events/event_boards.cpp events/event_edits.cpp events/revival.cpp
  events/entries.cpp events/entry_actions.cpp events/event_runner.cpp events/event_terms.cpp
  events/event_views.cpp events/live_events.cpp events/round_actions.cpp events/rounds.cpp
  games/game_actions.cpp games/pairing.cpp games/rulings.cpp
  people/arrivals.cpp people/cards.cpp people/class_lists.cpp people/list_reader.cpp
  people/challenges.cpp people/directory.cpp people/enrolment.cpp people/merges.cpp
  people/player_changes.cpp people/recovery.cpp people/removals.cpp people/roles.cpp
  people/secrets.cpp
  ratings/ladder.cpp ratings/ratings.cpp ratings/results.cpp)
target_link_libraries(battisi_club PUBLIC battisi_referee battisi_scoring)
# In a unity build GCC takes each source for a header, and warns of coroutines' private variables.
target_compile_options(battisi_club PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
