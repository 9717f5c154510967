# Static, since its shared library's name differs between releases.
find_library(UTF8PROC_LIBRARY libutf8proc.a REQUIRED)

target_sources(battisi_storage PRIVATE
  appearance.cpp calendar.cpp game_id.cpp records.cpp text_record.cpp)
target_sources(battisi_services PRIVATE club_records.cpp event_records.cpp)
target_link_libraries(battisi_storage PRIVATE ${UTF8PROC_LIBRARY})
