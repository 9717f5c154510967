#include "record_builder.hpp"

#include <algorithm>
#include <utility>

#include "battisi/engine/notation.hpp"
#include "battisi/engine/text.hpp"
#include "record_words.hpp"

namespace battisi {
namespace {

using namespace record_words;

// Such as "1 - 0", which may have spaces in a tag.
std::optional<ClaimedResult> parse_result_tag(std::string_view value) {
  std::string joined;
  for (skip_spaces(value); !value.empty() && value.front() != '('; skip_spaces(value)) {
    const std::string word = take_word(value);
    if (word.empty() && !value.empty()) return std::nullopt;
    joined += word;
  }
  return parse_score(joined);
}

// The chains of jumps that join two points: none, the only one, or two of several. With
// `ends_turn`, only those after which the turn may end.
std::vector<Path> chain_routes(const State& state, Hop ends, bool ends_turn) {
  std::vector<Path> routes;
  if (state.result()) return routes;
  Path path{ends.from};
  const auto visit = [&](Move move, bool may_end) {
    path.erase(path.begin() + count(move.captured()), path.end());
    path.push_back(move.to());
    if (move.to() == ends.to && (may_end || !ends_turn)) routes.push_back(path);
    return routes.size() > 1 ? Walk::stop : Walk::deeper;
  };
  walk_jumps(state.position(), state.rules(), ends.from.mask() & state.position().mover, visit);
  return routes;
}

}  // namespace

void RecordBuilder::fail(std::string message, std::size_t turn) {
  if (!error_) error_ = RecordError{line_, turn, std::move(message)};
}

void RecordBuilder::note(std::size_t line, std::string message) {
  if (notes_.size() < max_record_notes) notes_.push_back({line, 0, std::move(message)});
}

void RecordBuilder::pass_over(std::string_view text) {
  if (passed_over_) return;
  passed_over_ = {line_, 0,
                  excerpt(text) + " is passed over, and the game has no result such as 1-0"};
}

bool RecordBuilder::has_tag(std::string_view name) const {
  return std::ranges::find(given_tags_, lower_case(name), &Tag::name) != given_tags_.end();
}

void RecordBuilder::add_tag(Tag tag) {
  if (given_tags_.size() == max_record_tags)
    return fail("a record has " + std::to_string(max_record_tags) + " tags at most");
  const std::string name = lower_case(tag.name);
  if (const auto first = std::ranges::find(given_tags_, name, &Tag::name);
      first != given_tags_.end())
    return add_tag_again(*first, tag);
  given_tags_.push_back({name, tag.value});
  tag.line = line_;
  read_known_tag(name, tag);
  if (name != "result" && name != "reason" && name != "rules" && name != "position")
    record_.tags.push_back(std::move(tag));
}

void RecordBuilder::add_tag_again(const Tag& first, const Tag& tag) {
  if (first.value == tag.value) return;
  const std::string message = "the tag " + excerpt(tag.name) + " is given twice";
  if (!is_descriptive_tag(first.name) && is_common_tag(first.name)) return fail(message);
  note(message + ", so the second is left out");
}

void RecordBuilder::read_known_tag(std::string_view name, const Tag& tag) {
  const std::string_view value = trimmed(tag.value);
  if (value.empty() || value == "?" || value == "-") return;
  if (name == "result") {
    const auto score = parse_result_tag(value);
    if (!score) return fail("Result must be 1-0, 0-1, 1/2-1/2 or *, not " + excerpt(value));
    claim_ = {score->decided, score->winner, claim_.reason};
  } else if (name == "reason" || name == "termination") {
    if (name == "reason") claim_.reason = parse_reason(value);
    // These two of PGN's say no more than the result does.
    const std::string word = lower_case(value);
    if (word != "normal" && word != "unterminated") loose_reasons_.push_back(tag);
  } else if (name == "rules") {
    const auto rules = parse_rules(value);
    if (!rules) return fail("Rules: " + rules.error().message);
    rules_ = *rules;
  } else if (name == "position" || name == "fen") {
    read_position(name == "fen" ? "FEN" : "Position", value);
  } else if (name == "setup" && value != "0") {
    needs_position_ = true;
    if (parse_position(value)) read_position("SetUp", value);
  }
}

void RecordBuilder::read_position(std::string_view name, std::string_view value) {
  const auto position = parse_position(value);
  if (!position) return fail(std::string{name} + ": " + position.error().message);
  if (start_ && *start_ != *position) return fail("the tags give two different positions");
  start_ = *position;
}

void RecordBuilder::begin_turns() {
  if (std::exchange(in_turns_, true)) return;
  if (needs_position_ && !start_) fail("SetUp announces a position, but no FEN tag gives it");
  record_.game = {start_.value_or(opening_under(rules_)), rules_};
  if (!is_playable(record_.game.start(), rules_)) fail("the game is already over in its Position");
}

void RecordBuilder::add_word(std::string_view word) {
  begin_turns();
  if (std::string_view rest = word; take_move_number(rest) && rest.empty())
    return add_bare_number(word);
  if (word != "*") word = without_marks(word);
  if (const auto score = parse_score(word)) {
    score_ = score;
    return;
  }
  if (error_) return;
  take_move_number(word);
  // What remains of "c4 - c5" and "1 ...", and the annotation for a novelty.
  if (word.empty() || word == "x" || word == "n") return;
  number_.reset();
  const std::size_t first = std::min(word.find_first_not_of("-x."), word.size() - 1);
  const std::size_t end = word.find_last_not_of("-x") + 1;
  const auto point = parse_lone_point(word.substr(first, end - first));
  if (point) return add_lone_point(*point);
  add_path(word.substr(first));
}

// Numbers that stand alone are those of moves, so the turn in "17 22" would be lost unseen.
void RecordBuilder::add_bare_number(std::string_view word) {
  const auto to = Point::from_number(parse_integer(word, 0, grid_cells).value_or(0));
  const auto from = std::exchange(number_, to);
  if (!from || !to || !(to->in(neighbours(*from)) || between(*from, *to))) return;
  fail("points that are given by number need a dash between them, as in " +
           std::to_string(from->number()) + "-" + std::to_string(to->number()),
       turns_ + 1);
}

void RecordBuilder::add_hop(Hop hop, std::string_view word) {
  begin_turns();
  if (leaving_ || error_) return add_word(word);
  if (word[2] == 'x') {
    play_capture(hop, word, true);
  } else {
    play(hop, word);
  }
  number_.reset();
  left_open_ = false;
}

void RecordBuilder::add_move_number() {
  begin_turns();
  number_.reset();
}

void RecordBuilder::add_path(std::string_view word) {
  const auto path = parse_path(word);
  if (!path) return fail(excerpt(word) + " is not a turn: " + path.error().message, turns_ + 1);
  if (leaving_) add_lone_point(path->front());
  for (std::size_t index = 1; index < path->size() && !error_; ++index) {
    if (index > 1 && !record_.game.state().chain()) {
      return fail(excerpt(word) + ": the turn ends on " + point_text((*path)[index - 1]), turns_);
    }
    const Hop hop{(*path)[index - 1], (*path)[index]};
    if (word.find_first_of("x:") == std::string_view::npos) {
      play(hop, word);
    } else {
      play_capture(hop, word, index + 1 == path->size() && !word.ends_with('x'));
    }
  }
  left_open_ = word.ends_with('x');
}

// In "c6 c4 e4 d4" a chain goes on to an empty point, and the next turn starts from a bead.
void RecordBuilder::add_lone_point(Point point) {
  const State& state = record_.game.state();
  auto from = std::exchange(leaving_, std::nullopt);
  if (!from && point.in(state.position().empty())) from = state.chain();
  if (!from) {
    leaving_ = point;
    return;
  }
  play({*from, point}, path_text(Path{*from, point}));
  left_open_ = false;
}

// A hop from the point of an open chain goes on with it, and any other starts a turn.
void RecordBuilder::begin_hop(Point from) {
  Game& game = record_.game;
  if (game.state().chain() != from) {
    end_turn();
    const bool blue_won_toss =
        turns_ == 0 && !start_ && rules_.first == First::toss && from.in(game.start().enemy);
    if (blue_won_toss) game = {Position::opening(Side::blue), rules_};
    ++turns_;
    turn_start_ = game.actions().size();
  }
  turn_line_ = line_;
}

void RecordBuilder::play(Hop hop, std::string_view word) {
  begin_hop(hop.from);
  if (const auto refusal = record_.game.play({hop}))
    fail(excerpt(word) + ": " + refusal->message, turns_);
}

// One jump if that is legal, and else the only chain between the two points.
void RecordBuilder::play_capture(Hop ends, std::string_view word, bool ends_turn) {
  begin_hop(ends.from);
  Game& game = record_.game;
  if (ends.over() && !game.play({ends})) return;
  const std::vector<Path> routes = chain_routes(game.state(), ends, ends_turn);
  if (routes.size() > 1) {
    return fail(excerpt(word) + " could be " + path_text(routes[0]) + " or " +
                    path_text(routes[1]) + ": write every point",
                turns_);
  }
  const Path route = routes.empty() ? Path{ends.from, ends.to} : routes.front();
  for (std::size_t index = 1; index < route.size(); ++index) {
    if (const auto refusal = game.play({Hop{route[index - 1], route[index]}}))
      return fail(excerpt(word) + ": " + refusal->message, turns_);
  }
}

void RecordBuilder::end_turn() {
  if (error_) return;
  if (record_.game.state().chain()) {
    if (const auto refusal = record_.game.play(Action::end_chain()))
      error_ = RecordError{turn_line_, turns_, refusal->message};
  }
  if (record_.efforts.size() > record_.game.actions().size())
    record_.efforts.resize(record_.game.actions().size());
}

void RecordBuilder::add_comment(std::string_view comment) {
  if (error_ || turns_ == 0 || !read_efforts(comment, turn_efforts_)) return;
  record_.efforts.resize(turn_start_);
  for (const Effort effort : turn_efforts_) record_.efforts.push_back(effort);
}

void RecordBuilder::settle_result() {
  if (score_ && score_->decided) {
    if (claim_.decided && claim_.winner != score_->winner)
      fail("the result after the turns differs from the Result tag");
    claim_ = {true, score_->winner, claim_.reason};
  }
  const State& end = record_.game.state();
  for (const Tag& tag : loose_reasons_) {
    const ClaimedResult claim{claim_.decided, claim_.winner, parse_reason(tag.value)};
    // Only a result may say that a game was drawn.
    const bool may_fit = claim.decided || end.result() || claim.reason == Reason::aborted;
    if (!claim_.reason && may_fit && settled_result(end, claim)) claim_ = claim;
  }
  const auto result = settled_result(end, claim_);
  if (!result) return fail(result.error().message);
  record_.result = *result;
  for (const Tag& tag : loose_reasons_) {
    const auto reason = parse_reason(tag.value);
    if (record_.result && record_.result->reason == reason) continue;
    std::string message = tag.name + ": " + excerpt(tag.value);
    message += reason ? " does not fit the result" : " is not a reason that I know";
    message += ", so it is left out";
    if (record_.result) message.append("; the game counts as ") += name_of(record_.result->reason);
    note(tag.line, std::move(message));
  }
  if (passed_over_ && !record_.result) note(passed_over_->line, passed_over_->message);
}

Expected<Record, RecordError> RecordBuilder::finish(std::vector<RecordError>& notes) && {
  begin_turns();
  if (leaving_) fail("the turn from " + point_text(*leaving_) + " lands nowhere", turns_ + 1);
  if (!left_open_) end_turn();
  if (!record_.efforts.empty()) record_.efforts.resize(record_.game.actions().size());
  // Only a program writes this tag, and it always closes the turns with their result.
  if (!score_ && has_tag("origin")) fail("the record is cut short: no result follows its turns");
  settle_result();
  if (error_) return *std::move(error_);
  notes = std::move(notes_);
  return std::move(record_);
}

}  // namespace battisi
