#include "record_words.hpp"

#include <algorithm>
#include <array>
#include <limits>

#include "battisi/engine/text.hpp"

namespace battisi::record_words {
namespace {

constexpr auto wide_spaces = words("\u00A0", "\u2009", "\u200B", "\u202F", "\u3000", "\uFEFF");
constexpr auto quotes = words("\"", "“", "”", "„", "'", "‘", "’");

// What word processors make of typed text.
constexpr std::array<std::pair<std::string_view, std::string_view>, 9> typography{{{"–", "-"},
                                                                                   {"—", "-"},
                                                                                   {"−", "-"},
                                                                                   {"\u2010", "-"},
                                                                                   {"\u2011", "-"},
                                                                                   {"→", "-"},
                                                                                   {"×", "x"},
                                                                                   {"…", "..."},
                                                                                   {"½", "1/2"}}};

bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }
bool is_letter(char letter) {
  return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z');
}
bool is_wide(char letter) { return static_cast<unsigned char>(letter) >= 0x80; }
// Ctrl-Z ends a file from DOS, which may have been joined to another.
bool is_space(char letter) {
  return letter == ' ' || (letter >= '\t' && letter <= '\r') || letter == '\x1A';
}

// Punctuation, mathematical signs, arrows, shapes and emoji.
bool is_wide_mark(char32_t letter) {
  return letter == U'±' || (letter >= 0x2010 && letter <= 0x2BFF) || letter == 0xFE0F ||
         letter >= 0x1F300;
}

// The bytes of the one annotation that ends the word, or 0.
std::size_t last_mark_bytes(std::string_view word) {
  if (std::string_view{"!?,.+-=#/~*"}.find(word.back()) != std::string_view::npos) return 1;
  if (is_wide(word.back())) {
    const std::size_t start = utf8_prefix(word, word.size() - 1).size();
    std::string_view last = word.substr(start);
    return is_wide_mark(take_code_point(last).value_or(0)) ? word.size() - start : 0;
  }
  const std::size_t sign = word.find_last_not_of("0123456789");
  return sign != std::string_view::npos && word[sign] == '$' ? word.size() - sign : 0;
}

inline bool take(std::string_view& text, std::string_view start) {
  if (text.empty() || text.front() != start.front() || !text.starts_with(start)) return false;
  text.remove_prefix(start.size());
  return true;
}

bool take_any(std::string_view& text, std::span<const std::string_view> starts) {
  return std::ranges::any_of(starts, [&](std::string_view start) { return take(text, start); });
}

template <class Predicate>
std::string_view take_while(std::string_view& text, Predicate holds) {
  const std::string_view taken{text.begin(), std::ranges::find_if_not(text, holds)};
  text.remove_prefix(taken.size());
  return taken;
}

// Removes `[Name` and the spaces after it.
std::string_view take_tag_name(std::string_view& text) {
  if (!take(text, "[")) return {};
  skip_spaces(text);
  if (text.empty() || !is_letter(text.front())) return {};
  const auto name =
      take_while(text, [](char each) { return is_letter(each) || is_digit(each) || each == '_'; });
  skip_spaces(text);
  if (take(text, ":") || take(text, "=")) skip_spaces(text);
  return name;
}

// Removes `"value"]`, if nothing in it is escaped.
std::optional<std::string_view> take_plain_value(std::string_view& text) {
  std::string_view rest = text;
  if (!take(rest, "\"")) return std::nullopt;
  const auto value = take_while(rest, [](char each) { return each != '"' && each != '\\'; });
  if (!take(rest, "\"]")) return std::nullopt;
  text = rest;
  return value;
}

// Where `\"]` ends a value after all, since no other quote does: its writer escapes nothing.
std::size_t find_closing_backslash(std::string_view value) {
  std::size_t found = std::string_view::npos;
  for (std::size_t at = 0; at < value.size(); ++at) {
    if (value[at] == '"')
      return trimmed(value.substr(at + 1)).starts_with(']') ? std::string_view::npos : found;
    if (value.substr(at).starts_with("\\\"]")) found = at;
    if (value[at] == '\\') ++at;
  }
  return found;
}

}  // namespace

