battisi_internal_library(battisi_control
  admin_messages.cpp ask_daemon.cpp display.cpp edit_messages.cpp local_server.cpp report.cpp)
target_link_libraries(battisi_control
  PUBLIC battisi::protocol battisi_store Boost::json
  PRIVATE battisi_site)
