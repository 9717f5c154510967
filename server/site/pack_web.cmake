# Bundles and minifies the page's scripts and style sheets with esbuild.
#
# It works in `scratch`, a copy of the sources, and writes to built/HASH there. So the relative
# paths in each source map lead to where the daemon serves the sources.

set(oldest_browsers chrome87,firefox98,safari15.4)
set(packed ${scratch}/built/HASH)

function(esbuild)
  execute_process(COMMAND ${ESBUILD} --log-level=warning --charset=utf8 --sourcemap
      --sources-content=false ${ARGN}
    WORKING_DIRECTORY ${scratch} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

# pack(FOLDER FILE...): makes each into one file, with all that it imports but /built/*.
function(pack folder)
  list(TRANSFORM ARGN PREPEND ./${folder}/)
  esbuild(${ARGN} --bundle --minify --format=esm --target=${oldest_browsers} --external:/built/*
    --outbase=${folder} --outdir=${packed})
endfunction()

function(short_hash file out)
  file(SHA256 ${file} hash)
  string(SUBSTRING ${hash} 0 16 ${out})
  return(PROPAGATE ${out})
endfunction()

# Where the packed form of `path` is served, from the site's root.
function(packed_url path out)
  short_hash(${packed}/${path} hash)
  set(${out} built/${hash}/${path} PARENT_SCOPE)
endfunction()

# Packs main.js and the screens that share its modules. Each becomes one file: the first visit then
# follows no chain of imports, and net/parts.js can fetch a screen again after a failure.
function(pack_screens)
  # With main.js injected into every screen, one shared chunk holds all of it and nothing else.
  esbuild(main.js ${ARGN} --bundle --splitting --inject:./main.js --minify-identifiers --format=esm
    --outbase=. --outdir=split)
  file(READ ${scratch}/split/main.js stub)
  string(REGEX MATCH "chunk-[A-Z0-9]+\\.js" main_chunk "${stub}")
  file(RENAME ${scratch}/split/${main_chunk} ${scratch}/split/main.js)
  pack(split main.js)

  packed_url(main.js main_url)
  file(GLOB_RECURSE pieces ${scratch}/split/*.js)
  foreach(piece IN LISTS pieces)
    file(READ ${piece} text)
    string(REGEX REPLACE "\"[./]+${main_chunk}\"" "\"/${main_url}\"" text "${text}")
    file(WRITE ${piece} "${text}")
  endforeach()
  pack(split ${ARGN})
endfunction()

# pack_web(FILE...): packs the files that index.html names.
function(pack_web)
  foreach(path IN LISTS ARGN)
    if(path MATCHES "^(text|style)/")
      list(APPEND separate ${path})
    elseif(path MATCHES "\\.svg$")
      configure_file(${scratch}/${path} ${packed}/${path} COPYONLY)
    elseif(NOT path MATCHES "^(boot|main)\\.js$")
      list(APPEND screens ${path})
    endif()
  endforeach()
  esbuild(boot.js --minify --target=es5 --outdir=${packed})
  pack(. ${separate})
  pack_screens(${screens})
endfunction()
