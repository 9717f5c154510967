target_sources(battisi_services PRIVATE
  admin_messages.cpp display.cpp edit_messages.cpp local_socket.cpp report.cpp)
