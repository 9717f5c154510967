// Prints the definitions of schema.json that follow from the structs. generate.py adds the rest.
#include <cxxabi.h>

#include <boost/json/parse.hpp>
#include <boost/json/serialize.hpp>
#include <boost/json/value.hpp>
#include <cctype>
#include <concepts>
#include <cstdlib>
#include <iostream>
#include <memory>
#include <optional>
#include <ranges>
#include <string>
#include <string_view>
#include <typeinfo>

#include "battisi/protocol/codec.hpp"
#include "battisi/protocol/one_of.hpp"
#include "battisi/protocol/player_name.hpp"
#include "fields.hpp"

namespace battisi::protocol::wire {
namespace {

namespace json = boost::json;

template <class T>
concept Optional = requires(T value) { value.has_value(); };

// "battisi::protocol::TimeControl" gives "time_control".
std::string snake_name(const std::type_info& type) {
  if (type == typeid(Seats)) return "seats";
  if (type == typeid(Score)) return "score";
  const std::unique_ptr<char, void (*)(void*)> demangled{
      abi::__cxa_demangle(type.name(), nullptr, nullptr, nullptr), std::free};
  const std::string_view whole = demangled.get();
  std::string name;
  for (const char letter : whole.substr(whole.rfind(':') + 1)) {
    if (std::isupper(letter) != 0 && !name.empty()) name += '_';
    name += static_cast<char>(std::tolower(letter));
  }
  return name;
}

json::object reference(const std::string& name) { return {{"$ref", "#/$defs/" + name}}; }

json::object or_null(json::object schema) {
  if (!schema.contains("type")) return {{"anyOf", {json::object{{"type", "null"}}, schema}}};
  schema["type"] = json::array{schema["type"], "null"};
  return schema;
}

json::object bounded(json::object schema, const Note& note) {
  if (!note.least && !note.most) return schema;
  const bool is_list = schema.at("type") == "array";
  const bool is_text = schema.at("type") == "string";
  if (note.least) schema[is_list ? "minItems" : (is_text ? "minLength" : "minimum")] = *note.least;
  if (note.most) schema[is_list ? "maxItems" : (is_text ? "maxLength" : "maximum")] = *note.most;
  return schema;
}

// The `io` of wire.hpp for one object. It adds the types that it meets to `definitions`.
class Describer {
 public:
  Describer(json::object& definitions, bool is_request)
      : definitions_(definitions), is_request_(is_request) {}

  template <class T>
  void always(std::string_view key, const T& /*member*/, const Note& note = {}) {
    add(key, schema_of<T>(note), note, Presence{.required = true, .nullable = Optional<T>});
  }

  // A request may give null for whatever it may leave out. A message has every member that cannot
  // be empty.
  template <class T>
  void if_set(std::string_view key, const T& /*member*/, Note note = {}) {
    if (Is<T, std::optional<bool>> && !is_request_ && note.form.empty()) note.form = "only_true";
    constexpr bool can_be_empty = Optional<T> || std::ranges::range<T>;
    add(key, schema_of<T>(note), note,
        Presence{.required = !is_request_ && !can_be_empty, .nullable = is_request_});
  }

  void always(std::string_view key, const auto& member, Range range) {
    always(key, member, Note{.least = range.least, .most = range.most});
  }
  void if_set(std::string_view key, const auto& member, Range range) {
    if_set(key, member, Note{.least = range.least, .most = range.most});
  }

  void fields_of(const auto& part) { fields(*this, part); }
  void only_these() {
    if (is_request_) object_["additionalProperties"] = false;
  }
  void pin(const std::optional<std::string>& pin) { if_set("pin", pin, Note{"given_pin"}); }
  void board_turn_and_quiet(const Position& position) {
    always("board", std::string{}, Note{"board"});
    always("turn", position.turn);
    always("quiet", position.quiet, Range{0, max_draw_turns});
  }

  template <class T>
  json::object object_of() && {
    // That of a line may not hold for an entry of a page.
    if constexpr (requires { T::about; } && !IsMessage<T>) object_["description"] = T::about;
    object_["type"] = "object";
    fields_of(T{});
    if (!required_.empty()) object_["required"] = required_;
    object_["properties"] = properties_;
    return object_;
  }

  // An object in its envelope.
  template <class T>
  json::object line_of() && {
    object_["description"] = T::about;
    add("type", {{"const", T::type}}, {}, Presence{.required = true});
    if (is_request_) {
      add("v", {{"enum", {version, nullptr}}});
      add("id", reference("id"));
    } else {
      add("v", {{"const", version}}, {}, Presence{.required = true});
      if (answers_one_of<T, RequestTypes> || Is<T, Error>) add("re", reference("request_id"));
    }
    json::object line = std::move(*this).object_of<T>();
    if constexpr (requires { T::lacks; }) {
      for (const std::string_view key : T::lacks) line["properties"].as_object().stable_erase(key);
    }
    return line;
  }

 private:
  struct Presence {
    bool required;
    bool nullable;
  };

  void add(std::string_view key, json::object schema, const Note& note = {},
           Presence presence = {}) {
    if (presence.nullable) schema = or_null(std::move(schema));
    if (!note.about.empty()) schema["description"] = note.about;
    if (presence.required) required_.emplace_back(key);
    properties_[key] = std::move(schema);
  }

  // Requests are read more kindly than messages are written.
  std::string name_here(std::string_view name) const {
    if (is_request_ && name == "game_id") return "any_case_game_id";
    if (is_request_ && name == "time_control") return "clock_choice";
    return std::string{name};
  }

