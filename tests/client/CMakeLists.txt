add_executable(client_puppet puppet.cpp)
battisi_test_defaults(client_puppet)
target_link_libraries(client_puppet PRIVATE battisi::client)

add_executable(example_bot ${PROJECT_SOURCE_DIR}/protocol/examples/bot.cpp)
battisi_test_defaults(example_bot)
target_link_libraries(example_bot PRIVATE battisi::client)

add_executable(example_engine ${PROJECT_SOURCE_DIR}/protocol/examples/random_engine.cpp)
battisi_test_defaults(example_engine)

foreach(way find_package pkg_config fetch_content)
  add_test(NAME package_${way} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/consume.sh
    ${way} ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR})
  set_tests_properties(package_${way} PROPERTIES ENVIRONMENT
    "CXX=${CMAKE_CXX_COMPILER};CXXFLAGS=${CMAKE_CXX_FLAGS}")
endforeach()
