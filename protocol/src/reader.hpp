// Fills a struct from a parsed JSON object.
#pragma once

#include <algorithm>
#include <boost/json/value.hpp>
#include <cmath>

#include "battisi/engine/notation.hpp"
#include "battisi/engine/text.hpp"
#include "fields.hpp"

namespace battisi::protocol::wire {

namespace json = boost::json;

// Unwinds to the decoder's entry points, which return it as a value.
struct Malformed : std::runtime_error {
  explicit Malformed(const std::string& message, ErrorCode error = ErrorCode::bad_request)
      : std::runtime_error(message), code(error) {}
  ErrorCode code;
  std::optional<std::string> field;
};

inline Malformed bad_field(std::string field, const std::string& message) {
  Malformed malformed{message};
  malformed.field = std::move(field);
  return malformed;
}

inline std::optional<std::int64_t> integer_in(const json::value& value) {
  if (value.is_int64()) return value.get_int64();
  if (!value.is_double()) return std::nullopt;
  constexpr double largest_exact = 1e15;  // Beyond it, the parser's rounding can be off by one.
  const double number = value.get_double();
  if (std::abs(number) > largest_exact || number != std::floor(number)) return std::nullopt;
  return static_cast<std::int64_t>(number);
}

class Reader {
 public:
  // `strict` is for requests. `parent` is the reader whose current field holds this object.
  Reader(const json::object& object, bool strict, const Reader* parent = nullptr)
      : object_(object), strict_(strict), parent_(parent) {}

  template <class T>
  [[gnu::noinline]] void always(std::string_view key, T& field, Range range = {}) {
    constexpr bool nullable = requires { field.has_value(); };
    if (!if_set(key, field, range) && !nullable) fail("is missing");
  }

  // Out of line, or it would be compiled again for each of some 200 fields.
  template <class T>
  [[gnu::noinline]] bool if_set(std::string_view key, T& field, Range range = {}) {
    const json::value* value = find(key);
    range_ = range;
    if (value != nullptr) read(*value, field);
    return value != nullptr;
  }

  void fields_of(auto& part) { fields(*this, part); }

  void only_these() {
    for (const auto& member : object_) {
      if (!strict_ || std::ranges::find(keys_, std::string_view{member.key()}) != keys_.end())
        continue;
      throw bad_field(parent_->path(), parent_->path() + " has no option " + excerpt(member.key()) +
                                           "; expected " + either_of(keys_));
    }
  }

  void pin(std::optional<std::string>& pin) {
    const json::value* value = find("pin");
    if (value == nullptr) return;
    if (value->is_string()) return read(*value, pin);
    const auto number = integer_in(*value);
    if (!number) fail("must be a string of 4 digits");
    pin = std::to_string(*number);
    if (pin->size() < 4) pin->insert(0, 4 - pin->size(), '0');
  }

  void board_turn_and_quiet(Position& position) {
    std::string board;
    Side turn = Side::red;
    always("turn", turn);
    always("board", board);
    position = checked(parse_position(board + (turn == Side::red ? " r 0" : " b 0")));
    always("quiet", position.quiet, {0, max_draw_turns});
  }

 private:
  // Null counts as absent.
  const json::value* find(std::string_view key) {
    key_ = key;
    if (strict_ && parent_ != nullptr) keys_.push_back(key);
    const json::value* value = object_.if_contains(key);
    return value == nullptr || value->is_null() ? nullptr : value;
  }

  std::string path() const {
    return (parent_ != nullptr ? parent_->path() + "." : "") + std::string{key_};
  }

  [[noreturn]] void fail(const std::string& complaint) const {
    throw bad_field(path(), path() + " " + complaint);
  }

  template <class T>
  T checked(Expected<T> parsed) const {
    if (!parsed) throw bad_field(path(), path() + ": " + parsed.error().message);
    return *std::move(parsed);
  }

  std::string_view text(const json::value& value) const {
    if (!value.is_string()) fail("must be a string");
    return value.get_string();
  }

