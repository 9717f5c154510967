# Debian's own Python, which sees the python3-* packages, comes before any other on the PATH.
find_program(BATTISI_PYTHON python3 HINTS /usr/bin REQUIRED)

file(GLOB modules CONFIGURE_DEPENDS test_*.py)
foreach(module IN LISTS modules)
  cmake_path(GET module STEM name)
  string(REGEX REPLACE "^test_(.*)" "system.\\1" test ${name})
  add_test(NAME ${test} COMMAND ${BATTISI_PYTHON} -B -m unittest -v ${name}
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(${test} PROPERTIES ENVIRONMENT BATTISI_BIN=${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
endforeach()

add_library(faulty_io MODULE faulty_io.cpp)
battisi_defaults(faulty_io)
set_target_properties(faulty_io PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
