find_package(SQLite3 REQUIRED)
target_sources(battisi_storage PRIVATE
  counters.cpp fingerprint.cpp folding.cpp game_columns.cpp game_importer.cpp game_rows.cpp
  game_scan.cpp import_batch.cpp journal.cpp ledger_rows.cpp packing.cpp sqlite.cpp store.cpp)
target_sources(battisi_services PRIVATE
  archive_folder.cpp audit.cpp backup.cpp backup_series.cpp check.cpp data_folder.cpp deletion.cpp
  draft.cpp edits.cpp event_rows.cpp event_salvage.cpp expiry.cpp guests.cpp listing.cpp loader.cpp
  player_rows.cpp player_salvage.cpp replacement.cpp rescue.cpp restore.cpp row_walk.cpp salvage.cpp
  schema.cpp)
target_link_libraries(battisi_storage PUBLIC SQLite::SQLite3)
