# Static, since its shared library's name differs between releases.
find_library(UTF8PROC_LIBRARY libutf8proc.a REQUIRED)

battisi_internal_library(battisi_records
  appearance.cpp base64.cpp calendar.cpp club_records.cpp event_records.cpp game_id.cpp
  guru_entry.cpp name_search.cpp records.cpp sound_game.cpp text_record.cpp views.cpp)
target_link_libraries(battisi_records
  PUBLIC battisi::messages
  PRIVATE battisi_fmt Boost::headers ${UTF8PROC_LIBRARY})
