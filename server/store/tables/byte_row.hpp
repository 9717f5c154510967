// A row of columns as bytes, written and read as Rows are. Each column is a number that gives its
// kind and size, then its value. It is never stored, so it may change between versions.
#pragma once

#include "server/store/sqlite.hpp"
#include "server/store/tables/packing.hpp"

namespace battisi::store {

class ByteRowWriter {
 public:
  explicit ByteRowWriter(std::string& bytes) : bytes_(bytes) {}

  void bind(std::nullopt_t /*null*/) { put_number(bytes_, 0); }
  void bind(std::int64_t number) {
    put_number(bytes_, 1);
    put_number(bytes_, static_cast<std::uint64_t>(number));
  }
  void bind(std::string_view text) {
    put_number(bytes_, 2 + text.size());
    bytes_ += text;
  }

 private:
  std::string& bytes_;
};

// It consumes `bytes`, and throws StoreError where they are not what is asked for.
class ByteRowReader {
 public:
  explicit ByteRowReader(std::string_view& bytes) : bytes_(bytes) {}

  bool skip_if_null(std::size_t columns) {
    if (!bytes_.starts_with('\0')) return false;
    for (std::size_t column = 0; column < columns; ++column) expect(take_number(bytes_) == 0);
    return true;
  }
  std::int64_t integer() {
    expect(take_number(bytes_) == 1);
    return static_cast<std::int64_t>(take_number(bytes_));
  }
  std::string_view bytes() {
    const std::uint64_t kind = take_number(bytes_);
    expect(kind >= 2 && kind - 2 <= bytes_.size());
    const std::string_view text = bytes_.substr(0, static_cast<std::size_t>(kind - 2));
    bytes_.remove_prefix(text.size());
    return text;
  }

 private:
  static void expect(bool holds) {
    if (!holds) throw StoreError{"a game arrived garbled"};
  }

  std::string_view& bytes_;
};

}  // namespace battisi::store
