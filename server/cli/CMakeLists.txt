add_executable(battisi
  admin.cpp admin_output.cpp admin_people.cpp analyse.cpp class_list.cpp engine.cpp main.cpp
  progress.cpp running_daemon.cpp sheets.cpp speed.cpp status.cpp tables.cpp
  archive/archive_writer.cpp archive/backup.cpp archive/check.cpp archive/delete.cpp
  archive/export.cpp archive/import.cpp archive/list.cpp archive/openings.cpp archive/options.cpp
  archive/remote_export.cpp archive/reporting.cpp archive/rescue.cpp archive/restore.cpp
  archive/show.cpp archive/stats.cpp
  contest/contest.cpp contest/contest_folder.cpp contest/contest_plan.cpp contest/entrants.cpp
  contest/entrants_elo.cpp contest/private_server.cpp
  events/event_changes.cpp events/event_choices.cpp events/event_command.cpp events/ratings.cpp)
battisi_defaults(battisi)
target_link_libraries(battisi PRIVATE
  battisi_ai battisi_archive battisi_bots battisi_control battisi_downloads battisi_scoring battisi_site)
