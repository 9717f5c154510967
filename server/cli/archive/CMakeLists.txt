target_sources(battisi PRIVATE
  archive.cpp archive_writer.cpp backup.cpp check.cpp delete.cpp export.cpp import.cpp list.cpp
  options.cpp progress.cpp remote_export.cpp reporting.cpp rescue.cpp restore.cpp show.cpp stats.cpp)
