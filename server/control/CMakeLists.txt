target_sources(battisi_services PRIVATE admin_messages.cpp display.cpp edit_messages.cpp report.cpp)
# Each end joins a unit that has Asio anyway.
target_sources(battisid PRIVATE local_server.cpp)
target_sources(battisi_clients PRIVATE ask_daemon.cpp)
