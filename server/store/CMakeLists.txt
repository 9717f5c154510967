find_package(SQLite3 REQUIRED)

battisi_internal_library(battisi_store
  archive_folder.cpp data_folder.cpp schema.cpp sqlite.cpp
  edit/deletion.cpp edit/edits.cpp edit/game_importer.cpp edit/import_batch.cpp
  live/expiry.cpp live/folding.cpp live/store.cpp
  query/game_scan.cpp query/listing.cpp query/loader.cpp query/people.cpp
  repair/backup.cpp repair/backup_folders.cpp repair/backup_series.cpp repair/carry_over.cpp
  repair/check.cpp repair/draft.cpp
  repair/event_salvage.cpp repair/player_salvage.cpp repair/replacement.cpp repair/rescue.cpp
  repair/restore.cpp repair/salvage.cpp
  repair/audit_salvage.cpp repair/game_salvage.cpp repair/ledger_salvage.cpp
  repair/pairing_salvage.cpp repair/row_copy.cpp repair/server_salvage.cpp repair/sifting.cpp
  repair/tables.cpp
  tables/audit.cpp tables/counters.cpp tables/event_rows.cpp tables/fingerprint.cpp
  tables/game_columns.cpp tables/game_rows.cpp tables/guests.cpp tables/journal.cpp
  tables/ledger_rows.cpp tables/packing.cpp tables/phone_rows.cpp tables/player_rows.cpp
  tables/loss_rows.cpp tables/row_walk.cpp)
target_link_libraries(battisi_store
  PUBLIC battisi_fmt battisi_os battisi_records SQLite::SQLite3
  PRIVATE battisi_scoring)
