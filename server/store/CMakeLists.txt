find_package(SQLite3 REQUIRED)
battisi_internal_library(battisi_store
  data_folder.cpp expiry.cpp fingerprint.cpp game_rows.cpp listing.cpp packing.cpp schema.cpp
  sqlite.cpp store.cpp)
target_link_libraries(battisi_store PUBLIC battisi_records PRIVATE SQLite::SQLite3)

# What only `battisi archive` does with the database.
battisi_internal_library(battisi_archive_store
  archive_folder.cpp backup.cpp deletion.cpp game_importer.cpp game_scan.cpp)
target_link_libraries(battisi_archive_store PUBLIC battisi_store PRIVATE SQLite::SQLite3)
