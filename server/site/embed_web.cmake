# Writes the source file behind web_files.hpp.
#   cmake -DROOT=server/web "-DFILES=index.html;main.js" -DOUTPUT=web_files.cpp -P embed_web.cmake
#
# Every file is embedded as it is written. Each one that index.html names is also packed, under
# /built/HASH/, and the index.html that is served names those.
cmake_minimum_required(VERSION 3.25)
include(${CMAKE_CURRENT_LIST_DIR}/pack_web.cmake)

set(media.html "text/html; charset=utf-8")
set(media.js "text/javascript; charset=utf-8")
set(media.css "text/css; charset=utf-8")
set(media.svg "image/svg+xml")
set(scratch ${OUTPUT}.part)

# 16 characters are the most that can delimit a raw literal.
function(short_hash text out)
  string(SHA256 hash "${text}")
  string(SUBSTRING ${hash} 0 16 ${out})
  return(PROPAGATE ${out})
endfunction()

function(gzipped_hex text out)
  file(WRITE ${scratch} "${text}")
  file(ARCHIVE_CREATE OUTPUT ${scratch}.gz PATHS ${scratch} FORMAT raw
    COMPRESSION GZip COMPRESSION_LEVEL 9)
  # The header is replaced by one without a time, so that two builds give the same bytes.
  file(READ ${scratch}.gz flags OFFSET 3 LIMIT 1 HEX)
  if(NOT flags STREQUAL "00")
    message(FATAL_ERROR "This CMake writes a gzip header with optional fields")
  endif()
  file(READ ${scratch}.gz body OFFSET 10 HEX)
  file(REMOVE ${scratch} ${scratch}.gz)
  set(${out} "1f8b0800000000000203${body}" PARENT_SCOPE)
endfunction()

# Adds a WebFile to `rows`. A text cannot hold its own hash, so that can end its raw literal.
function(embed path text immutable)
  cmake_path(GET path EXTENSION LAST_ONLY extension)
  short_hash("${text}" hash)
  gzipped_hex("${text}" gzipped)
  string(REGEX REPLACE "(..)" "\\\\x\\1" gzipped "${gzipped}")
  string(APPEND rows "    {\"/${path}\", \"${media${extension}}\", ${immutable},\n"
    "     {\"\\\"${hash}\\\"\", R\"${hash}(${text})${hash}\"sv},\n"
    "     {\"\\\"${hash}-gzip\\\"\", \"${gzipped}\"sv}},\n")
  return(PROPAGATE rows)
endfunction()

# Embeds what `path` was packed into, and points `index` to it. Sets `url`.
function(embed_packed path text)
  short_hash("${text}" hash)
  set(url built/${hash}/${path})
  embed(${url} "${text}" true)
  string(REPLACE "\"${path}\"" "\"${url}\"" index "${index}")
  return(PROPAGATE rows index url)
endfunction()

set(rows "")
file(READ ${ROOT}/index.html index)
list(REMOVE_ITEM FILES index.html)

pack_script(main.js "" "" text)
embed_packed(main.js "${text}")
set(main_modules ${modules})
set(main_url /${url})

foreach(path IN LISTS FILES)
  file(READ ${ROOT}/${path} text)
  embed(${path} "${text}" false)
  string(FIND "${index}" "\"${path}\"" place)
  if(place EQUAL -1)
    continue()
  elseif(path MATCHES "\\.css$")
    pack_styles(${path} text)
  elseif(text MATCHES "\nexport ")
    pack_script(${path} "${main_modules}" ${main_url} text)
  endif()
  embed_packed(${path} "${text}")
endforeach()
embed(index.html "${index}" false)

file(WRITE ${OUTPUT} "// Made by embed_web.cmake.
#include \"server/site/web_files.hpp\"

std::span<const battisi::site::WebFile> battisi::site::web_files() {
  using namespace std::literals;
  static constexpr WebFile files[] = {
${rows}  };
  return files;
}
")
