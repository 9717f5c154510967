// A program's command line, described as data. CLI11 does the parsing, in one translation unit,
// because it is slow to compile.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "battisi/engine/expected.hpp"
#include "battisi/engine/names.hpp"
#include "battisi/engine/text.hpp"

namespace battisi::flags {

inline constexpr int exit_failure = 1;
inline constexpr int exit_usage = 2;

// Takes an option's value, or says what is wrong with it.
using Setter = std::function<std::optional<Problem>(std::string_view)>;

// `after_dashes` is for a subcommand's last positional argument: all that follows "--", one or
// more.
enum class Occurs : std::uint8_t { optional, required, any_number, one_or_more, after_dashes };

struct Option {
  std::string name;   // "--port", or "DEPTH" for a positional argument.
  std::string value;  // "N" in the help. A "--name" without one is a switch.
  std::string help;
  Setter set;
  Occurs occurs = Occurs::optional;
};

struct Command {
  std::string name;
  std::string help;
  std::vector<Option> options;
  std::function<int()> run;  // Owns whatever the setters write to. Gives the exit status.
  std::vector<Command> subcommands;
};

// For a `run` that finds its options at odds with each other.
struct UsageError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// Parses and runs. Wrong usage, or an exception, becomes one line on standard error.
int run(const Command& program, int argc, const char* const* argv);

// `Flag` is a bool, or an optional one.
template <class Flag>
Setter turn_on(Flag& target) {
  return [&target](std::string_view text) {
    target = text == "true";
    return std::optional<Problem>{};
  };
}

// `parse` takes a string_view and gives an Expected.
template <class Target, class Parse>
Setter parsed(Target& target, Parse parse) {
  return [&target, parse](std::string_view text) -> std::optional<Problem> {
    auto value = parse(text);
    if (!value) return value.error();
    target = *std::move(value);
    return std::nullopt;
  };
}

inline Expected<std::string> as_given(std::string_view text) { return std::string{text}; }

template <class Target>
Setter text(Target& target) {
  return parsed(target, as_given);
}

// For an option that occurs many times.
template <class Item, class Parse>
Setter appended(std::vector<Item>& target, Parse parse) {
  return [&target, parse](std::string_view text) {
    return parsed(target.emplace_back(), parse)(text);
  };
}

// `Number` is an integer or a duration.
template <class Number, class Target>
Setter number_as(Target& target, std::int64_t least, std::int64_t most) {
  return parsed(target, [=](std::string_view given) -> Expected<Number> {
    if (const auto value = parse_integer(given, least, most)) return static_cast<Number>(*value);
    return Problem{"expected a number from " + std::to_string(least) + " to " +
                   std::to_string(most) + ", not " + excerpt(given)};
  });
}

// The type itself, or what an optional one holds.
template <class Target>
using ValueOf = typename decltype(std::optional{std::declval<Target>()})::value_type;

template <class Target>
Setter number(Target& target, std::int64_t least, std::int64_t most) {
  return number_as<ValueOf<Target>>(target, least, most);
}

template <Named Enum>
Expected<Enum> parse_word(std::string_view given) {
  if (const auto value = from_name<Enum>(lower_case(given))) return *value;
  return Problem{"expected " + either_of(all_names<Enum>) + ", not " + excerpt(given)};
}

template <class Target>
Setter word(Target& target) {
  return parsed(target, parse_word<ValueOf<Target>>);
}

inline Option json_option(bool& json, std::string help = "Print one JSON object a line") {
  return {"--json", "", std::move(help), turn_on(json)};
}

}  // namespace battisi::flags
