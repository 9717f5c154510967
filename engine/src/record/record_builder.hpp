// Makes one Record from its tags, words and comments, in the order that they were written.
#pragma once

#include "battisi/engine/record_reader.hpp"

namespace battisi {

// After its first error it only keeps track of where the game ends.
class RecordBuilder {
 public:
  void set_line(std::size_t line) { line_ = line; }
  void add_tag(Tag tag);
  void add_word(std::string_view word);
  // These two do the same for a word that is already read.
  void add_hop(Hop hop, std::string_view word);
  void add_move_number();
  void add_comment(std::string_view comment);
  void fail(std::string message, std::size_t turn = 0);
  // Text among the turns that was taken for a title.
  void pass_over(std::string_view text);
  void note(std::string message) { note(line_, std::move(message)); }

  bool is_empty() const { return given_tags_.empty() && !in_turns_ && !error_; }
  bool has_tag(std::string_view name) const;
  bool in_turns() const { return in_turns_; }
  bool has_score() const { return score_.has_value(); }

  Expected<Record, RecordError> finish(std::vector<RecordError>& notes) &&;

 private:
  void note(std::size_t line, std::string message);
  void add_tag_again(const Tag& first, const Tag& tag);
  void read_known_tag(std::string_view name, const Tag& tag);
  void read_position(std::string_view name, std::string_view value);
  void begin_turns();
  void add_bare_number(std::string_view word);
  void add_path(std::string_view word);
  void add_lone_point(Point point);
  void begin_hop(Point from);
  void play(Hop hop, std::string_view word);
  void play_capture(Hop ends, std::string_view word, bool ends_turn);
  void end_turn();
  void settle_result();

  Record record_;
  Rules rules_;
  std::optional<Position> start_;
  std::vector<Tag> given_tags_;       // With their names in lower case.
  std::vector<Tag> loose_reasons_;    // Heeded only where they fit the result.
  std::vector<Effort> turn_efforts_;  // Kept for its memory.
  std::vector<RecordError> notes_;
  std::optional<RecordError> passed_over_;
  ClaimedResult claim_;
  std::optional<ClaimedResult> score_;  // As written after the turns.
  std::optional<RecordError> error_;
  std::size_t line_ = 0;
  std::size_t turn_line_ = 0;
  std::size_t turns_ = 0;
  std::size_t turn_start_ = 0;    // The latest turn's first action.
  std::optional<Point> leaving_;  // The "c4" of "c4 c5".
  std::optional<Point> number_;   // The latest word, if it was a number that could be a point.
  bool needs_position_ = false;
  bool in_turns_ = false;
  bool left_open_ = false;  // The latest turn ended with an x.
};

}  // namespace battisi
