add_executable(simulate
  actor.cpp auditor.cpp clients.cpp club_ledger.cpp disk.cpp event_ledger.cpp ledger.cpp link.cpp
  machine.cpp main.cpp operator.cpp organiser.cpp simulation.cpp)
battisi_defaults(simulate)
target_link_libraries(simulate PRIVATE battisi_flags battisi_loop)
add_test(NAME simulation COMMAND simulate --games 40000)
