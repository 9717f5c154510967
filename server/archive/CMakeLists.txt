# The file formats alone, which need no database.
battisi_internal_library(battisi_formats
  csv_export.cpp dates.cpp game_file.cpp imported_game.cpp json_export.cpp json_import.cpp
  json_splitter.cpp text_import.cpp)
target_link_libraries(battisi_formats PUBLIC battisi_records PRIVATE battisi::protocol Boost::json)

battisi_internal_library(battisi_archive filter.cpp statistics.cpp)
target_link_libraries(battisi_archive PUBLIC battisi_formats battisi_archive_store)
