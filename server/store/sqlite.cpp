#include "server/store/sqlite.hpp"

#include <fmt/core.h>
#include <sqlite3.h>

#include <system_error>
#include <thread>

#include "server/records/appearance.hpp"

namespace battisi::store {
namespace {

void check(sqlite3* handle, int status) {
  if (status == SQLITE_OK || status == SQLITE_ROW || status == SQLITE_DONE) return;
  std::string message = sqlite3_errmsg(handle);
  const bool from_system = status == SQLITE_IOERR || status == SQLITE_CANTOPEN;
  if (const int cause = sqlite3_system_errno(handle); from_system && cause != 0) {
    message += " (" + std::generic_category().message(cause) + ")";
  }
  if (status == SQLITE_CORRUPT || status == SQLITE_CONSTRAINT || status == SQLITE_NOTADB)
    throw damage(message);
  if (from_system || status == SQLITE_FULL || status == SQLITE_READONLY)
    throw StoreError{message, StoreError::Cause::cannot_write};
  if (status == SQLITE_BUSY) throw StoreError{message, StoreError::Cause::in_use};
  throw StoreError{message};
}

// SQLite's own handler backs off to 100 ms, and would starve beside a busy writer.
int wait_while_busy(void* /*context*/, int tries) {
  constexpr std::chrono::milliseconds step{1};
  if (tries * step >= Database::busy_wait) return 0;
  std::this_thread::sleep_for(step);
  return 1;
}

int flags_for(Access access) {
  if (access == Access::read) return SQLITE_OPEN_URI | SQLITE_OPEN_READONLY;
  return SQLITE_OPEN_URI | SQLITE_OPEN_READWRITE |
         (access == Access::create ? SQLITE_OPEN_CREATE : 0);
}

void appearance_in_sql(sqlite3_context* call, int /*count*/, sqlite3_value** arguments) {
  const auto* name = static_cast<const char*>(sqlite3_value_blob(arguments[0]));
  const auto size = static_cast<std::size_t>(sqlite3_value_bytes(arguments[0]));
  const std::string seen = size == 0 ? "" : records::appearance_of({name, size});
  sqlite3_result_text64(call, seen.c_str(), seen.size(), SQLITE_TRANSIENT, SQLITE_UTF8);
}

std::string uri_of(const std::filesystem::path& file) {
  std::string uri = "file://";
  for (const char letter : std::filesystem::absolute(file).string()) {
    const bool is_special = letter == '%' || letter == '?' || letter == '#';
    uri += is_special ? fmt::format("%{:02X}", int{letter}) : std::string{letter};
  }
  return uri;
}

}  // namespace

Rows::~Rows() { sqlite3_reset(statement_); }

void Rows::bind(std::nullopt_t /*null*/) {
  check(sqlite3_db_handle(statement_), sqlite3_bind_null(statement_, ++bound_));
}

void Rows::bind(std::int64_t number) {
  check(sqlite3_db_handle(statement_), sqlite3_bind_int64(statement_, ++bound_, number));
}

// A null pointer would bind NULL, so empty text gets a real one.
void Rows::bind(std::string_view text) {
  check(sqlite3_db_handle(statement_),
        sqlite3_bind_text64(statement_, ++bound_, text.empty() ? "" : text.data(), text.size(),
                            SQLITE_TRANSIENT, SQLITE_UTF8));
}

void Rows::bind(Blob blob) {
  check(sqlite3_db_handle(statement_),
        sqlite3_bind_blob64(statement_, ++bound_, blob.bytes.empty() ? "" : blob.bytes.data(),
                            blob.bytes.size(), SQLITE_TRANSIENT));
}

bool Rows::next() {
  column_ = 0;
  const int status = sqlite3_step(statement_);
  check(sqlite3_db_handle(statement_), status);
  return status == SQLITE_ROW;
}

std::optional<bool> Rows::next_unless_damaged() {
  column_ = 0;
  const int status = sqlite3_step(statement_);
  if (status == SQLITE_CORRUPT) return std::nullopt;
  check(sqlite3_db_handle(statement_), status);
  return status == SQLITE_ROW;
}

bool Rows::skip_if_null(std::size_t columns) {
  if (sqlite3_column_type(statement_, column_) != SQLITE_NULL) return false;
  column_ += static_cast<int>(columns);
  return true;
}

std::int64_t Rows::integer() { return sqlite3_column_int64(statement_, column_++); }

std::string_view Rows::bytes() {
  const auto* data = static_cast<const char*>(sqlite3_column_blob(statement_, column_));
  return {data, static_cast<std::size_t>(sqlite3_column_bytes(statement_, column_++))};
}

Database::Database(const std::string& name, int flags, const char* file_system)
    : handle_(nullptr, sqlite3_close_v2) {
  // Counting memory takes a lock, which a thread of low priority could hold against a commit.
  [[maybe_unused]] static const int configured = sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);
  sqlite3* opened = nullptr;
  const int status =
      sqlite3_open_v2(name.c_str(), &opened, flags | SQLITE_OPEN_NOMUTEX, file_system);
  handle_.reset(opened);
  check(opened, status);
  set_waits_for_locks(true);
  check(opened,
        sqlite3_create_function(opened, "appearance_of", 1, SQLITE_UTF8 | SQLITE_DETERMINISTIC,
                                nullptr, appearance_in_sql, nullptr, nullptr));
  script("PRAGMA cell_size_check = ON");  // A page of noise is then noticed before it is believed.
}