void skip_spaces(std::string_view& text) {
  do {
    take_while(text, [](char each) { return is_space(each); });
  } while (!text.empty() && is_wide(text.front()) && take_any(text, wide_spaces));
}

bool is_common_tag(std::string_view name) {
  constexpr auto common = words("red", "blue", "white", "black", "date", "result", "reason",
                                "termination", "rules", "position", "fen", "redlevel", "bluelevel");
  return std::ranges::find(common, name) != common.end();
}

bool is_descriptive_tag(std::string_view name) {
  constexpr auto vital = words("setup", "origin", "whitelevel", "blacklevel", "hints", "takebacks",
                               "listed", "ruling", "ownruling", "ruledresult");
  if (name == "date" || name == "termination") return true;
  return name.size() > 2 && !is_common_tag(name) && std::ranges::find(vital, name) == vital.end();
}

std::string name_of_tag(std::string_view text) {
  take(text, "[");
  skip_spaces(text);
  return lower_case(take_while(text, is_letter));
}

bool starts_tag(std::string_view text) {
  const std::string_view name = take_tag_name(text);
  return !name.empty() && (take_any(text, quotes) || is_common_tag(lower_case(name)));
}

std::size_t find_quoted_tag(std::string_view text) {
  for (std::size_t at = text.find('['); at != std::string_view::npos; at = text.find('[', at + 1)) {
    std::string_view rest = text.substr(at);
    if (!take_tag_name(rest).empty() && take_any(rest, quotes)) return at;
  }
  return text.size();
}

Expected<Tag> take_tag(std::string_view& text) {
  Tag tag{std::string{take_tag_name(text)}};
  if (const auto plain = take_plain_value(text)) {
    tag.value = *plain;
    return tag;
  }
  // The writer escapes only its own quote, so a name of its may hold the others, and brackets.
  const bool has_own_quotes = text.starts_with('"') && text.find('"', 1) != std::string_view::npos;
  const bool quoted = take_any(text, quotes);
  const std::size_t backslash = has_own_quotes ? find_closing_backslash(text) : text.npos;
  const std::size_t left_at_backslash = backslash == text.npos ? 0 : text.size() - backslash;
  while (!text.empty()) {
    // A quote closes the value only before the bracket, so that one left unescaped does no harm.
    std::string_view rest = text;
    if (!quoted || (has_own_quotes ? take(rest, "\"") : take_any(rest, quotes))) {
      if (quoted) take_while(rest, [](char each) { return each == ' ' || each == '\t'; });
      if (take(rest, "]")) {
        text = rest;
        return tag;
      }
    }
    const bool is_escape = text.starts_with("\\\"") || text.starts_with("\\\\");
    if (is_escape && text.size() != left_at_backslash) text.remove_prefix(1);
    tag.value += text.front();
    text.remove_prefix(1);
  }
  return Problem{"the tag " + excerpt(tag.name) + " does not end with \"]"};
}

std::string take_word(std::string_view& text) {
  std::string word;
  while (!text.empty()) {
    const char letter = text.front();
    if (is_space(letter) || letter == '{' || letter == '(' || letter == ';') break;
    if (letter == '[' && !word.empty() && starts_tag(text)) break;
    if (is_wide(letter)) {
      if (take_any(text, wide_spaces)) break;
      const auto* plain = std::ranges::find_if(
          typography, [&](const auto& each) { return take(text, each.first); });
      if (plain != typography.end()) {
        word += plain->second;
        continue;
      }
    }
    word += letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
    text.remove_prefix(1);
  }
  return word;
}

