// One connection's decoded lines, from their arrival to their turn. A line first waits for the
// rate limit to admit it, and then for the requests before it.
#pragma once

#include <chrono>
#include <optional>
#include <vector>

#include "battisi/protocol/codec.hpp"

namespace battisi::net {

using Instant = std::chrono::steady_clock::time_point;
using Decoded = Expected<protocol::RequestLine, protocol::Undecodable>;

class Inbox {
 public:
  // For each of the two stages.
  static constexpr std::size_t max_lines = 100;
  static constexpr std::size_t max_bytes = std::size_t{64} * 1024;

  // `per_second` is 0 for no limit. The burst is twice the rate.
  explicit Inbox(int per_second) { set_rate(per_second); }
  void set_rate(int per_second);

  void push(Decoded line, std::size_t bytes);

  // Admits what the rate allows. It stops at a ping, which skips the second stage, and gives it.
  std::optional<protocol::RequestLine> admit(Instant now);
  std::optional<Instant> next_admission() const;

  // The oldest admitted line.
  std::optional<Decoded> take();

  bool is_rationed(Instant now) const { return allowed_from_ > now; }
  bool empty() const { return lines_.empty(); }
  std::size_t bytes() const { return bytes_; }
  // Too much waits for the rate limit: the client is at fault.
  bool is_flooded() const {
    return lines_.size() - admitted_ > max_lines || bytes_ - admitted_bytes_ > max_bytes;
  }
  // Too much waits for the server: stop reading for now.
  bool is_backed_up() const { return admitted_ >= max_lines || admitted_bytes_ >= max_bytes; }

 private:
  struct Line {
    Decoded decoded;
    std::size_t bytes;
  };

  Decoded remove(std::size_t index);

  Instant::duration interval_{};
  Instant::duration burst_{};
  Instant allowed_from_ = Instant::min();  // Runs ahead by one interval for each line admitted.
  // What piled up while the server was not reading is no burst, so the allowance goes on growing.
  std::optional<Instant> held_up_since_;
  std::vector<Line> lines_;
  std::size_t bytes_ = 0;
  std::size_t admitted_ = 0;
  std::size_t admitted_bytes_ = 0;
};

}  // namespace battisi::net
