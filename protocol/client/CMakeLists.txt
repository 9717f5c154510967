find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(battisi_avahi REQUIRED IMPORTED_TARGET GLOBAL avahi-client)

add_library(battisi_client STATIC
  src/address.cpp src/blocking_client.cpp src/client.cpp src/discovery.cpp
  src/events.cpp src/followed_game.cpp src/outbox.cpp src/session.cpp src/session_games.cpp)
add_library(battisi::client ALIAS battisi_client)
battisi_defaults(battisi_client)
target_include_directories(battisi_client PUBLIC
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
  PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(battisi_client
  PUBLIC battisi::protocol Boost::headers Threads::Threads
  PRIVATE PkgConfig::battisi_avahi)
