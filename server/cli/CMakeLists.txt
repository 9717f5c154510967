add_executable(battisi
  admin.cpp admin_output.cpp analyse.cpp analyse_record.cpp bench.cpp engine.cpp main.cpp running_daemon.cpp perft.cpp status.cpp tables.cpp)
battisi_defaults(battisi)
battisi_optimise_less(-Og battisi)
target_link_libraries(battisi PRIVATE battisi_ai battisi_clients)
add_subdirectory(archive)
add_subdirectory(contest)
add_subdirectory(events)