  std::int64_t integer(const json::value& value, Range limit) const {
    const auto number = integer_in(value);
    const Range range{std::max(limit.least, range_.least), std::min(limit.most, range_.most)};
    if (number && *number >= range.least && *number <= range.most) return *number;
    if (!number && range_.most == Range{}.most) fail("must be an integer");
    fail("must be an integer from " + std::to_string(range.least) + " to " +
         std::to_string(range.most));
  }

  void read(const json::value& value, std::string& field) { field = text(value); }
  void read(const json::value& value, Millis& field) { field = Millis{integer(value, {})}; }
  void read(const json::value& value, Position& field) {
    field = checked(parse_position(text(value)));
  }

  void read(const json::value& value, ErrorCode& field) {
    field = from_name<ErrorCode>(text(value)).value_or(ErrorCode::internal);
  }

  void read(const json::value& value, bool& field) {
    if (!value.is_bool()) fail("must be true or false");
    field = value.get_bool();
  }

  void read(const json::value& value, Point& field) {
    const auto point = Point::from_number(integer(value, {}));
    if (!point) fail("is not a point of the board");
    field = *point;
  }

  void read(const json::value& value, Hop& field) {
    if (!value.is_array() || value.get_array().size() < 2) fail("must hold [from, to] lists");
    read(value.get_array()[0], field.from);
    read(value.get_array()[1], field.to);
  }

  // Gives the number of parts, of which a point has `parts`.
  std::int64_t points(const json::value& value, int parts) const {
    const auto number =
        value.is_number() ? integer_in(value.to_number<double>() * parts) : std::nullopt;
    if (!number || !std::in_range<int>(*number) || *number < 0) fail("must be a number of points");
    return *number;
  }

  void read(const json::value& value, FinePoints& field) { field = {points(value, 4)}; }
  void read(const json::value& value, Points& field) {
    field = {static_cast<int>(points(value, 2))};
  }

  void read(const json::value& value, Score& field) {
    if (!value.is_array() || value.get_array().size() != 2) fail("must be a list of two numbers");
    read(value.get_array()[0], field.red);
    read(value.get_array()[1], field.blue);
  }

  void read(const json::value& value, std::vector<Position>& field) {
    if (!value.is_array()) fail("must be a list");
    for (const json::value& item : value.get_array()) {
      const auto position = parse_position(text(item));
      if (!position)
        fail("number " + std::to_string(field.size() + 1) + ": " + position.error().message);
      field.push_back(*position);
    }
  }

  void read(const json::value& value, RequestId& field) {
    if (const auto number = integer_in(value)) {
      field = *number;
    } else if (value.is_string() && value.get_string().size() <= max_request_id_bytes) {
      field = std::string{text(value)};
    } else {
      fail("must be an integer, or a string of up to 64 bytes");
    }
  }

  void read(const json::value& value, ClockChoice& field) {
    if (value.is_object()) return read(value, field.emplace<TimeControl>());
    if (!value.is_bool() || value.get_bool()) fail("must be {base_ms, increment_ms} or false");
    field = NoClock{};
  }

  template <class T>
  void read(const json::value& value, std::optional<T>& field) {
    T read_value{};
    read(value, read_value);
    field = std::move(read_value);
  }

  template <class T>
  void read(const json::value& value, std::vector<T>& items) {
    if (!value.is_array()) fail("must be a list");
    items.reserve(value.get_array().size());
    for (const json::value& item : value.get_array()) read(item, items.emplace_back());
  }

  template <class T>
  void read(const json::value& value, T& field) {
    if constexpr (std::integral<T>) {
      using Limits = std::numeric_limits<T>;
      field = static_cast<T>(integer(value, {Limits::min(), Limits::max()}));
    } else if constexpr (Named<T>) {
      const auto word = value.is_string() ? from_name<T>(text(value)) : std::nullopt;
      if (!word) fail("must be " + either_of(all_names<T>));
      field = *word;
    } else {
      if (!value.is_object()) fail("must be an object");
      Reader inner{value.get_object(), strict_, this};
      fields(inner, field);
    }
  }

  const json::object& object_;
  bool strict_;
  const Reader* parent_;
  std::string_view key_;
  Range range_;
  std::vector<std::string_view> keys_;  // For only_these, which no outermost object uses.
};

}  // namespace battisi::protocol::wire
