#include <boost/json/monotonic_resource.hpp>
#include <boost/json/parse.hpp>
#include <functional>

#include "battisi/protocol/codec.hpp"
#include "protocol/causes.hpp"
#include "reader.hpp"

namespace battisi::protocol {
namespace {

namespace json = boost::json;
using wire::Malformed;
using wire::Reader;

std::size_t keys_in_tree(const json::value& value) {
  std::size_t keys = 0;
  if (const json::object* object = value.if_object()) {
    for (const auto& member : *object) keys += 1 + keys_in_tree(member.value());
  } else if (const json::array* array = value.if_array()) {
    for (const json::value& item : *array) keys += keys_in_tree(item);
  }
  return keys;
}

// In valid JSON, every colon outside a string follows a key.
std::size_t keys_in_text(std::string_view line) {
  std::size_t keys = 0;
  bool in_string = false;
  for (std::size_t index = 0; index < line.size(); ++index) {
    if (line[index] == '\\') {
      ++index;
    } else if (line[index] == '"') {
      in_string = !in_string;
    } else if (line[index] == ':' && !in_string) {
      ++keys;
    }
  }
  return keys;
}

// Out of line, so that it is compiled once for all the lists that have the type.
template <class T>
[[gnu::noinline]] void read_fields(Reader& reader, T& body) {
  wire::fields(reader, body);
}

template <template <class...> class Body, class... Each>
bool read_body(std::string_view type, Reader& reader, Body<Each...>& body);

template <class T, class Body>
bool read_if_named(std::string_view type, Reader& reader, Body& body) {
  if constexpr (requires { T::type; }) {
    if (type != T::type) return false;
    read_fields(reader, body.template emplace<T>());
    return true;
  } else {
    return read_body(type, reader, body.template emplace<T>());
  }
}

// The alternative of Body whose `type` this is, filled in. Body is a variant or a OneOf.
template <template <class...> class Body, class... Each>
bool read_body(std::string_view type, Reader& reader, Body<Each...>& body) {
  return (read_if_named<Each>(type, reader, body) || ...);
}

void refuse_stray_rules(const json::object& object) {
  for (const auto& member : object) {
    const std::string_view key = member.key();
    if (std::ranges::find(rule_names, key) == rule_names.end() || member.value().is_null())
      continue;
    throw wire::bad_field(std::string{key},
                          std::string{key} + " is a rule, so it belongs inside rules");
  }
}

// Fills in the body of that type, or gives false if there is none.
using ReadBody = std::function<bool(std::string_view type, Reader& reader)>;

// Gives the line's id. Errors never quote the line, which may hold a PIN or a token.
Expected<std::optional<RequestId>, Undecodable> read_line(std::string_view line, bool is_request,
                                                          const ReadBody& fill_in) {
  std::array<unsigned char, 4096> scratch;
  json::monotonic_resource memory{scratch.data(), scratch.size()};
  json::parse_options options;
  options.max_depth = max_json_depth;
  boost::system::error_code failure;
  const json::value tree = json::parse(line, failure, &memory, options);
  if (failure) {
    return Undecodable{
        {ErrorCode::bad_json, "the line is not one UTF-8 JSON value: " + failure.message()}};
  }

  std::optional<RequestId> id;
  try {
    if (!tree.is_object()) throw Malformed{"a message must be a JSON object"};
    Reader reader{tree.get_object(), is_request};
    reader.if_set(is_request ? "id" : "re", id);
    std::int64_t spoken = version;
    reader.if_set("v", spoken);
    if (spoken != version) {
      throw Malformed{"v must be 1: this end speaks no other version",
                      ErrorCode::unsupported_version};
    }
    // The parser would keep the last of two, and the sender may have meant the first.
    if (is_request && keys_in_text(line) != keys_in_tree(tree))
      throw Malformed{"a key appears twice in one object"};
    std::string type;
    reader.always("type", type);
    if (!fill_in(type, reader))
      throw Malformed{"there is no request of type " + excerpt(type), ErrorCode::unknown_type};
    if (is_request) refuse_stray_rules(tree.get_object());
    return id;
  } catch (const Malformed& malformed) {
    if (!malformed.field) return Undecodable{{malformed.code, malformed.what()}, id};
    return Undecodable{refusal(cause::bad_field, malformed.what(), {.field = malformed.field}), id};
  }
}

template <class Decoded>
Expected<Decoded, Undecodable> decode(std::string_view line) {
  constexpr bool is_request = requires(Decoded each) { each.id; };
  decltype(Decoded::body) body;
  auto id = read_line(line, is_request, [&body](std::string_view type, Reader& reader) {
    if (read_body(type, reader, body)) return true;
    if constexpr (!is_request) body.template emplace<Unknown>();
    return !is_request;
  });
  if (!id) return id.error();
  return Decoded{std::move(body), *std::move(id)};
}

}  // namespace

Expected<Request, Undecodable> decode_request(std::string_view line) {
  return decode<Request>(line);
}

Expected<RequestLine, Undecodable> decode_request_line(std::string_view line) {
  return decode<RequestLine>(line);
}

Expected<MessageLine, Undecodable> decode_message_line(std::string_view line) {
  return decode<MessageLine>(line);
}

Expected<Message, Undecodable> decode_message(std::string_view line) {
  return decode<Message>(line);
}

}  // namespace battisi::protocol
