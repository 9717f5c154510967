#include "server/terminal/screen.hpp"

#include <fmt/core.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <iostream>
#include <utility>

#include "battisi/engine/text.hpp"
#include "server/terminal/panel.hpp"
#include "server/terminal/wording.hpp"

namespace battisi::terminal {
namespace {

constexpr std::size_t least_rows = 23;
constexpr std::size_t most_rows = 27;
constexpr std::size_t least_columns = 60;
constexpr std::size_t max_notes = 64;
constexpr std::string_view prompt = "> ";

// Bytes stand in for columns, which errs on the short side.
std::vector<std::string> wrapped(std::string_view text, std::size_t columns) {
  std::vector<std::string> lines;
  while (!text.empty()) {
    std::string_view line = utf8_prefix(text, columns);
    if (line.size() < text.size()) line = line.substr(0, line.rfind(' '));
    lines.emplace_back(line);
    text = trimmed(text.substr(line.size()));
  }
  return lines;
}

// A transcript skips the boards in the middle of somebody else's chain.
bool deserves_board(const std::optional<protocol::GameState>& printed,
                    const protocol::GameState& now) {
  if (!printed || printed->game != now.game) return true;
  if (now.chain && !now.result && !plays(now.you, now.position.turn)) return false;
  return printed->position != now.position ||
         (printed->status == protocol::Status::waiting && now.status == protocol::Status::playing);
}

void flush_screen() {
  if (!std::cout.flush()) throw std::runtime_error{"cannot write to standard output"};
}

}  // namespace

Screen::Screen(bool with_prompt) : with_prompt_(with_prompt) {}

Screen::~Screen() { std::cout << (line_is_open_ ? "\n" : "") << std::flush; }

void Screen::show(const client::GameCopy& game) {
  // An offer may go and come again between two draws, and must then be told again.
  if (game_ && game_->state.offer != game.state.offer) printed_status_.clear();
  if (game_ && game_->state.game == game.state.game) {
    for (const std::string& line : news(*game_, game)) say(line);
  }
  game_ = game;
  received_ = std::chrono::steady_clock::now();
}

void Screen::say(std::string_view note) {
  notes_.push_back(printable(trimmed(note)));
  if (notes_.size() > max_notes) notes_.pop_front();
}

void Screen::flip() {
  flipped_ = !flipped_;
  show_board_again();
}

void Screen::line_entered() {
  notes_.clear();
  page_.clear();
  painted_.clear();
  line_is_open_ = false;
}

protocol::Millis Screen::age() const {
  return std::chrono::floor<Millis>(std::chrono::steady_clock::now() - received_);
}

std::vector<std::string> Screen::board_beside(const std::vector<std::string>& text) const {
  auto lines = board_lines(game_->state.position, game_->state.last, look_, flipped_);
  for (std::size_t row = 0; row < lines.size(); ++row) {
    if (row < text.size()) lines[row] += "   " + text[row];
    lines[row].erase(lines[row].find_last_not_of(' ') + 1);
  }
  return lines;
}

void Screen::draw(bool reply_is_due) {
  if (!game_) return;
  winsize window{};
  if (look_.colour && ioctl(STDOUT_FILENO, TIOCGWINSZ, &window) == 0 &&
      window.ws_row >= least_rows && window.ws_col >= least_columns) {
    draw_in_place({window.ws_row, window.ws_col});
  } else {
    draw_transcript(with_prompt_ && !reply_is_due);
  }
  flush_screen();
}

// Everything above the prompt: the board, the newest notes that fit, and the status.
std::vector<std::string> Screen::frame(Size size) const {
  auto lines = board_beside(page_.empty() ? panel_lines(*game_, age(), look_) : page_);
  const auto status = wrapped(status_text(game_->state, age()), size.columns - 1);
  std::vector<std::string> notes;
  for (const std::string& note : notes_) {
    for (std::string& line : wrapped(note, size.columns - 1)) notes.push_back(std::move(line));
  }
  const std::size_t height = std::min(size.rows, most_rows) - 1;
  const std::size_t room = height - std::min(height, lines.size() + status.size());
  const std::size_t shown = std::min(room, notes.size());
  lines.resize(lines.size() + room - shown);
  lines.insert(lines.end(), notes.end() - static_cast<std::ptrdiff_t>(shown), notes.end());
  for (const std::string& line : status) lines.push_back(inked(line, Ink::bold, look_));
  lines.resize(height);
  return lines;
}

// The prompt's row is left alone, so the terminal's own line editing works while clocks tick.
void Screen::draw_in_place(Size size) {
  constexpr std::string_view save_cursor = "\0337", restore_cursor = "\0338";
  constexpr std::string_view clip_lines = "\033[?7l", wrap_lines = "\033[?7h";
  const auto start_of_row = [](std::size_t row) { return fmt::format("\033[{}H", row + 1); };

  const std::vector<std::string> lines = frame(size);
  const bool resized = std::exchange(painted_size_, size) != size;
  const bool afresh = resized || painted_.empty();
  if (!afresh && lines == painted_) return;
  std::string out{resized ? "\033[H\033[2J" : ""};
  out.append(save_cursor).append(clip_lines);
  for (std::size_t row = 0; row < lines.size(); ++row) {
    if (afresh || lines[row] != painted_[row]) out += start_of_row(row) + "\033[K" + lines[row];
  }
  out.append(wrap_lines).append(restore_cursor);
  if (afresh)
    out.append(start_of_row(lines.size())).append("\033[J").append(with_prompt_ ? prompt : "");
  std::cout << out;
  painted_ = lines;
  line_is_open_ = with_prompt_;
}

void Screen::draw_notes(bool reply_is_due) {
  print_transcript(take_notes(), with_prompt_ && !reply_is_due);
  flush_screen();
}

std::string Screen::take_notes() {
  std::string out;
  for (const std::string& note : std::exchange(notes_, {})) out += note + '\n';
  for (const std::string& line : std::exchange(page_, {})) out += line + '\n';
  return out;
}

void Screen::draw_transcript(bool with_prompt) {
  std::string out = take_notes();
  const bool with_board = deserves_board(printed_, game_->state);
  if (with_board) {
    out += '\n';
    for (const std::string& line : board_beside(panel_lines(*game_, age(), look_)))
      out += line + '\n';
    out += '\n';
    printed_ = game_->state;
  }
  const std::string status = status_text(game_->state, age());
  if (std::exchange(printed_status_, status) != status || with_board) out += status + '\n';
  print_transcript(out, with_prompt);
}

void Screen::print_transcript(const std::string& out, bool with_prompt) {
  if (!out.empty() && std::exchange(line_is_open_, false)) std::cout << '\n';
  std::cout << out;
  if (with_prompt && !std::exchange(line_is_open_, true)) std::cout << prompt;
  painted_size_ = {};
}

}  // namespace battisi::terminal
