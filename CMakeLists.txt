cmake_minimum_required(VERSION 3.25)
if(CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build")
  set(CMAKE_CXX_FLAGS_RELEASE -O2 CACHE STRING "Optimised, with assertions kept")
endif()
project(battisi VERSION 0.2.0 DESCRIPTION "A Sholo Guti server and protocol library" LANGUAGES CXX)

cmake_host_system_information(RESULT host_megabytes QUERY TOTAL_PHYSICAL_MEMORY)
set(whole_targets_fit ON)
if(host_megabytes LESS 1500)
  set(whole_targets_fit OFF)
endif()

option(BATTISI_PROGRAMS "Build battisid and battisi" ${PROJECT_IS_TOP_LEVEL})
option(BATTISI_TESTS "Build the tests and benchmarks" OFF)
option(BATTISI_FUZZ "Link the fuzz targets with libFuzzer" OFF)
option(BATTISI_WERROR "Treat warnings as errors" OFF)
option(BATTISI_UNITY "Compile each target's sources together, which is much quicker"
  ${whole_targets_fit})
set(BATTISI_SEARCH_FLAGS "" CACHE STRING "More compiler flags for the engine and the Guru alone")

set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
if(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  find_program(CMAKE_CXX_COMPILER_LAUNCHER ccache)
  if(NOT CMAKE_CXX_COMPILER_LAUNCHER)
    set(CMAKE_CXX_COMPILER_LAUNCHER "")
  endif()
endif()

# The language level, warnings and instruction set of every target.
function(battisi_defaults target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  # Most of a small file's time goes to headers and templates that its neighbours need too.
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${BATTISI_UNITY} UNITY_BUILD_BATCH_SIZE 0)
  # Designated initialisers leave fields at their defaults on purpose.
  target_compile_options(${target} PRIVATE
    -Wall -Wextra -Wconversion -Wno-missing-field-initializers $<$<BOOL:${BATTISI_WERROR}>:-Werror>)
  # Clang warns of `this` in a generic lambda for each overload that happens to be static.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:Clang>:-Wno-unused-lambda-capture>)
  if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    target_compile_options(${target} PRIVATE -march=x86-64-v2) # for popcnt
  else()
    target_compile_options(${target} PRIVATE -Wno-psabi) # notes on how old compilers for ARM differ
  endif()
  if(CMAKE_SIZEOF_VOID_P EQUAL 4)
    # Without it, stat and statvfs fail on a large file or disk.
    target_compile_definitions(${target} PRIVATE _FILE_OFFSET_BITS=64)
  endif()
endfunction()

# A library that is not installed; its headers are included by their path from the root.
function(battisi_internal_library target)
  add_library(${target} STATIC ${ARGN})
  battisi_defaults(${target})
  target_include_directories(${target} PUBLIC ${PROJECT_SOURCE_DIR})
endfunction()

add_subdirectory(engine)
add_subdirectory(protocol)
if(BATTISI_PROGRAMS)
  add_subdirectory(ai)
  add_subdirectory(server)
endif()
if(BATTISI_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
