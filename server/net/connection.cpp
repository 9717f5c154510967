#include "server/net/connection.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cassert>

#include "protocol/causes.hpp"
#include "server/net/hub.hpp"

namespace battisi::net {
namespace {

using protocol::Error;
using protocol::ErrorCode;

bool is_pong(const Decoded& line) { return line && line->body.is<protocol::Pong>(); }

}  // namespace

Connection::Connection(Hub& hub, const Address& peer)
    : hub_(hub),
      id_(hub.next_id()),
      peer_(peer),
      inbox_(hub.limits().messages_per_second),
      give_up_at_(hub.now() + time_to_welcome),
      ping_interval_(hub.limits().ping) {}

void Connection::received(std::string_view line) {
  if (!is_open()) return;
  if (no_room_) return refuse(*no_room_);
  has_spoken_ = true;
  const Instant now = hub_.now();
  unanswered_pings_ = 0;
  if (next_ping_ == Instant::max()) next_ping_ = now + ping_interval_;
  mark_dirty();
  if (line.empty()) return;
  Decoded decoded = protocol::decode_request_line(line);
  if (pongs_owed_ > 0 && is_pong(decoded)) return take_pong();
  const bool is_next = !in_flight_ && inbox_.empty() && !inbox_.is_rationed(now);
  if (decoded && !is_next) hub_.handler().request_waits(id_, *decoded);
  inbox_.push(std::move(decoded), line.size());
  admit_lines();
  if (!inbox_.is_flooded()) return;
  refuse({ErrorCode::rate_limited,
          fmt::format("over 100 lines or 64 KiB are waiting; send at most {} messages a second",
                      hub_.limits().messages_per_second)});
}

// The server asked for it, so it costs no rate.
void Connection::take_pong() {
  --pongs_owed_;
  if (pongs_until_receipt_ == 0) return;
  if (--pongs_until_receipt_ == 0) hub_.handler().receipt(id_);
}

void Connection::received_too_long() {
  if (is_open()) refuse({ErrorCode::line_too_long, "a line has 4096 bytes at most"});
}

void Connection::input_ended() {
  input_ended_ = true;
  mark_dirty();
}

// What the client sent before it went is still served.
void Connection::output_failed() {
  output_ended_ = true;
  sent(unsent().size());
}

void Connection::sent(std::size_t bytes) {
  assert(bytes <= unsent().size());
  written_ += bytes;
  if (written_ == outbox_.size()) {
    hub_.buffers().take_back(outbox_);
    written_ = 0;
  } else if (written_ >= unsent().size()) {
    outbox_.erase(0, std::exchange(written_, 0));
  }
  mark_dirty();
}

void Connection::note_refusal(std::string_view why) { hub_.handler().turned_away(*this, why); }

void Connection::hand_over(const std::shared_ptr<Connection>& next) {
  next->give_up_at_ = give_up_at_;
  next->has_spoken_ = true;
  hub_.take_successor(*this, next);
  drop();
}

void Connection::send(const protocol::MessageLine& message) {
  if (!is_open()) return;
  mark_dirty();
  if (!output_ended_) {
    if (outbox_.empty()) hub_.buffers().lend(outbox_);
    encode(message, outbox_);
    outbox_ += '\n';
  }
  if (const auto* welcome = message.body.get_if<protocol::Welcome>()) {
    give_up_at_ = Instant::max();
    ping_interval_ = welcome->limits.ping;
  }
  if (const auto* error = message.body.get_if<Error>(); error != nullptr && is_closing(error->code))
    return close();
  keep_within_limit();
}

// `write` appends one line, without its end.
void Connection::send_written(const auto& write) {
  if (!is_open() || output_ended_) return;
  mark_dirty();
  if (outbox_.empty()) hub_.buffers().lend(outbox_);
  write();
  outbox_ += '\n';
  keep_within_limit();
}

void Connection::send_line(std::string_view line) {
  send_written([&] { outbox_ += line; });
}

void Connection::send_state(const protocol::SharedStateText& state, const protocol::OwnView& own,
                            const std::optional<protocol::RequestId>& re) {
  send_written([&] { state.encode(own, re, outbox_); });
}

void Connection::ping() {
  ++pongs_owed_;
  send({protocol::Ping{}});
}

void Connection::ask_for_receipt() {
  ping();
  pongs_until_receipt_ = pongs_owed_;
}

void Connection::keep_within_limit() {
  if (unsent().size() > max_unsent_bytes) write_more();
  if (unsent().size() > max_unsent_bytes) drop_as_not_reading();
}

void Connection::drop_as_not_reading() {
  note_refusal("not reading");
  drop();
}

void Connection::refuse(Error error, std::optional<protocol::RequestId> id) {
  note_refusal(name_of(error.code));
  send({std::move(error), std::move(id)});
}

void Connection::mark_dirty() {
  if (!std::exchange(dirty_, true)) hub_.became_dirty(*this);
}

// A closed one stays dirty, so that its transport's last completions cannot reach its hub.
void Connection::mark_clean() { dirty_ = is_closed(); }

void Connection::take_new_limits() {
  inbox_.set_rate(hub_.limits().messages_per_second);
  mark_dirty();
}

void Connection::turn_away(Error error) {
  no_room_ = std::make_unique<Error>(std::move(error));
  give_up_at_ = hub_.now() + time_to_speak();
}

void Connection::ready() {
  assert(in_flight_ && "a request is done once");
  in_flight_ = false;
  mark_dirty();
}

void Connection::admit_lines() {
  while (auto ping = inbox_.admit(hub_.now())) send({protocol::Pong{}, std::move(ping->id)});
}

void Connection::serve() {
  while (is_open() && !in_flight_) {
    auto line = inbox_.take();
    if (!line) break;
    if (!*line) {
      refuse(line->error().error, line->error().id);
    } else if (!is_pong(*line)) {
      in_flight_ = true;
      hub_.handler().request(id_, *std::move(*line));
    }
  }
  if (input_ended_ && inbox_.empty() && !in_flight_) close();
}

void Connection::flush() {
  if (phase_ == Phase::closed) return;
  if (!unsent().empty()) write_more();
  if (phase_ == Phase::closing && unsent().empty()) {
    if (input_ended_) return drop();
    if (!std::exchange(output_ended_, true)) end_output();
  }
  if (wants_input()) read_more();
}

void Connection::keep_time() {
  const Instant now = hub_.now();
  if (give_up_at_ <= now) {
    if (is_open() && no_room_) return refuse(*no_room_);
    // One that has sent nothing may be a browser's spare, which would take a line for its next
    // page.
    if (!is_open() || !has_spoken_) return drop();
    return refuse(refusal(protocol::cause::no_hello, "there was no accepted hello within 30 s"));
  }
  if (!is_open()) return;
  admit_lines();
  if (next_ping_ > now) return;
  next_ping_ = now + ping_interval_;
  if (input_ended_) return;
  if (!wants_input()) unanswered_pings_ = 0;  // Its answers could not be heard.
  if (unanswered_pings_++ < hub_.limits().missed_pings) return ping();
  refuse(refusal(protocol::cause::no_pong,
                 R"(3 pings went unanswered; answer each with {"type":"pong"})"));
}

Instant Connection::deadline() const {
  if (is_closed()) return Instant::max();
  if (!is_open()) return give_up_at_;
  return std::min({give_up_at_, next_ping_, inbox_.next_admission().value_or(Instant::max())});
}

void Connection::leave_open(Phase next) {
  const bool was_open = is_open();
  phase_ = next;
  inbox_ = Inbox{0};
  mark_dirty();
  if (was_open) hub_.stopped_serving(*this);
}

void Connection::close() {
  if (!is_open()) return;
  give_up_at_ = hub_.now() + time_to_close;
  leave_open(Phase::closing);
}

void Connection::drop() {
  if (phase_ == Phase::closed) return;
  leave_open(Phase::closed);
  output_failed();
  close_transport();
}

}  // namespace battisi::net
