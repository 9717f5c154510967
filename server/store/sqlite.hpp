// SQLite with owners and exceptions. Values only ever reach it as bound parameters.
#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "battisi/engine/names.hpp"

struct sqlite3;
struct sqlite3_stmt;

namespace battisi::store {

struct StoreError : std::runtime_error {
  enum class Cause : std::uint8_t {
    other,
    damage,        // Statements that touch other rows may still work.
    cannot_write,  // The disk may be full, read-only or failing.
    in_use,        // Another program holds a lock.
  };

  explicit StoreError(const std::string& message, Cause why = Cause::other)
      : std::runtime_error(message), cause(why) {}
  bool is_damage() const { return cause == Cause::damage; }

  Cause cause;
};

inline StoreError damage(const std::string& what) {
  return StoreError{what, StoreError::Cause::damage};
}

// Runs `work`, and gives what was damaged if that stopped it. Any other failure is thrown on. After
// damage SQLite refuses all writes until the transaction ends.
template <class Work>
std::optional<std::string> damage_in(Work work) {
  try {
    work();
    return std::nullopt;
  } catch (const StoreError& error) {
    if (!error.is_damage()) throw;
    return error.what();
  }
}

struct Blob {
  std::string_view bytes;
};

// One run of a statement that the Database keeps. Columns are read from left to right.
class Rows {
 public:
  explicit Rows(sqlite3_stmt* statement) : statement_(statement) {}
  Rows(Rows&& other) noexcept
      : statement_(std::exchange(other.statement_, nullptr)), bound_(other.bound_) {}
  ~Rows();

  void bind(std::nullopt_t /*null*/);
  void bind(std::int64_t number);
  void bind(std::string_view text);
  void bind(Blob blob);
  void bind(std::chrono::milliseconds time) { bind(std::int64_t{time.count()}); }
  void bind(Named auto word) { bind(name_of(word)); }
  template <class T>
  void bind(const std::optional<T>& value) {
    value ? bind(*value) : bind(std::nullopt);
  }

  // Moves to the next row; false at the end.
  bool next();
  // The same without the cost of an exception: nothing if a damaged page is in the way.
  std::optional<bool> next_unless_damaged();

  // Skips the next columns if the first of them is null.
  bool skip_if_null(std::size_t columns);
  std::int64_t integer();
  std::string_view bytes();  // Of text or a blob; it lasts until the next row.
  std::optional<std::int64_t> optional_integer() {
    return skip_if_null(1) ? std::nullopt : std::optional{integer()};
  }
  std::optional<std::string> optional_text() {
    return skip_if_null(1) ? std::nullopt : std::optional{std::string{bytes()}};
  }

 private:
  sqlite3_stmt* statement_;
  int bound_ = 0;
  int column_ = 0;
};

enum class Access : std::uint8_t { read, write, create };

class Database {
 public:
  // How long a statement waits for another program's transaction.
  static constexpr std::chrono::milliseconds busy_wait{10000};

  Database(const std::filesystem::path& file, Access access);
  // Reads a file that nobody is writing, with its log if it has one. It takes no lock and makes no
  // file, so it changes nothing and works on a full or read-only disk.
  static Database at_rest(const std::filesystem::path& file);

  // For a lock that must outlast the connection.
  void hold_until_closed(std::shared_ptr<void> lock) { held_.push_back(std::move(lock)); }
  void forget_columns() { readable_columns_.clear(); }  // After a migration.
  void set_waits_for_locks(bool waits);

  // Calls `tick` every so often while `work` runs statements. What `tick` throws ends the work.
  void with_ticks(const std::function<void()>& tick, const std::function<void()>& work);

  // Several statements without parameters.
  void script(const std::string& sql);

  // The same SQL must not be run again while its Rows live.
  template <class... Values>
  Rows query(std::string_view sql, const Values&... values) {
    Rows rows{prepared(sql)};
    (rows.bind(values), ...);
    return rows;
  }

  // Gives the number of rows that it changed.
  template <class... Values>
  int run(std::string_view sql, const Values&... values) {
    query(sql, values...).next();
    return changes();
  }

  // The first column of the first row, unless there is none or it is null.
  template <class... Values>
  std::optional<std::int64_t> integer(std::string_view sql, const Values&... values) {
    Rows rows = query(sql, values...);
    return rows.next() ? rows.optional_integer() : std::nullopt;
  }

  // "a, b, NULL": each name, or NULL where an older version of the table lacks that column.
  const std::string& readable_columns(const std::string& table,
                                      std::vector<std::string> (*names)());

  // An older version may lack it.
  bool has_table(std::string_view table) {
    return integer("SELECT 1 FROM pragma_table_info(?)", table).has_value();
  }

  int changes() const;  // Rows that the latest statement changed.
  sqlite3* handle() const { return handle_.get(); }

 private:
  Database(const std::string& name, int flags, const char* file_system);

  sqlite3_stmt* prepared(std::string_view sql);

  std::vector<std::shared_ptr<void>> held_;
  std::unique_ptr<sqlite3, int (*)(sqlite3*)> handle_;
  std::map<std::string, std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)>, std::less<>>
      statements_;
  std::map<std::vector<std::string> (*)(), std::string> readable_columns_;
};

// A pragma that is put back as the writer usually has it.
class Setting {
 public:
  Setting(Database& database, std::string_view name, std::string_view value,
          std::string_view usual);
  Setting(const Setting&) = delete;
  Setting& operator=(const Setting&) = delete;
  // A failure ends the program, since play must never go on without its syncs.
  ~Setting() { database_.script(restore_); }  // NOLINT(bugprone-exception-escape)

  // Commits do not wait for the disk meanwhile.
  static Setting unsynced(Database& database) {
    return {database, "synchronous", "NORMAL", "FULL"};
  }

 private:
  Database& database_;
  std::string restore_;
};

// Rolls back unless it is committed.
class Transaction {
 public:
  Transaction(Database& database, Access access);
  Transaction(const Transaction&) = delete;
  Transaction& operator=(const Transaction&) = delete;
  ~Transaction();

  void commit() { database_.run("COMMIT"); }

 private:
  Database& database_;
};

}  // namespace battisi::store