  template <class T>
  json::object schema_of(const Note& note) {
    if constexpr (Optional<T>) {
      return schema_of<typename T::value_type>(note);
    } else if constexpr (std::ranges::range<T> && !Is<T, std::string>) {
      const json::object item = schema_of<typename T::value_type>(Note{note.form});
      return bounded({{"type", "array"}, {"items", item}}, note);
    } else {
      return note.form.empty() ? bounded(single<T>(), note) : reference(name_here(note.form));
    }
  }

  template <class T>
  json::object single() {
    if constexpr (Is<T, bool>) {
      return {{"type", "boolean"}};
    } else if constexpr (Is<T, std::string>) {
      return {{"type", "string"}};
    } else if constexpr (std::unsigned_integral<T> || Is<T, Millis>) {
      return {{"type", "integer"}, {"minimum", 0}};
    } else if constexpr (std::integral<T>) {
      return {{"type", "integer"}};
    } else if constexpr (Is<T, ClockChoice>) {
      return {{"anyOf", {json::object{{"const", false}}, single<TimeControl>()}}};
    } else {
      const std::string name = name_here(snake_name(typeid(T)));
      define<T>(name);
      return reference(name);
    }
  }

  template <class T>
  void define(const std::string& name) {
    if constexpr (Named<T>) {
      definitions_[name] = {{"enum", json::array(all_names<T>.begin(), all_names<T>.end())}};
    } else if constexpr (!AnyOf<T, Point, Position, Hop, Points, FinePoints, Score>) {
      // A welcome's defaults are the choices of a request.
      json::object object =
          Describer{definitions_, is_request_ || Is<T, RuleChoices>}.object_of<T>();
      definitions_[name] = std::move(object);
    }
  }

  json::object& definitions_;
  bool is_request_;
  json::object object_;
  json::object properties_;
  json::array required_;
};

template <class T>
void describe_line(const std::string& direction, json::object& definitions) {
  if constexpr (!Is<T, Unknown>) {
    const std::string type{T::type};
    json::object line = Describer{definitions, direction == "request"}.line_of<T>();
    definitions[direction + "." + type] = std::move(line);
  }
}

template <class Request>
void describe_reply(json::object& definitions) {
  if constexpr (!std::is_void_v<typename Request::Reply>) {
    definitions["reply." + std::string{Request::type}] =
        reference("message." + std::string{Request::Reply::type});
  }
}

// The `io` that gives a value to the optional member under `key`.
struct Giver {
  std::string_view key;

  void always(const auto&... /*field*/) const {}

  template <class T>
  void if_set(std::string_view name, std::optional<T>& member, const auto&... /*note*/) const {
    if (name != key) return;
    member.emplace();
    if constexpr (Is<T, bool>) member = true;
  }
};

// True, false, or the field on which it depends.
template <class Request>
json::value repeatability(const json::object& definitions) {
  const bool when_bare = is_repeatable(Request{});
  if constexpr (requires(Request request) { request.repeatable(); }) {
    const json::value& line = definitions.at("request." + std::string{Request::type});
    for (const auto& field : line.at("properties").as_object()) {
      Request request;
      const Giver giver{field.key()};
      fields(giver, request);
      if (request.repeatable() != when_bare)
        return json::object{{when_bare ? "without" : "with", field.key()}};
    }
  }
  return when_bare;
}

template <class Message>
void note_if_pushed(json::array& pushed) {
  if constexpr (!Is<Message, Unknown>) {
    if (Message::pushed) pushed.push_back(reference("message." + std::string{Message::type}));
  }
}

json::object constants() {
  return {{"default_port", default_port},
          {"max_line_bytes", max_line_bytes},
          {"max_name_code_points", max_name_code_points},
          {"max_event_name_code_points", max_event_name_code_points},
          {"max_announcement_code_points", max_announcement_code_points},
          {"max_list_bytes", max_list_bytes},
          {"max_cards_at_once", CardsPage::most_cards},
          {"empty_review_wait_ms", ReviewPage::wait_when_empty.count()},
          {"guru_prefix", std::string{guru_id} + ':'},
          {"beads_per_side", beads_per_side},
          {"min_draw_turns", min_draw_turns},
          {"max_draw_turns", max_draw_turns},
          {"standard_rules", json::parse(encoded(Message{GameState{}})).at("rules")}};
}

template <class... Requests, class... Messages>
json::object definitions_of(lists::Types<Requests...> /*requests*/,
                            lists::Types<Messages...> /*messages*/) {
  json::object definitions;
  (describe_line<Requests>("request", definitions), ...);
  (describe_line<Messages>("message", definitions), ...);
  (describe_reply<Requests>(definitions), ...);
  json::array pushed;
  (note_if_pushed<Messages>(pushed), ...);
  json::object repeatable;
  ((repeatable[Requests::type] = repeatability<Requests>(definitions)), ...);
  definitions["push"] = {{"oneOf", pushed}};
  definitions["repeatable"] = {{"const", repeatable}};
  definitions["constants"] = {{"const", constants()}};
  return definitions;
}

}  // namespace
}  // namespace battisi::protocol::wire

// NOLINTNEXTLINE(bugprone-exception-escape): only a Note that does not fit its member throws
int main() {
  using namespace battisi::protocol;
  std::cout << boost::json::serialize(wire::definitions_of(RequestTypes{}, MessageTypes{})) << '\n';
}
