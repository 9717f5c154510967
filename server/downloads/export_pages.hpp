// The answers to `export` and `event_export`, from the database alone. A page's cursor holds all
// that the next page needs, so nothing is kept in between, and a restart loses no reader's place.
#pragma once

#include "battisi/protocol/exports.hpp"
#include "server/records/records.hpp"
#include "server/store/sqlite.hpp"

namespace battisi::downloads {

using PageOrRefusal = Expected<protocol::ExportPage, protocol::Error>;

// A page ends at whichever of these it reaches first.
struct PageLimits {
  std::size_t bytes = protocol::ExportPage::usual_bytes;
  std::int64_t games_searched = 20000;
};

// One thread uses it at a time. It throws if the database cannot be read.
class ExportPages {
 public:
  explicit ExportPages(store::Database database, PageLimits limits = {})
      : database_(std::move(database)), limits_(limits) {}

  PageOrRefusal page(const protocol::request::Export& request, records::PlayerId viewer);
  // An event is the same to everyone.
  PageOrRefusal page(const protocol::request::EventExport& request, records::PlayerId viewer);

 private:
  store::Database database_;
  PageLimits limits_;
};

}  // namespace battisi::downloads
