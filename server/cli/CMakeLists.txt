file(READ contest/replay.js replay_script)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS contest/replay.js)
file(CONFIGURE OUTPUT replay_script.cpp @ONLY CONTENT [[
namespace battisi::cli {
extern const char* const replay_script = R"js(@replay_script@)js";
}
]])

add_executable(battisi
  admin.cpp admin_output.cpp admin_people.cpp analyse.cpp analyse_games.cpp box.cpp class_list.cpp
  engine.cpp main.cpp running_daemon.cpp sheets.cpp speed.cpp status.cpp tables.cpp
  archive/archive_writer.cpp archive/backup.cpp archive/check.cpp archive/delete.cpp
  archive/export.cpp archive/import.cpp archive/list.cpp archive/openings.cpp archive/options.cpp
  archive/remote_export.cpp archive/reporting.cpp archive/rescue.cpp archive/restore.cpp
  archive/show.cpp archive/stats.cpp
  contest/contest.cpp contest/contest_folder.cpp contest/contest_options.cpp
  contest/contest_page.cpp contest/contest_plan.cpp contest/contest_progress.cpp
  contest/contest_result.cpp contest/entrants.cpp contest/private_server.cpp contest/schedule.cpp
  contest/separation.cpp contest/stored_contest.cpp contest/strengths.cpp
  ${CMAKE_CURRENT_BINARY_DIR}/replay_script.cpp
  events/event_changes.cpp events/event_choices.cpp events/event_command.cpp events/ratings.cpp)
battisi_defaults(battisi)
target_link_libraries(battisi PRIVATE
  battisi_ai battisi_archive battisi_bots battisi_box battisi_control battisi_downloads
  battisi_review battisi_scoring battisi_site)