std::string take_word_or_score(std::string_view& text) {
  constexpr auto scores = words("1-0", "0-1", "1/2-1/2", "*");
  for (const std::string_view score : scores) {
    if (text.front() == score.front() && text.starts_with(score) &&
        text.substr(score.size()).starts_with("1.")) {
      text.remove_prefix(score.size());
      return std::string{score};
    }
  }
  std::string word = take_word(text);
  constexpr auto score_starts = words("0", "1", "2", "0.5", "0-", "1-", "2-", "0.5-");
  if (word.ends_with('.') || std::ranges::find(score_starts, word) == score_starts.end())
    return word;
  std::string joined = word;
  std::string_view rest = text;
  for (int more = 0; more < 2; ++more) {
    skip_spaces(rest);
    joined += take_word(rest);
    if (!parse_score(joined)) continue;
    text = rest;
    return joined;
  }
  return word;
}

std::string_view without_marks(std::string_view word) {
  while (!word.empty()) {
    const std::size_t bytes = last_mark_bytes(word);
    if (bytes == 0) break;
    word.remove_suffix(bytes);
  }
  return word;
}

bool take_move_number(std::string_view& word) {
  std::string_view rest = word;
  if (take_while(rest, is_digit).empty()) return false;
  if (!rest.empty() && rest != ":" &&
      take_while(rest, [](char each) { return each == '.' || each == ')'; }).empty())
    return false;
  word = rest == ":" ? "" : rest;
  return true;
}

std::optional<ClaimedResult> parse_score(std::string_view word) {
  if (word == "*") return ClaimedResult{};
  const auto is = [&](auto... spellings) { return ((word == spellings) || ...); };
  if (is("1-0", "1:0", "2-0", "2:0")) return ClaimedResult{true, Side::red};
  if (is("0-1", "0:1", "0-2", "0:2")) return ClaimedResult{true, Side::blue};
  if (is("1/2-1/2", "1/2:1/2", "1/2", "0.5-0.5", "0,5-0,5", "1-1", "1:1", "draw"))
    return ClaimedResult{true};
  return std::nullopt;
}

std::optional<Point> parse_lone_point(std::string_view word) {
  if (word.size() != 2 || word[0] < 'a' || word[0] > 'e' || !is_digit(word[1])) return std::nullopt;
  return Point::from_number((word[1] - '1') * grid_columns + (word[0] - 'a'));
}

bool read_efforts(std::string_view comment, std::vector<Effort>& efforts) {
  efforts.clear();
  for (skip_spaces(comment); !comment.empty(); skip_spaces(comment)) {
    const auto ms = parse_seconds(take_while(
        comment, [](char each) { return is_digit(each) || each == '.' || each == ','; }));
    if (!ms || !(take(comment, "s") || take(comment, "S"))) return false;
    efforts.push_back({*ms});
    if (!take(comment, "/")) continue;
    const auto nodes = parse_integer(take_while(comment, [](char each) { return is_digit(each); }),
                                     0, std::numeric_limits<std::uint32_t>::max());
    if (!nodes) return false;
    efforts.back().nodes = static_cast<std::uint32_t>(*nodes);
  }
  return !efforts.empty();
}

std::optional<Hop> take_plain_hop(std::string_view& text) {
  const bool ends_word = text.size() == plain_hop_bytes ||
                         (text.size() > plain_hop_bytes && text[plain_hop_bytes] == ' ');
  if (!ends_word || (text[2] != '-' && text[2] != 'x')) return std::nullopt;
  const auto from = parse_lone_point(text.substr(0, 2));
  const auto to = parse_lone_point(text.substr(3, 2));
  if (!from || !to) return std::nullopt;
  text.remove_prefix(plain_hop_bytes);
  return Hop{*from, *to};
}

bool take_plain_move_number(std::string_view& text) {
  std::string_view rest = text;
  if (take_while(rest, [](char each) { return is_digit(each); }).empty() || !take(rest, ". "))
    return false;
  text = rest;
  return true;
}

}  // namespace battisi::record_words
