#include "battisi/engine/record.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <limits>

#include "../path_writing.hpp"
#include "battisi/engine/notation.hpp"
#include "battisi/engine/text.hpp"

namespace battisi {
namespace {

constexpr std::ptrdiff_t line_width = 80;
constexpr std::size_t most_digits = std::numeric_limits<std::uint32_t>::digits10 + 1;
constexpr std::size_t most_bytes_of_action = sizeof "4294967295. c6xc4x {4294967.295s/4294967295}";

void write_tag(std::string& text, std::string_view name, std::string_view value) {
  text.append("[").append(name).append(" ").append(in_quotes(value)).append("]\n");
}

// These write where there is room, and give the end of what they wrote.

char* write_number(char* out, std::uint32_t number) {
  return std::to_chars(out, out + most_digits, number).ptr;
}

char* write_seconds(char* out, std::uint32_t ms) {
  out = write_number(out, ms / 1000);
  if (ms % 1000 == 0) return out;
  *out++ = '.';
  for (const std::uint32_t digit : {ms / 100 % 10, ms / 10 % 10, ms % 10})
    *out++ = static_cast<char>('0' + digit);
  while (out[-1] == '0') --out;
  return out;
}

// " {1.25s/5310 0.45s}", unless nothing was spent.
char* write_efforts(char* out, std::span<const Effort> efforts) {
  if (std::ranges::all_of(efforts, [](Effort each) { return each == Effort{}; })) return out;
  *out++ = ' ';
  *out++ = '{';
  for (const auto [ms, nodes] : efforts) {
    out = write_seconds(out, ms);
    *out++ = 's';
    if (nodes != 0) {
      *out++ = '/';
      out = write_number(out, nodes);
    }
    *out++ = ' ';
  }
  out[-1] = '}';
  return out;
}

void write_turns(std::string& text, const Record& record) {
  const std::span actions{record.game.actions()};
  const std::size_t start = text.size();
  text.resize(start + (actions.size() + 1) * most_bytes_of_action);
  char* out = text.data() + start;
  const char* line = out;
  // Each word ends in a space, which becomes a line end if the next word does not fit.
  const auto end_word = [&](char* word) {
    if (word != line && out - line > line_width) {
      word[-1] = '\n';
      line = word;
    }
    *out++ = ' ';
  };
  Path path;
  for (std::size_t first = 0, turn = 0; first < actions.size(); ++turn) {
    const std::size_t length = take_turn(actions.subspan(first), path);
    char* word = out;
    if (turn % 2 == 0) {
      out = write_number(out, static_cast<std::uint32_t>(turn / 2 + 1));
      *out++ = '.';
      *out++ = ' ';
    }
    out = write_path(out, path);
    if (first + length == actions.size() && record.game.state().chain()) *out++ = 'x';
    if (record.efforts.size() == actions.size())
      out = write_efforts(out, std::span{record.efforts}.subspan(first, length));
    end_word(word);
    first += length;
  }
  char* score = out;
  out = std::ranges::copy(score_text(record.result), out).out;
  end_word(score);
  text.resize(static_cast<std::size_t>(out - 1 - text.data()));
}

std::string described(const Result& result) {
  return std::string{score_text(result)} + " (" + std::string{name_of(result.reason)} + ")";
}

Expected<std::optional<Result>> refereed_result(const ClaimedResult& claim) {
  if (!claim.decided && !claim.reason) return std::optional<Result>{};
  const Result result{claim.winner,
                      claim.reason.value_or(claim.winner ? Reason::resigned : Reason::agreed)};
  const std::string reason{name_of(result.reason)};
  if (result.reason < Reason::resigned)
    return Problem{"the reason is " + reason + ", but the turns do not end the game"};
  const bool needs_winner = result.reason != Reason::agreed && result.reason != Reason::aborted;
  if (claim.winner.has_value() != needs_winner ||
      (claim.decided && result.reason == Reason::aborted))
    return Problem{"the result does not fit the reason " + reason};
  return std::optional{result};
}

}  // namespace

std::string record_text(const Record& record) {
  const Rules& rules = record.game.state().rules();
  std::string text;
  for (const Tag& tag : record.tags) write_tag(text, tag.name, tag.value);
  write_tag(text, "Result", score_text(record.result));
  if (record.result) write_tag(text, "Reason", name_of(record.result->reason));
  if (rules != Rules{}) write_tag(text, "Rules", rules_text(rules));
  if (record.game.start() != opening_under(rules)) {
    write_tag(text, "Position", position_text(record.game.start()));
  }
  text += '\n';
  write_turns(text, record);
  text += '\n';
  return text;
}

std::string seconds_text(std::uint32_t ms) {
  std::array<char, sizeof "4294967.295"> text{};
  return {text.data(), write_seconds(text.data(), ms)};
}

std::optional<std::uint32_t> parse_seconds(std::string_view text) {
  std::uint64_t ms = 0;
  std::optional<std::uint64_t> decimal_ms;  // What the next digit counts, once the point is passed.
  for (std::size_t index = 0; index < text.size(); ++index) {
    const char letter = text[index];
    if ((letter == '.' || letter == ',') && !decimal_ms && index > 0) {
      decimal_ms = 100;
      continue;
    }
    if (letter < '0' || letter > '9' || decimal_ms == 0U) return std::nullopt;
    const auto digit = static_cast<std::uint64_t>(letter - '0');
    if (decimal_ms) {
      ms += digit * *decimal_ms;
      *decimal_ms /= 10;
    } else {
      ms = ms * 10 + digit * 1000;
    }
    if (ms > std::numeric_limits<std::uint32_t>::max()) return std::nullopt;
  }
  return text.empty() ? std::nullopt : std::optional{static_cast<std::uint32_t>(ms)};
}

std::size_t take_turn(std::span<const Action> actions, Path& path) {
  path.clear();
  path.push_back(actions.front().hop->from);
  std::size_t length = 0;
  // The other side cannot move from where this side's bead has just landed.
  for (; length < actions.size(); ++length) {
    const auto& hop = actions[length].hop;
    if (!hop) return length + 1;
    if (hop->from != path.back()) break;
    path.push_back(hop->to);
  }
  return length;
}

Expected<std::optional<Result>> settled_result(const State& end, const ClaimedResult& claim) {
  if (!end.result()) return refereed_result(claim);
  const Result& board = *end.result();
  if ((claim.decided && claim.winner != board.winner) ||
      (claim.reason && claim.reason != board.reason)) {
    return Problem{"the result differs from the board's, which is " + described(board)};
  }
  return end.result();
}

}  // namespace battisi
