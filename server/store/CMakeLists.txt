find_package(SQLite3 REQUIRED)
find_package(Threads REQUIRED)
battisi_internal_library(battisi_store
  archive_folder.cpp audit.cpp backup.cpp backup_series.cpp check.cpp counters.cpp data_folder.cpp deletion.cpp
  draft.cpp edits.cpp event_rows.cpp event_salvage.cpp
  expiry.cpp fingerprint.cpp folding.cpp game_columns.cpp game_importer.cpp game_rows.cpp
  game_scan.cpp guests.cpp import_batch.cpp journal.cpp ledger_rows.cpp listing.cpp loader.cpp
  packing.cpp player_rows.cpp player_salvage.cpp
  replacement.cpp rescue.cpp restore.cpp row_walk.cpp salvage.cpp schema.cpp sqlite.cpp store.cpp)
target_link_libraries(battisi_store PUBLIC battisi_records PRIVATE SQLite::SQLite3 Threads::Threads)
