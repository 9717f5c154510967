// Endgame tables for tests, in folders that are removed afterwards.
#pragma once

#include <cstdlib>
#include <filesystem>
#include <memory>
#include <stdexcept>
#include <string>

#include "ai/endgame/builder.hpp"
#include "ai/endgame/tables.hpp"

namespace battisi::test {

class TableFolder {
 public:
  explicit TableFolder(int beads) {
    std::string name = std::filesystem::temp_directory_path() / "battisi-tables-XXXXXX";
    if (::mkdtemp(name.data()) == nullptr) throw std::runtime_error{"cannot make " + name};
    path_ = name;
    ai::build_tables(path_, beads);
  }
  TableFolder(const TableFolder&) = delete;
  TableFolder& operator=(const TableFolder&) = delete;
  ~TableFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }

  const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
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
