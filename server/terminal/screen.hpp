// Shows one game. A colour terminal with room gets a picture that is updated in place, with running
// clocks. Anything else gets a transcript without cursor movement.
#pragma once

#include <chrono>
#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "battisi/client/events.hpp"
#include "server/terminal/board_picture.hpp"

namespace battisi::terminal {

class Screen {
 public:
  // How often draw() must be called for the clocks to run smoothly.
  static constexpr protocol::Millis tick{200};

  explicit Screen(bool with_prompt);
  // Leaves the cursor on a line of its own, below the picture.
  ~Screen();
  Screen(const Screen&) = delete;
  Screen& operator=(const Screen&) = delete;

  // These take effect at the next draw().
  void show(const client::GameCopy& game);
  void say(std::string_view note);
  // Up to picture_rows lines, which stand beside the board until the next line is entered.
  void show_page(std::vector<std::string> lines) { page_ = std::move(lines); }
  void show_board_again() { printed_.reset(); }
  void flip();
  // The terminal has echoed a line, and the notes so far have been read.
  void line_entered();

  // A transcript holds its prompt back while a reply is due.
  void draw(bool reply_is_due = false);
  // The same while no game is in sight: only what was said, as a transcript.
  void draw_notes(bool reply_is_due);
  const std::optional<client::GameCopy>& game() const { return game_; }

 private:
  struct Size {
    std::size_t rows = 0;
    std::size_t columns = 0;
    bool operator==(const Size&) const = default;
  };

  protocol::Millis age() const;
  std::vector<std::string> board_beside(const std::vector<std::string>& text) const;
  std::vector<std::string> frame(Size size) const;
  void draw_in_place(Size size);
  std::string take_notes();
  void draw_transcript(bool with_prompt);
  void print_transcript(const std::string& out, bool with_prompt);

  Look look_ = look_of_standard_output();
  bool with_prompt_;
  bool flipped_ = false;
  std::optional<client::GameCopy> game_;
  std::chrono::steady_clock::time_point received_;
  std::deque<std::string> notes_;
  std::vector<std::string> page_;
  bool line_is_open_ = false;

  // What the terminal shows now: in place, or as a transcript.
  std::vector<std::string> painted_;
  Size painted_size_;
  std::optional<protocol::GameState> printed_;
  std::string printed_status_;
};

}  // namespace battisi::terminal
