battisi_internal_library(battisi_archive
  csv_export.cpp dates.cpp filter.cpp game_export.cpp game_file.cpp imported_game.cpp json_export.cpp
  json_fields.cpp json_import.cpp json_splitter.cpp openings.cpp position_search.cpp record_tags.cpp
  replay_import.cpp statistics.cpp text_import.cpp time_tags.cpp)
target_link_libraries(battisi_archive
  PUBLIC battisi::protocol battisi_fmt battisi_records Boost::json)
