# Writes the source file behind web_files.hpp.
#   cmake -DESBUILD=esbuild -DROOT=$PWD "-DFILES=$PWD/server/web/main.js;..."
#     -DOUTPUT=web_files.cpp -P embed_web.cmake
#
# Every file is embedded as it is written: the page's at the site's root, and its library's under
# /protocol/js. Each one that index.html names is also packed, under /built/HASH/, and the
# index.html that is served names those.
cmake_minimum_required(VERSION 3.25)
set(copy ${CMAKE_CURRENT_BINARY_DIR}/web)
set(scratch ${copy}/server/web)
include(${CMAKE_CURRENT_LIST_DIR}/pack_web.cmake)

set(media.html "text/html; charset=utf-8")
set(media.js "text/javascript; charset=utf-8")
set(media.css "text/css; charset=utf-8")
set(media.svg "image/svg+xml")
set(media.map "application/json")

function(gzipped_hex file out)
  set(archive ${scratch}/gzipped)
  file(ARCHIVE_CREATE OUTPUT ${archive} PATHS ${file} FORMAT raw
    COMPRESSION GZip COMPRESSION_LEVEL 9)
  # The header is replaced by one without a time, so that two builds give the same bytes.
  file(READ ${archive} flags OFFSET 3 LIMIT 1 HEX)
  if(NOT flags STREQUAL "00")
    message(FATAL_ERROR "This CMake writes a gzip header with optional fields")
  endif()
  file(READ ${archive} body OFFSET 10 HEX)
  set(${out} "1f8b0800000000000203${body}" PARENT_SCOPE)
endfunction()

# Adds a WebFile to `rows`, which serves `file` at `path`.
function(embed path file immutable)
  cmake_path(GET path EXTENSION LAST_ONLY extension)
  short_hash(${file} hash)
  file(READ ${file} plain HEX)
  gzipped_hex(${file} gzipped)
  string(REGEX REPLACE ".." "\\\\x\\0" plain "${plain}")
  string(REGEX REPLACE ".." "\\\\x\\0" gzipped "${gzipped}")
  string(APPEND rows "    {\"/${path}\", \"${media${extension}}\", ${immutable},\n"
    "     {\"\\\"${hash}\\\"\", \"${plain}\"sv},\n"
    "     {\"\\\"${hash}-gzip\\\"\", \"${gzipped}\"sv}},\n")
  return(PROPAGATE rows)
endfunction()

set(rows "")
file(REMOVE_RECURSE ${copy})
file(READ ${ROOT}/server/web/index.html index)
list(REMOVE_ITEM FILES ${ROOT}/server/web/index.html)
foreach(file IN LISTS FILES)
  file(RELATIVE_PATH path ${ROOT} ${file})
  configure_file(${file} ${copy}/${path} COPYONLY)
  string(REGEX REPLACE "^server/web/" "" path ${path})
  embed(${path} ${file} false)
  string(FIND "${index}" "\"${path}\"" place)
  if(NOT place EQUAL -1)
    list(APPEND named ${path})
  endif()
endforeach()

pack_web(${named})
foreach(path IN LISTS named)
  packed_url(${path} url)
  embed(${url} ${packed}/${path} true)
  if(EXISTS ${packed}/${path}.map) # A new comment in the source changes it, but not the hash.
    embed(${url}.map ${packed}/${path}.map false)
  endif()
  string(REPLACE "\"${path}\"" "\"${url}\"" index "${index}")
endforeach()
file(WRITE ${scratch}/index.html "${index}")
embed(index.html ${scratch}/index.html false)

file(WRITE ${OUTPUT} "// Made by embed_web.cmake.
#include \"server/site/web_files.hpp\"

std::span<const battisi::site::WebFile> battisi::site::web_files() {
  using namespace std::literals;
  static constexpr WebFile files[] = {
${rows}  };
  return files;
}
")
