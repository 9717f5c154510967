# The web board's files, and the answers to HTTP requests.
set(web_root ${PROJECT_SOURCE_DIR}/server/web)
file(GLOB_RECURSE web_paths CONFIGURE_DEPENDS
  ${web_root}/*.html ${web_root}/*.js ${web_root}/*.css ${web_root}/*.svg)
file(GLOB library_paths CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/protocol/js/*.js)
list(APPEND web_paths ${library_paths})
find_program(BATTISI_ESBUILD esbuild REQUIRED)
add_custom_command(OUTPUT web_files.cpp
  COMMAND ${CMAKE_COMMAND} -DESBUILD=${BATTISI_ESBUILD} -DROOT=${PROJECT_SOURCE_DIR} "-DFILES=${web_paths}"
    -DOUTPUT=web_files.cpp -P ${CMAKE_CURRENT_SOURCE_DIR}/embed_web.cmake
  DEPENDS embed_web.cmake pack_web.cmake ${web_paths}
  VERBATIM)
pkg_check_modules(qrencode REQUIRED IMPORTED_TARGET libqrencode)
# Alone, so that a change to the page compiles nothing else.
battisi_internal_library(battisi_web web_files.cpp)
target_compile_options(battisi_web PRIVATE -Wno-overlength-strings)

battisi_internal_library(battisi_site
  internet_checks.cpp phone_cookie.cpp qr_code.cpp web_access.cpp web_site.cpp)
target_link_libraries(battisi_site
  PUBLIC battisi_net
  PRIVATE battisi_os battisi_web Boost::json PkgConfig::qrencode)
