// Writes JSON straight into the output. A state goes out for every hop to every recipient, and
// building a Boost.JSON tree for each would cost more than the rest of the move.
#include <algorithm>
#include <array>
#include <charconv>
#include <cstring>

#include "battisi/engine/notation.hpp"
#include "battisi/protocol/codec.hpp"
#include "fields.hpp"
#include "protocol/shared_state.hpp"

namespace battisi::protocol {
namespace {

constexpr auto needs_escape = [](char letter) {
  return static_cast<unsigned char>(letter) < 0x20 || letter == '"' || letter == '\\';
};

// The pieces that a Writer puts: the most bytes that each takes, and how it is copied.
std::size_t longest(char /*letter*/) { return 1; }
std::size_t longest(std::string_view text) { return text.size(); }
std::size_t longest(Point /*point*/) { return 2; }

char* copy_to(char* out, char letter) {
  *out = letter;
  return out + 1;
}
char* copy_to(char* out, std::string_view text) {
  std::memcpy(out, text.data(), text.size());
  return out + text.size();
}
char* copy_to(char* out, Point point) {
  const int number = point.number();
  if (number >= 10) *out++ = static_cast<char>('0' + number / 10);
  return copy_to(out, static_cast<char>('0' + number % 10));
}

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
    close_envelope();
  }

  template <class T>
  void always(std::string_view key, const T& field, wire::Range /*range*/ = {}) {
    put('"', key, "\":");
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
    put(R"("board":")", board_text(position), R"(",)");
    always("turn", position.turn);
    always("quiet", position.quiet);
  }

  [[gnu::noinline]] void open_envelope(std::string_view type, std::string_view id_key,
                                       const std::optional<RequestId>& id) {
    put('{');
    always("v", version);
    always("type", type);
    if_set(id_key, id);
  }
  void close_envelope() {
    close('}');
    flush();
  }

  // Of any length.
  void put_text(std::string_view text) {
    for (; text.size() > buffer_.size(); text.remove_prefix(buffer_.size()))
      put(text.substr(0, buffer_.size()));
    put(text);
  }
  std::size_t size() const { return out_.size() + used_; }
  [[gnu::noinline]] void flush() { out_.append(buffer_.data(), std::exchange(used_, 0)); }

 private:
  // Several variants have each type, and it is compiled once for them all.
  template <class T>
  [[gnu::noinline]] void write_fields(const T& body) {
    wire::fields(*this, body);
  }

  template <class T>
  [[gnu::noinline]] void write_rare(std::string_view key, const T& field) {
    always(key, field);
  }

  // With one look at the room that is left.
  void put(const auto&... pieces) {
    if ((longest(pieces) + ...) > buffer_.size() - used_) flush();
    char* end = buffer_.data() + used_;
    ((end = copy_to(end, pieces)), ...);
    used_ = static_cast<std::size_t>(end - buffer_.data());
  }

  // Each member ends in a comma; the bracket takes the last one's place.
  void close(char bracket) {
    if (buffer_[used_ - 1] == ',') --used_;
    put(bracket);
  }

  void write(bool flag) { flag ? put("true") : put("false"); }
  void write(NoClock /*none*/) { write(false); }
  void write(Millis time) { write(time.count()); }
  void write(Point point) { put(point); }
  void write(const Position& position) { write(position_text(position)); }
  void write(const std::string& text) { write(std::string_view{text}); }

  [[gnu::noinline]] void write(std::string_view text) {
    put('"');
    while (true) {
      const auto* special = std::ranges::find_if(text, needs_escape);
      put_text({text.begin(), special});
      if (special == text.end()) return put('"');
      put_escaped(*special);
      text = {special + 1, text.end()};
    }
  }

  void put_escaped(char letter) {
    if (letter == '\n') return put("\\n");
    if (letter == '"' || letter == '\\') return put('\\', letter);
    put("\\u00", letter < 0x10 ? '0' : '1', "0123456789abcdef"[letter & 0xF]);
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
    const auto over = hop.over();
    over ? put('[', hop.from, ',', hop.to, ',', *over, ']') : put('[', hop.from, ',', hop.to, ']');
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
      put('"', name_of(field), '"');
    } else {
      put('{');
      wire::fields(*this, field);
      close('}');
    }
  }

  std::string& out_;
  std::array<char, 1024> buffer_;  // Longer than any one `put`.
  std::size_t used_ = 0;
};

// Writes a state's members, but for those of OwnView, whose places it notes.
class GapWriter : public Writer {
 public:
  GapWriter(const GameState& state, std::string& out, std::array<std::size_t, 3>& gaps)
      : Writer(out), state_(state), gaps_(gaps) {}

  // With its keys inlined, each is copied in an instruction or two.
  [[gnu::flatten]] void write_state() {
    GameState::fields(*this, state_);
    flush();
  }

  void always(std::string_view key, const auto& field, wire::Range /*range*/ = {}) {
    if (!leaves_gap_for(&field)) Writer::always(key, field);
  }
  void if_set(std::string_view key, const auto& field, wire::Range /*range*/ = {}) {
    if (!leaves_gap_for(&field)) Writer::if_set(key, field);
  }

 private:
  bool leaves_gap_for(const void* field) {
    const bool is_own = field == &state_.you || field == &state_.claim || field == &state_.abort;
    if (is_own) gaps_[next_gap_++] = size();
    return is_own;
  }

  const GameState& state_;
  std::array<std::size_t, 3>& gaps_;
  std::size_t next_gap_ = 0;
};

}  // namespace

SharedStateText::SharedStateText(const GameState& state) {
  GapWriter{state, text_, gaps_}.write_state();
}

void SharedStateText::encode(const OwnView& own, const std::optional<RequestId>& re,
                             std::string& out) const {
  const std::string_view text = text_;
  const auto [you, claim, abort] = gaps_;
  Writer writer{out};
  writer.open_envelope(GameState::type, "re", re);
  writer.put_text(text.substr(0, you));
  writer.always("you", own.you);
  writer.put_text(text.substr(you, claim - you));
  writer.always("claim_ms", own.claim);
  writer.put_text(text.substr(claim, abort - claim));
  writer.if_set("abort_ms", own.abort);
  writer.put_text(text.substr(abort));
  writer.close_envelope();
}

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
