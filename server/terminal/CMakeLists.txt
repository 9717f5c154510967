battisi_internal_library(battisi_terminal
  board_picture.cpp connect.cpp discover.cpp event_reader.cpp events.cpp known_servers.cpp
  line_reader.cpp look.cpp panel.cpp people.cpp play.cpp play_session.cpp play_session_club.cpp
  play_session_commands.cpp play_session_event.cpp play_session_guru.cpp poller.cpp review.cpp
  review_reader.cpp screen.cpp seating.cpp typed_move.cpp watch.cpp wording.cpp)
target_link_libraries(battisi_terminal
  PUBLIC battisi::client battisi_flags battisi_fmt battisi_os battisi_records battisi_report Boost::json)
