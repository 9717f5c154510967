# Under the `fuzz` preset each target links libFuzzer. Otherwise it links replay.cpp, and is a test
# that runs its seeds, which include every input that has ever broken it.
if(NOT BATTISI_FUZZ)
  add_library(fuzz_replay OBJECT replay.cpp)
  battisi_test_defaults(fuzz_replay)
endif()

function(battisi_fuzz_target name)
  add_executable(fuzz_${name} ${name}.cpp)
  battisi_test_defaults(fuzz_${name})
  target_link_libraries(fuzz_${name} PRIVATE ${ARGN})
  if(BATTISI_FUZZ)
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  else()
    target_link_libraries(fuzz_${name} PRIVATE fuzz_replay)
    add_test(NAME fuzz.${name} COMMAND fuzz_${name} ${CMAKE_CURRENT_SOURCE_DIR}/seeds/${name})
  endif()
endfunction()

battisi_fuzz_target(codec battisi::protocol)
battisi_fuzz_target(config battisi_daemon)
battisi_fuzz_target(game_file battisi_archive)
battisi_fuzz_target(join_code battisi::protocol)
battisi_fuzz_target(notation battisi::engine)
