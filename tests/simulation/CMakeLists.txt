add_executable(simulate actor.cpp ledger.cpp main.cpp simulation.cpp)
battisi_defaults(simulate)
target_link_libraries(simulate PRIVATE battisi_flags battisi_referee)
add_test(NAME simulation COMMAND simulate --games 20000)
