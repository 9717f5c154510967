battisi_internal_library(battisi_downloads export_pages.cpp stored_events.cpp wire_filter.cpp)
target_link_libraries(battisi_downloads
  PUBLIC battisi_archive battisi_report battisi_store
  PRIVATE battisi_scoring)
