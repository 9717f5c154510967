battisi_internal_library(battisi_report
  board_svg.cpp
  bracket_page.cpp crosstable.cpp event_csv.cpp event_json.cpp event_page.cpp event_report.cpp
  event_text.cpp page_parts.cpp phrases.cpp standing_columns.cpp text_table.cpp)
target_link_libraries(battisi_report
  PUBLIC battisi::messages
  PRIVATE battisi_archive battisi_fmt battisi_records battisi_scoring)
