#include "battisi/engine/record_reader.hpp"

#include <algorithm>
#include <sstream>

#include "battisi/engine/text.hpp"
#include "record_builder.hpp"
#include "record_titles.hpp"
#include "record_words.hpp"

namespace battisi {
namespace {

using namespace record_words;

bool starts_line_comment(std::string_view text) {
  return text.front() == ';' || text.front() == '#' || text.front() == '%' ||
         text.starts_with("//");
}

bool starts_with_first_move(std::string_view line) {
  const std::string word = take_word(line);
  return word.starts_with("1.") && !word.starts_with("1..");
}

// Finds one game's tags, words and comments among lines, and where the game ends.
class Scanner {
 public:
  // It only looks ahead in `input`, where a line alone does not tell whose it is.
  explicit Scanner(TextInput& input) : input_(input) {}

  // Takes what is this game's from a line. Anything that it leaves starts the next game.
  void scan(std::string_view& line, std::size_t number);

  bool has_game() const { return !builder_.is_empty(); }
  bool is_in_remark() const { return in_comment_ || variations_ > 0; }
  bool is_complete() const { return builder_.has_score() || is_json_; }
  bool is_too_long() const { return bytes_ > max_record_bytes; }
  std::size_t first_line() const { return first_line_; }
  Expected<Record, RecordError> finish(std::vector<RecordError>& notes) &&;

 private:
  bool starts_next_game(std::string_view line) const;
  bool starts_next_tags(std::string_view line) const;
  bool leaves_remark_open(std::string_view line) const;
  std::string with_next_lines(std::string_view line) const;
  bool is_broken_tag(std::string_view line) const;
  void skip_broken_tag(std::string_view tag, const std::string& fault);
  bool is_title(std::string_view line) const;
  void skip_title(std::string_view& line);
  void count_bytes(std::size_t bytes);
  void scan_piece(std::string_view& text, std::size_t number);
  void scan_comment(std::string_view& text);
  void scan_tag(std::string_view& text);

