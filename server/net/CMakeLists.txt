# Limits, pings and queues, free of sockets so that tests can drive them with a fake clock.
battisi_internal_library(battisi_connections address.cpp connection.cpp hub.cpp inbox.cpp)
target_link_libraries(battisi_connections PUBLIC battisi::protocol)

# The web board's files, and the answers to HTTP requests.
set(web_root ${PROJECT_SOURCE_DIR}/server/web)
file(GLOB_RECURSE web_files CONFIGURE_DEPENDS RELATIVE ${web_root}
  ${web_root}/*.html ${web_root}/*.js ${web_root}/*.css ${web_root}/*.svg)
list(TRANSFORM web_files PREPEND ${web_root}/ OUTPUT_VARIABLE web_paths)
add_custom_command(OUTPUT web_files.cpp
  COMMAND ${CMAKE_COMMAND} -DROOT=${web_root} "-DFILES=${web_files}" -DOUTPUT=web_files.cpp
    -P ${CMAKE_CURRENT_SOURCE_DIR}/embed_web.cmake
  DEPENDS embed_web.cmake ${web_paths}
  VERBATIM)
find_package(PkgConfig REQUIRED)
pkg_check_modules(qrencode REQUIRED IMPORTED_TARGET libqrencode)
battisi_internal_library(battisi_site qr_code.cpp web_access.cpp web_files.cpp web_site.cpp)
target_link_libraries(battisi_site PUBLIC battisi_connections PRIVATE PkgConfig::qrencode)

find_package(Threads REQUIRED)
battisi_internal_library(battisi_net http_connection.cpp listener.cpp)
target_link_libraries(battisi_net PUBLIC battisi_site Boost::headers Threads::Threads)
# With Beast, g++ takes over 800 MB unless it collects its garbage early. A Pi may have only 1 GB.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  set_source_files_properties(http_connection.cpp PROPERTIES
    COMPILE_OPTIONS "--param=ggc-min-expand=20;--param=ggc-min-heapsize=32768")
endif()
