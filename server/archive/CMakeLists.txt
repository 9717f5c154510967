target_sources(battisi_storage PRIVATE
  csv_export.cpp dates.cpp filter.cpp game_file.cpp imported_game.cpp json_export.cpp
  json_fields.cpp json_import.cpp json_splitter.cpp record_tags.cpp replay_import.cpp statistics.cpp
  text_import.cpp time_tags.cpp)
