find_package(SQLite3 REQUIRED)
target_sources(battisi_storage PRIVATE
  counters.cpp edits.cpp event_rows.cpp fingerprint.cpp folding.cpp game_columns.cpp
  game_importer.cpp game_rows.cpp game_scan.cpp import_batch.cpp journal.cpp ledger_rows.cpp
  listing.cpp loader.cpp packing.cpp player_rows.cpp sqlite.cpp store.cpp)
target_sources(battisi_services PRIVATE
  archive_folder.cpp audit.cpp backup.cpp backup_series.cpp check.cpp data_folder.cpp deletion.cpp
  draft.cpp event_salvage.cpp expiry.cpp guests.cpp player_salvage.cpp replacement.cpp rescue.cpp
  restore.cpp row_walk.cpp salvage.cpp schema.cpp)
target_link_libraries(battisi_storage PUBLIC SQLite::SQLite3)
