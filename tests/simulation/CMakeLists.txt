add_executable(simulate
  actor.cpp clients.cpp club_ledger.cpp disk.cpp event_ledger.cpp ledger.cpp links.cpp main.cpp
  operator.cpp organiser.cpp simulation.cpp workers.cpp)
battisi_defaults(simulate)
target_link_libraries(simulate PRIVATE battisi_club battisi_flags)
add_test(NAME simulation COMMAND simulate --games 20000)