  TextInput& input_;
  RecordBuilder builder_;
  std::size_t first_line_ = 0;
  std::size_t remark_line_ = 0;
  std::size_t bytes_ = 0;
  std::string comment_;
  bool in_comment_ = false;
  int variations_ = 0;
  bool after_blank_ = false;
  bool is_json_ = false;
};

bool Scanner::starts_next_game(std::string_view line) const {
  if (is_json_object(line) && !is_in_remark()) return has_game();
  if (!starts_tag(line)) {
    if (!after_blank_ || !starts_with_first_move(line)) return false;
    return is_in_remark() ? leaves_remark_open(line) : builder_.in_turns();
  }
  if (builder_.in_turns() || (has_game() && is_in_remark())) return true;
  return has_game() && starts_next_tags(line);
}

std::string Scanner::with_next_lines(std::string_view line) const {
  constexpr std::size_t look_ahead = 4096;
  return std::string{line.substr(0, look_ahead)}.append("\n").append(
      input_.peek(look_ahead).substr(0, look_ahead));
}

// A game may have tags alone, as a forfeit has. The next game's then show by repeating them: one
// does after a blank line, and else it takes two, after a result.
bool Scanner::starts_next_tags(std::string_view line) const {
  const auto is_repeat = [&](const std::string& name) {
    const bool is_red = name == "red" || name == "white";
    return builder_.has_tag(name) ||
           (after_blank_ && is_red && (builder_.has_tag("red") || builder_.has_tag("white")));
  };
  if (!after_blank_ && !builder_.has_tag("result")) return false;
  std::string_view rest = line;
  const auto first = take_tag(rest);
  const std::string first_name = first ? lower_case(first->name) : "";
  if (after_blank_ && is_repeat(first_name)) return true;
  if (!after_blank_ && first_name != "event" && !is_repeat(first_name)) return false;

  int wanted = after_blank_ ? 1 : 2;
  std::istringstream lines{with_next_lines(line)};
  for (std::string each; std::getline(lines, each) && trimmed(each).starts_with('[');) {
    for (rest = trimmed(each); starts_tag(rest); skip_spaces(rest)) {
      const auto tag = take_tag(rest);
      const std::string name = tag ? lower_case(tag->name) : "";
      if (is_common_tag(name) && is_repeat(name) && --wanted == 0) return true;
    }
  }
  return false;
}

bool Scanner::leaves_remark_open(std::string_view line) const {
  const std::string ahead = with_next_lines(line);
  const std::string_view marks = in_comment_ ? "{}" : "()";
  int depth = 1;
  for (const char letter : ahead) {
    depth += letter == marks[0] ? 1 : letter == marks[1] ? -1 : 0;
    if (depth == 0) return false;
  }
  return true;
}

void Scanner::skip_broken_tag(std::string_view tag, const std::string& fault) {
  const bool holds_more = find_quoted_tag(tag.substr(1)) < tag.size() - 1 || has_turns(tag);
  if (holds_more || !is_descriptive_tag(name_of_tag(tag))) return builder_.fail(fault);
  builder_.note(fault + ", so it is left out");
}

bool Scanner::is_broken_tag(std::string_view line) const {
  if (builder_.in_turns() || is_in_remark() || starts_tag(line) || starts_line_comment(line) ||
      line.front() == '{')
    return false;
  if (has_game() && line.front() == '[') return true;
  return line.ends_with("\"]") && find_quoted_tag(line) == line.size();
}

// Among turns, a title stands apart and starts with a word, so that no slip is taken for one.
bool Scanner::is_title(std::string_view line) const {
  if (is_in_remark() || starts_tag(line) || line.front() == '{') return false;
  if (builder_.in_turns() && !after_blank_) return false;
  if (has_turns(line)) return false;
  if (!has_game()) return true;
  const std::string word = take_word(line);
  return word.size() > 2 && word.find_first_of("0123456789") > 2 && !parse_score(word);
}

// A file that was joined to this one may start on the same line.
void Scanner::skip_title(std::string_view& line) {
  if (starts_line_comment(line)) {
    line = {};
    return;
  }
  std::string_view title = line.substr(0, find_quoted_tag(line));
  if (title.ends_with(' ') && !line.ends_with(']')) title = line;  // It only speaks of a tag.
  line.remove_prefix(title.size());
  if (builder_.in_turns()) {
    builder_.pass_over(title);
  } else if (is_bare_tag(title)) {
    builder_.note(excerpt(title) + R"( is passed over: a tag looks like [Red "Riya"])");
  }
}

void Scanner::count_bytes(std::size_t bytes) {
  if (!has_game() && !is_in_remark()) bytes_ = 0;
  bytes_ += bytes;
  if (bytes_ > max_record_bytes) builder_.fail("a record takes 1 MiB at most, as does a line");
}

void Scanner::scan(std::string_view& line, std::size_t number) {
  const std::size_t length = line.size();
  skip_spaces(line);
  if (line.empty()) {
    after_blank_ = true;
    return;
  }
  if (starts_next_game(line)) return;
  if (!has_game()) first_line_ = number;
  if (starts_tag(line)) {  // Whatever a title left open ends here.
    in_comment_ = false;
    variations_ = 0;
  }
  builder_.set_line(number);
  count_bytes(length);
  is_json_ = !is_in_remark() && is_json_object(line);
  if (is_json_) {
    builder_.fail("this is JSON among text records: give it a file of its own");
    line = {};
  } else if (is_broken_tag(line)) {
    skip_broken_tag(line, excerpt(line) + R"( is not a tag such as [Red "Riya"])");
    line = {};
  }
  if (!line.empty() && is_title(line)) skip_title(line);
  if (line.empty()) return;
  after_blank_ = false;
  for (; !line.empty() && !is_complete(); skip_spaces(line)) {
    if (builder_.in_turns() && !is_in_remark() && line.front() == '[' && starts_tag(line)) return;
    scan_piece(line, number);
  }
}

void Scanner::scan_piece(std::string_view& text, std::size_t number) {
  if (in_comment_) return scan_comment(text);
  const char first = text.front();
  if (starts_line_comment(text)) {
    text = {};
  } else if (first == '{' || first == '(') {
    if (!is_in_remark()) remark_line_ = number;
    in_comment_ = first == '{';
    comment_.clear();
    if (first == '(' && ++variations_ > max_record_nesting)
      builder_.fail("variations nest " + std::to_string(max_record_nesting) + " deep at most");
    text.remove_prefix(1);
    if (in_comment_) scan_comment(text);
  } else if (variations_ > 0) {
    if (first == ')') --variations_;
    const std::size_t skipped = first == ')' ? 1 : text.find_first_of("(){", 1);
    text.remove_prefix(std::min(skipped, text.size()));
  } else if (first == '[' && starts_tag(text)) {
    scan_tag(text);
  } else if (const std::string_view word = text.substr(0, plain_hop_bytes);
             const auto hop = take_plain_hop(text)) {
    builder_.add_hop(*hop, word);
  } else if (take_plain_move_number(text)) {
    builder_.add_move_number();
  } else {
    builder_.add_word(take_word_or_score(text));
  }
}

void Scanner::scan_comment(std::string_view& text) {
  constexpr std::size_t longest_timing = 512;
  const std::size_t end = std::min(text.find('}'), text.size());
  const std::string_view piece = text.substr(0, end);
  in_comment_ = end == text.size();
  text.remove_prefix(std::min(end + 1, text.size()));
  // Only a comment over several lines is copied.
  if ((in_comment_ || !comment_.empty()) && comment_.size() < longest_timing)
    comment_.append(piece) += ' ';
  if (!is_in_remark()) builder_.add_comment(comment_.empty() ? piece : comment_);
}

void Scanner::scan_tag(std::string_view& text) {
  const std::string_view whole = text;
  auto tag = take_tag(text);
  if (!tag) return skip_broken_tag(whole, tag.error().message);
  builder_.add_tag(*std::move(tag));
  text.remove_prefix(std::min(text.find_first_not_of("],.\""), text.size()));  // Slips of the hand.
}

Expected<Record, RecordError> Scanner::finish(std::vector<RecordError>& notes) && {
  if (is_in_remark()) {
    builder_.set_line(remark_line_);
    builder_.fail(variations_ > 0 ? "a ( is never closed" : "a { is never closed");
  }
  return std::move(builder_).finish(notes);
}

}  // namespace

std::string RecordError::text() const {
  return "line " + std::to_string(line) + (turn > 0 ? ", turn " + std::to_string(turn) : "") +
         ": " + message;
}

std::optional<Expected<Record, RecordError>> RecordReader::next() {
  Scanner scanner{input_};
  notes_.clear();
  do {
    if (unread_ == 0) {
      line_number_ = input_.line();
      if (!input_.take_line(line_, max_record_bytes)) break;
      if (line_.size() <= max_record_bytes) line_.erase(line_.find_last_not_of(" \t") + 1);
      unread_ = line_.size();
    }
    std::string_view rest = std::string_view{line_}.substr(line_.size() - unread_);
    scanner.scan(rest, line_number_);
    // A line that was too long has lost its end, so no later game on it can be trusted.
    const bool is_cut = line_.size() > max_record_bytes && scanner.is_too_long();
    unread_ = is_cut ? 0 : rest.size();
  } while (unread_ == 0 && !scanner.is_complete());
  if (!scanner.has_game() && !scanner.is_in_remark()) return std::nullopt;
  first_line_ = scanner.first_line();
  return std::move(scanner).finish(notes_);
}

Expected<Record, RecordError> parse_record(std::string_view bytes) {
  std::istringstream stream{std::string{bytes}};
  TextInput input{stream};
  if (auto record = RecordReader{input}.next()) return *std::move(record);
  return RecordError{input.line(), 0, "there is no game here"};
}

}  // namespace battisi
