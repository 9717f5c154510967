find_package(doctest REQUIRED)
find_package(Threads REQUIRED)

# Tests take longer to optimise than to run.
function(battisi_test_defaults target)
  battisi_defaults(${target})
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
  target_compile_definitions(${target} PRIVATE
    BATTISI_TEST_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data" DOCTEST_CONFIG_SUPER_FAST_ASSERTS)
  target_compile_options(${target} PRIVATE -O0)
endfunction()

add_executable(unit_tests
  ai/classic_test.cpp
  ai/endgame_test.cpp
  ai/lab_test.cpp
  ai/lines_test.cpp
  ai/master_test.cpp
  ai/natural_play_test.cpp
  ai/review_test.cpp
  ai/seal_test.cpp
  ai/tally_test.cpp
  archive/brought_files_test.cpp
  archive/export_pages_test.cpp
  archive/formats_test.cpp
  archive/keeping_test.cpp
  client/address_test.cpp
  client/pages_test.cpp
  client/session_test.cpp
  club/cards_test.cpp
  club/events_test.cpp
  club/knockout_test.cpp
  club/organisers_test.cpp
  club/people_test.cpp
  club/real_boards_test.cpp
  club/scoring_test.cpp
  club/swiss_test.cpp
  club/waiting_test.cpp
  daemon/backup_pace_test.cpp
  daemon/guru_pool_test.cpp
  engine/notation_test.cpp
  engine/record_test.cpp
  engine/rules_test.cpp
  engine/turns_test.cpp
  net/downloads_test.cpp
  net/hub_test.cpp
  protocol/codec_test.cpp
  protocol/framing_test.cpp
  protocol/one_of_test.cpp
  protocol/reader_test.cpp
  referee/crowds_test.cpp
  referee/fairness_test.cpp
  referee/faults_test.cpp
  referee/guru_test.cpp
  referee/kinds_test.cpp
  referee/outside_work_test.cpp
  referee/patient_test.cpp
  referee/rig.cpp
  referee/routing_test.cpp
  referee/time_test.cpp
  referee/transcript_test.cpp
  site/web_site_test.cpp
  store/backup_series_test.cpp
  store/club_contract_test.cpp
  store/contract_test.cpp
  store/cost_test.cpp
  store/expiry_test.cpp
  store/store_test.cpp
  store/tables_test.cpp
  support/main.cpp
  terminal/board_picture_test.cpp
  terminal/control_test.cpp
  terminal/known_servers_test.cpp
  terminal/play_test.cpp
  terminal/report_test.cpp
)
battisi_test_defaults(unit_tests)
set_source_files_properties(support/main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_link_libraries(unit_tests PRIVATE
  battisi_archive battisi_daemon battisi_lab battisi_terminal doctest::doctest)
add_test(NAME unit COMMAND unit_tests)
add_test(NAME guru_bench COMMAND battisi bench)

add_subdirectory(bench)
add_subdirectory(fuzz)
add_subdirectory(simulation)
add_subdirectory(system)
add_subdirectory(client)
add_subdirectory(web)
add_subdirectory(release)
