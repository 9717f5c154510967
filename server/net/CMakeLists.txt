target_sources(battisi_services PRIVATE address.cpp)
# Limits, pings and queues, free of sockets so that tests can drive them with a fake clock.
target_sources(battisi_play PRIVATE connection.cpp hub.cpp inbox.cpp)
target_sources(battisid PRIVATE http_connection.cpp listener.cpp)
