battisi_internal_library(battisi_box box_folder.cpp card_settings.cpp root_actions.cpp wifi.cpp)
target_link_libraries(battisi_box
  PUBLIC battisi::messages PRIVATE battisi_fmt battisi_os battisi_records battisi_site)
