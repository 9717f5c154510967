#include "server/archive/text_import.hpp"

#include <fmt/core.h>

#include "battisi/engine/notation.hpp"
#include "battisi/engine/text.hpp"
#include "server/archive/record_tags.hpp"
#include "server/archive/time_tags.hpp"
#include "server/records/views.hpp"

namespace battisi::archive {
namespace {

using records::GameRecord;

Expected<bool> parse_flag(std::string_view text) {
  const std::string word = lower_case(text);
  if (word == "true" || word == "yes") return true;
  if (word == "false" || word == "no") return false;
  return Problem{"expected true or false, not " + excerpt(text)};
}

Expected<records::RulingKind> parse_ruling(std::string_view text) {
  if (const auto ruling = from_name<records::RulingKind>(lower_case(text))) return *ruling;
  return Problem{
      fmt::format("expected {}, not {}", either_of(all_names<records::RulingKind>), excerpt(text))};
}

Expected<records::Ending> parse_ruled_result(std::string_view text) {
  using enum protocol::Verdict;
  for (const protocol::Verdict verdict : {red, blue, draw, abort}) {
    const records::Ending ruled{verdict};
    if (score_text(public_result(ruled)) == text) return ruled;
  }
  return Problem{"expected 1-0, 0-1, 1/2-1/2 or *, not " + excerpt(text)};
}

// Ours, or else PGN's name for it: White moves first, as Red does.
std::string seat_tag(RecordTags& tags, Side side, std::string_view suffix) {
  std::string ours = std::string{name_of(side)}.append(suffix);
  std::string theirs = std::string{side == Side::red ? "white" : "black"}.append(suffix);
  if (tags.is_unknown(theirs)) return ours;
  if (tags.is_unknown(ours)) return theirs;
  if (tags.text(ours) != tags.text(theirs))
    tags.fail(theirs, fmt::format("this is another name for the tag {}, which differs", ours));
  return ours;
}

void read_seat_tags(RecordTags& tags, GameRecord& game) {
  for (const Side side : both_sides) {
    const std::string name_tag = seat_tag(tags, side, "");
    const std::string level_tag = seat_tag(tags, side, "level");
    const std::string_view level = tags.is_unknown(level_tag) ? "" : tags.text(level_tag);
    const auto seat = imported_seat(tags.text(name_tag), level);
    if (!seat) tags.fail(level.empty() ? name_tag : level_tag, seat.error().message);
    game.seats[side] = seat ? *seat : nameless_seat();
  }
}

struct DetailTags {
  RecordTags& tags;

  static RecordTags::Weight weight(const records::Detail& detail) {
    return detail.is_vital ? RecordTags::Weight::vital : RecordTags::Weight::descriptive;
  }
  std::optional<bool> flag(const records::Detail& detail) const {
    return tags.parsed<bool>(lower_case(detail.tag), weight(detail), parse_flag);
  }
  std::optional<std::int64_t> number(const records::Detail& detail) const {
    const auto parse = [&](std::string_view value) -> Expected<std::int64_t> {
      if (const auto number = parse_integer(value, detail.least, detail.most)) return *number;
      return Problem{fmt::format("expected a number from {} to {}, not {}", detail.least,
                                 detail.most, excerpt(value))};
    };
    return tags.parsed<std::int64_t>(lower_case(detail.tag), weight(detail), parse);
  }
  std::string_view text(const records::Detail& detail) const {
    return tags.text(lower_case(detail.tag));
  }
  std::optional<records::RulingKind> ruling(const records::Detail& detail) const {
    return tags.parsed<records::RulingKind>(lower_case(detail.tag), weight(detail), parse_ruling);
  }
  void note(const records::Detail& detail, const std::string& message) const {
    tags.note(lower_case(detail.tag), message);
  }
};

void read_id_tags(RecordTags& tags, GameRecord& game) {
  game.id = records::parse_game_id(tags.text("game")).value_or("");
  if (!tags.text("origin").empty())
    game.origin = records::parse_game_id(tags.text("origin")).value_or("");
}

}  // namespace

ImportedGame game_from_record(const Record& record, std::size_t line, Purpose purpose,
                              ImportNotes& notes) {
  RecordTags tags{record.tags, notes};
  GameRecord game;
  read_seat_tags(tags, game);
  read_time_tags(tags, game);
  read_id_tags(tags, game);
  const DetailTags details{tags};
  records::read_details(details, game);
  const auto ruled =
      tags.parsed<records::Ending>("ruledresult", RecordTags::Weight::vital, parse_ruled_result);
  if (ruled &&
      game.ruling.value_or(records::RulingKind::organiser) != records::RulingKind::organiser)
    tags.fail("ruledresult", "only an organiser's ruling can overrule the result");
  tags.note_unread();
  if (const auto& error = tags.error()) {
    if (purpose == Purpose::keep) return *error;
    notes.add(error->line, error->message);
  }
  if (ruled) {
    game.ruling = records::RulingKind::organiser;
    game.result = ruled;
  }
  return completed(std::move(game), record, line);
}

}  // namespace battisi::archive
