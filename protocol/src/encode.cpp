// Writes JSON straight into the output. A state goes out for every hop to every recipient, and
// building a Boost.JSON tree for each would cost more than the rest of the move.
#include <array>
#include <charconv>
#include <cstring>

#include "battisi/engine/notation.hpp"
#include "battisi/protocol/codec.hpp"
#include "fields.hpp"

namespace battisi::protocol {
namespace {

class Writer {
 public:
  explicit Writer(std::string& out) : out_(out) {}

  template <class Body>
  void envelope(const Body& body, std::string_view id_key, const std::optional<RequestId>& id) {
    const auto write_each = [&](const auto& each) {
      open_envelope(each.type, id_key, id);
      write_fields(each);
    };
    visit_innermost(write_each, body);
    close('}');
    flush();
  }

  template <class T>
  void always(std::string_view key, const T& field, wire::Range /*range*/ = {}) {
    put('"');
    put(key);
    put("\":");
    write(field);
    put(',');
  }
  template <class T>
  void if_set(std::string_view key, const T& field, wire::Range /*range*/ = {}) {
    if constexpr (requires { field.has_value(); }) {
      if (field) write_rare(key, *field);
    } else if constexpr (std::is_same_v<T, TimeControl>) {
      if (field != TimeControl{}) write_rare(key, field);
    } else {
      always(key, field);
    }
  }
  void fields_of(const auto& part) { wire::fields(*this, part); }
  void only_these() {}
  void pin(const std::optional<std::string>& pin) { if_set("pin", pin); }
  void board_turn_and_quiet(const Position& position) {
    always("board", board_text(position));
    always("turn", position.turn);
    always("quiet", position.quiet);
  }

 private:
  [[gnu::noinline]] void open_envelope(std::string_view type, std::string_view id_key,
                                       const std::optional<RequestId>& id) {
    put('{');
    always("v", version);
    always("type", type);
    if_set(id_key, id);
  }

  // Several variants have each type, and it is compiled once for them all.
  template <class T>
  [[gnu::noinline]] void write_fields(const T& body) {
    wire::fields(*this, body);
  }
  // With its keys inlined, each is copied in an instruction or two.
  [[gnu::noinline, gnu::flatten]] void write_fields(const GameState& state) {
    wire::fields(*this, state);
  }

  template <class T>
  [[gnu::noinline]] void write_rare(std::string_view key, const T& field) {
    always(key, field);
  }

  [[gnu::noinline]] void flush() { out_.append(buffer_.data(), std::exchange(used_, 0)); }

  void put(std::string_view piece) {
    if (piece.size() > buffer_.size() - used_) flush();
    std::memcpy(buffer_.data() + used_, piece.data(), piece.size());
    used_ += piece.size();
  }
  void put(char letter) { put({&letter, 1}); }

  // Each member ends in a comma; the bracket takes the last one's place.
  void close(char bracket) {
    if (buffer_[used_ - 1] == ',') --used_;
    put(bracket);
  }

  void write(bool flag) { flag ? put("true") : put("false"); }
  void write(NoClock /*none*/) { write(false); }
  void write(Millis time) { write(time.count()); }
  void write(Point point) { write(point.number()); }
  void write(const Position& position) { write(position_text(position)); }
  void write(const std::string& text) { write(std::string_view{text}); }

  [[gnu::noinline]] void write(std::string_view text) {
    put('"');
    for (const char letter : text) {
      const auto code = static_cast<unsigned char>(letter);
      if (code >= 0x20) {
        if (letter == '"' || letter == '\\') put('\\');
        put(letter);
      } else if (letter == '\n') {
        put("\\n");
      } else {
        put(code < 0x10 ? "\\u000" : "\\u001");
        put("0123456789abcdef"[code & 0xFU]);
      }
    }
    put('"');
  }

  void write(Points points) { write(FinePoints{2 * std::int64_t{points.halves}}); }
  void write(FinePoints points) {
    constexpr auto fractions = words("", ".25", ".5", ".75");
    write(points.quarters / 4);
    put(fractions[static_cast<std::size_t>(points.quarters & 3)]);
  }

  void write(const Score& score) {
    put('[');
    write(score.red);
    put(',');
    write(score.blue);
    put(']');
  }

  void write(Hop hop) {
    put('[');
    write(hop.from);
    put(',');
    write(hop.to);
    if (const auto over = hop.over()) {
      put(',');
      write(*over);
    }
    put(']');
  }

  template <class T>
  void write(const std::optional<T>& field) {
    field ? write(*field) : put("null");
  }

  template <class... T>
  void write(const std::variant<T...>& field) {
    std::visit([this](const auto& each) { write(each); }, field);
  }

  template <class T>
  void write(const std::vector<T>& items) {
    put('[');
    for (const T& item : items) {
      write(item);
      put(',');
    }
    close(']');
  }

  template <class T>
  void write(const T& field) {
    if constexpr (std::integral<T>) {
      constexpr std::size_t longest_integer = 20;
      if (buffer_.size() - used_ < longest_integer) flush();
      const char* end = std::to_chars(buffer_.data() + used_, buffer_.end(), field).ptr;
      used_ = static_cast<std::size_t>(end - buffer_.data());
    } else if constexpr (Named<T>) {
      write(name_of(field));
    } else {
      put('{');
      wire::fields(*this, field);
      close('}');
    }
  }

  std::string& out_;
  std::array<char, 1024> buffer_;  // Longer than any one piece.
  std::size_t used_ = 0;
};

}  // namespace

void encode(const Request& request, std::string& out) {
  Writer{out}.envelope(request.body, "id", request.id);
}

void encode(const Message& message, std::string& out) {
  Writer{out}.envelope(message.body, "re", message.re);
}

template <AnyOf<RequestLine, MessageLine> Line>
void encode(const Line& line, std::string& out) {
  if constexpr (std::is_same_v<Line, RequestLine>) {
    Writer{out}.envelope(line.body, "id", line.id);
  } else {
    Writer{out}.envelope(line.body, "re", line.re);
  }
}
template void encode(const RequestLine& line, std::string& out);
template void encode(const MessageLine& line, std::string& out);

}  // namespace battisi::protocol