Database::Database(const std::filesystem::path& file, Access access)
    : Database(uri_of(file), flags_for(access), nullptr) {}

Database Database::at_rest(const std::filesystem::path& file) {
  std::error_code error;
  if (!std::filesystem::exists(file.string() + "-wal", error))
    return {uri_of(file) + "?immutable=1", flags_for(Access::read), nullptr};
  // In this mode the log's index is kept in memory, and not in a file beside it.
  Database database{uri_of(file), flags_for(Access::read), "unix-none"};
  sqlite3_db_config(database.handle(), SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, nullptr);
  database.script("PRAGMA locking_mode = EXCLUSIVE");
  return database;
}

// NOLINTNEXTLINE(readability-make-member-function-const): it changes the connection.
void Database::set_waits_for_locks(bool waits) {
  sqlite3_busy_handler(handle(), waits ? wait_while_busy : nullptr, nullptr);
}

// NOLINTNEXTLINE(readability-make-member-function-const): it changes the connection.
void Database::with_ticks(const std::function<void()>& tick, const std::function<void()>& work) {
  constexpr int steps_between_ticks = 10000;
  struct Ticker {
    sqlite3* handle;
    const std::function<void()>& tick;
    std::exception_ptr thrown;  // It cannot pass through SQLite.

    ~Ticker() { sqlite3_progress_handler(handle, 0, nullptr, nullptr); }
  } ticker{handle(), tick};
  const auto call = [](void* context) {
    Ticker& ticking = *static_cast<Ticker*>(context);
    try {
      ticking.tick();
    } catch (...) {
      ticking.thrown = std::current_exception();
    }
    return ticking.thrown ? 1 : 0;
  };
  sqlite3_progress_handler(handle(), steps_between_ticks, call, &ticker);
  try {
    work();
  } catch (const StoreError&) {
    if (!ticker.thrown) throw;
  }
  if (ticker.thrown) std::rethrow_exception(ticker.thrown);
}

const std::string& Database::readable_columns(const std::string& table,
                                              std::vector<std::string> (*names)()) {
  if (const auto known = readable_columns_.find(names); known != readable_columns_.end())
    return known->second;
  std::string list;
  for (const std::string& name : names()) {
    const bool exists =
        integer("SELECT 1 FROM pragma_table_info(?) WHERE name = ?", table, name) == 1;
    list.append(list.empty() ? "" : ", ").append(exists ? name : "NULL");
  }
  return readable_columns_[names] = list;
}

// NOLINTNEXTLINE(readability-make-member-function-const): it changes the database.
void Database::script(const std::string& sql) {
  check(handle(), sqlite3_exec(handle(), sql.c_str(), nullptr, nullptr, nullptr));
}

sqlite3_stmt* Database::prepared(std::string_view sql) {
  if (const auto known = statements_.find(sql); known != statements_.end())
    return known->second.get();
  sqlite3_stmt* statement = nullptr;
  check(handle(), sqlite3_prepare_v3(handle(), sql.data(), static_cast<int>(sql.size()),
                                     SQLITE_PREPARE_PERSISTENT, &statement, nullptr));
  statements_.try_emplace(std::string{sql}, statement, sqlite3_finalize);
  return statement;
}

int Database::changes() const { return sqlite3_changes(handle()); }

Setting::Setting(Database& database, std::string_view name, std::string_view value,
                 std::string_view usual)
    : database_(database), restore_(fmt::format("PRAGMA {} = {}", name, usual)) {
  database.script(fmt::format("PRAGMA {} = {}", name, value));
}

Transaction::Transaction(Database& database, Access access) : database_(database) {
  database_.run(access == Access::read ? "BEGIN" : "BEGIN IMMEDIATE");
}

Transaction::~Transaction() {
  // After a commit, and after some errors, there is nothing left to roll back.
  if (sqlite3_get_autocommit(database_.handle()) != 0) return;
  sqlite3_exec(database_.handle(), "ROLLBACK", nullptr, nullptr, nullptr);
}

}  // namespace battisi::store
