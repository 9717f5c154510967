add_executable(simulate
  actor.cpp club_ledger.cpp event_ledger.cpp ledger.cpp main.cpp organiser.cpp simulation.cpp workers.cpp)
battisi_defaults(simulate)
target_link_libraries(simulate PRIVATE battisi_flags battisi_club)
add_test(NAME simulation COMMAND simulate --games 20000)
