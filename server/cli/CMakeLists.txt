battisi_internal_library(battisi_picture board_picture.cpp look.cpp)
target_link_libraries(battisi_picture PUBLIC battisi::engine)

add_subdirectory(remote)
add_subdirectory(table)

add_executable(battisi
  analyse.cpp
  analyse_record.cpp
  bench.cpp
  discover.cpp
  main.cpp
  perft.cpp
  play.cpp
  status.cpp
  tables.cpp
  watch.cpp
)
battisi_defaults(battisi)
target_link_libraries(battisi PRIVATE
  battisi_ai
  battisi_archive_store
  battisi_flags
  battisi_picture
  battisi_remote
  battisi_status
  battisi_table
)
add_subdirectory(archive)
