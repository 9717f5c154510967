// Endgame tables for tests, in folders that are removed afterwards.
#pragma once

#include <cstdlib>
#include <filesystem>
#include <memory>
#include <stdexcept>
#include <string>

#include "ai/endgame/builder.hpp"
#include "ai/endgame/tables.hpp"
#include "tests/support/scratch_folder.hpp"

namespace battisi::test {

class TableFolder {
 public:
  explicit TableFolder(int beads) { ai::build_tables(path(), beads); }

  const std::filesystem::path& path() const { return folder_.path; }

 private:
  ScratchFolder folder_;
};

// Made once for all tests: five beads, or four under a sanitizer, unless BATTISI_TEST_BEADS is set.
inline const std::shared_ptr<const ai::Tables>& shared_tables() {
#ifdef __SANITIZE_ADDRESS__
  constexpr int usual_beads = 4;
#else
  constexpr int usual_beads = 5;
#endif
  const char* wanted = std::getenv("BATTISI_TEST_BEADS");
  static const auto tables = std::make_shared<const ai::Tables>(
      TableFolder{wanted != nullptr ? std::stoi(wanted) : usual_beads}.path());
  return tables;
}

}  // namespace battisi::test
