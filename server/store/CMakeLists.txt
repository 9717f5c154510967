find_package(SQLite3 REQUIRED)
battisi_internal_library(battisi_store
  data_folder.cpp fingerprint.cpp game_rows.cpp listing.cpp packing.cpp schema.cpp sqlite.cpp store.cpp)
target_link_libraries(battisi_store PUBLIC battisi_records PRIVATE SQLite::SQLite3)
