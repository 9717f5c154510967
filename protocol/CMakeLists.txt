# The message structs alone, for code that must stay free of JSON.
add_library(battisi_messages STATIC src/catalogue.cpp src/messages.cpp src/player_name.cpp)
add_library(battisi::messages ALIAS battisi_messages)
battisi_defaults(battisi_messages)
target_include_directories(battisi_messages PUBLIC
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(battisi_messages PUBLIC battisi::engine)

# Static, so that one build of the programs runs on releases with different Boost versions.
if(NOT DEFINED Boost_USE_STATIC_LIBS)
  set(Boost_USE_STATIC_LIBS ON)
endif()
find_package(Boost 1.81 CONFIG REQUIRED COMPONENTS json GLOBAL)

add_library(battisi_protocol STATIC src/decode.cpp src/encode.cpp src/framer.cpp src/join_code.cpp)
add_library(battisi::protocol ALIAS battisi_protocol)
battisi_defaults(battisi_protocol)
target_include_directories(battisi_protocol PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(battisi_protocol PUBLIC battisi::messages PRIVATE Boost::json)

add_subdirectory(client)

# schema.json and the libraries' files that follow from it are committed. The target `schema` writes
# them anew.
if(BATTISI_TESTS)
  add_executable(describe_protocol src/describe.cpp)
  battisi_defaults(describe_protocol)
  target_compile_options(describe_protocol PRIVATE -O0) # It takes longer to optimise than to run.
  target_link_libraries(describe_protocol PRIVATE battisi::protocol Boost::json)
  add_custom_target(schema
    python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/generate.py $<TARGET_FILE:describe_protocol>)
endif()

option(BATTISI_INSTALL_LIBRARY "Install the libraries and their headers" ${PROJECT_IS_TOP_LEVEL})
if(BATTISI_INSTALL_LIBRARY)
  add_subdirectory(package)
endif()
