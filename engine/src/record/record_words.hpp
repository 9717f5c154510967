// The pieces that a text record is made of, each recognised in all the ways people write it.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "battisi/engine/record.hpp"

namespace battisi::record_words {

// Removes spaces of any kind from the front.
void skip_spaces(std::string_view& text);

// Whether a name in lower case is known for a tag even without quotes or brackets.
bool is_common_tag(std::string_view name);
// Whether it only describes the game, which is then worth more than the tag.
bool is_descriptive_tag(std::string_view name);
// In lower case: the word that a tag starts with, even one that has lost its bracket.
std::string name_of_tag(std::string_view text);
// Whether the text opens a tag, as against a title in brackets.
bool starts_tag(std::string_view text);
// Where the first `[Name "` is, or else the size of the text.
std::size_t find_quoted_tag(std::string_view text);
// Removes `[Name "value"]` from the front.
Expected<Tag> take_tag(std::string_view& text);

// Removes a word from the front, and gives it in lower case with ASCII for dashes and the like.
std::string take_word(std::string_view& text);
// The same, but a score is one word even as "1 - 0", or with the next game's "1." glued to it.
std::string take_word_or_score(std::string_view& text);
// Removes "12.", "12..." or "12)" from the front of a word.
bool take_move_number(std::string_view& word);
// Without the annotations at its end, such as "!?", "+=", "±" and "$14".
std::string_view without_marks(std::string_view word);

// "1-0", "0-1", "1/2-1/2" or "*", or draughts' "2-0", "0-2" or "1-1", from take_word.
std::optional<ClaimedResult> parse_score(std::string_view word);
// "c4"
std::optional<Point> parse_lone_point(std::string_view word);
// Reads "1.25s/5310 0.45s" into `efforts`, or gives false for any other comment.
bool read_efforts(std::string_view comment, std::vector<Effort>& efforts);
// These remove "c4-c5" or "c6xc4", and "12. ", from the front: the way that nearly every turn is
// written.
inline constexpr std::size_t plain_hop_bytes = 5;
std::optional<Hop> take_plain_hop(std::string_view& text);
bool take_plain_move_number(std::string_view& text);

}  // namespace battisi::record_words
