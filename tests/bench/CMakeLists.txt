add_executable(load
  crowd.cpp entrants.cpp events.cpp generator.cpp main.cpp people.cpp process.cpp relay.cpp scenarios.cpp)
battisi_defaults(load)
target_link_libraries(load PRIVATE
  battisi::protocol battisi_ai battisi_flags battisi_store Boost::json Threads::Threads)
add_dependencies(load battisid faulty_io)
# Only that the benchmark still runs: no figure is judged.
add_test(NAME load_runs COMMAND load moves --games 5 --seconds 1 --websocket)
add_test(NAME swiss_through_kills COMMAND load swiss --entrants 16 --rounds 3)

add_executable(make_games make_games.cpp)
battisi_defaults(make_games)
target_link_libraries(make_games PRIVATE battisi_flags battisi_records)

add_executable(swiss_pairing swiss_pairing.cpp)
battisi_defaults(swiss_pairing)
target_link_libraries(swiss_pairing PRIVATE battisi_scoring)

add_executable(make_club make_club.cpp)
battisi_defaults(make_club)
target_link_libraries(make_club PRIVATE battisi_flags battisi_scoring battisi_store)
