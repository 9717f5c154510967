battisi_internal_library(battisi_terminal
  asking.cpp board_commands.cpp board_picture.cpp connect.cpp current_game.cpp discover.cpp
  event_follower.cpp events.cpp guru_commands.cpp known_servers.cpp line_reader.cpp look.cpp
  panel.cpp people.cpp people_commands.cpp play.cpp play_session.cpp progress.cpp review.cpp
  review_reader.cpp review_wording.cpp screen.cpp seating.cpp typed_move.cpp watch.cpp wording.cpp)
target_link_libraries(battisi_terminal
  PUBLIC battisi::client battisi_flags battisi_fmt battisi_os battisi_records battisi_report Boost::json)
