battisi_internal_library(battisi_net
  address.cpp connection.cpp forwarding.cpp http_connection.cpp hub.cpp inbox.cpp listener.cpp
  poller.cpp)
target_link_libraries(battisi_net
  PUBLIC battisi::protocol battisi_fmt Boost::headers Threads::Threads)
# Beast is left out of the unit that a move passes through.
set_source_files_properties(http_connection.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
