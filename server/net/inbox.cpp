#include "server/net/inbox.hpp"

#include <algorithm>

namespace battisi::net {

void Inbox::set_rate(int per_second) {
  interval_ = per_second == 0 ? Instant::duration{}
                              : Instant::duration{std::chrono::seconds{1}} / per_second;
  burst_ = interval_ * (2 * per_second - 1);
  allowed_from_ = Instant::min();
}

void Inbox::push(Decoded line, std::size_t bytes) {
  lines_.push_back({std::move(line), bytes});
  bytes_ += bytes;
}

Decoded Inbox::remove(std::size_t index) {
  Line line = std::move(lines_[index]);
  lines_.erase(lines_.begin() + static_cast<std::ptrdiff_t>(index));
  if (lines_.empty()) {
    lines_ = std::vector<Line>{};  // An idle connection keeps no room.
    held_up_since_.reset();
  }
  bytes_ -= line.bytes;
  return std::move(line.decoded);
}

std::optional<protocol::RequestLine> Inbox::admit(Instant now) {
  while (admitted_ < lines_.size() && allowed_from_ <= now) {
    allowed_from_ = std::max(allowed_from_, held_up_since_.value_or(now) - burst_) + interval_;
    const Line& line = lines_[admitted_];
    if (line.decoded && line.decoded->body.is<protocol::Ping>()) return *remove(admitted_);
    admitted_bytes_ += line.bytes;
    ++admitted_;
    if (is_backed_up() && !held_up_since_) held_up_since_ = now;
  }
  return std::nullopt;
}

std::optional<Instant> Inbox::next_admission() const {
  return admitted_ < lines_.size() ? std::optional{allowed_from_} : std::nullopt;
}

std::optional<Decoded> Inbox::take() {
  if (admitted_ == 0) return std::nullopt;
  --admitted_;
  admitted_bytes_ -= lines_.front().bytes;
  return remove(0);
}

}  // namespace battisi::net
