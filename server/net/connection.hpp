// One client, whatever carries its lines: the rate limit, pings, one request in flight, and the
// way to close. A subclass moves the bytes.
#pragma once

#include <memory>
#include <string>

#include "protocol/shared_state.hpp"
#include "server/net/address.hpp"
#include "server/net/buffer_pool.hpp"
#include "server/net/inbox.hpp"

namespace battisi::net {

class Hub;
using ConnectionId = std::uint64_t;

class Connection : public std::enable_shared_from_this<Connection> {
 public:
  static constexpr std::size_t max_unsent_bytes = std::size_t{256} * 1024;
  static constexpr std::chrono::seconds time_to_welcome{30};
  static constexpr std::chrono::seconds time_to_close{1};

  Connection(Hub& hub, const Address& peer);
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;
  virtual ~Connection() = default;

  ConnectionId id() const { return id_; }
  const Address& peer() const { return peer_; }
  // What the web board's cookie calls its browser. Empty for any other client.
  virtual std::string_view phone() const { return {}; }

  // A closing error also closes.
  void send(const protocol::MessageLine& message);
  // One that is encoded already, and is no welcome and no error.
  void send_line(std::string_view line);
  void send_state(const protocol::SharedStateText& state, const protocol::OwnView& own,
                  const std::optional<protocol::RequestId>& re);
  // Whether what can wait may be sent now.
  bool has_room() const { return unsent().size() < max_unsent_bytes / 16; }
  // Pings, and tells its hub once the answer shows that all before it has arrived.
  void ask_for_receipt();
  // The request in flight is done.
  void ready();
  // Sends what is queued, then closes.
  void close();
  // Closes at once.
  void drop();
  void drop_as_not_reading();

  // For its hub.
  // Hands in the next request, if none is in flight.
  void serve();
  // Writes what is queued.
  void flush();
  // Call at its deadline, which is Instant::max() if it has none.
  void keep_time();
  Instant deadline() const;
  void mark_dirty();
  void mark_clean();
  void take_new_limits();
  // Its first line, or a second of silence, is answered with `error`. Until then it may turn out to
  // be a browser, which is given the page so that it can say the same.
  void turn_away(protocol::Error error);
  void refuse(protocol::Error error, std::optional<protocol::RequestId> id = {});
  bool is_closed() const { return phase_ == Phase::closed; }
  std::size_t queued_bytes() const { return inbox_.bytes() + unsent().size(); }

 protected:
  // What a transport reports.
  void received(std::string_view line);
  void received_bytes() { has_spoken_ = true; }
  void received_too_long();
  void input_ended();
  void output_failed();
  void sent(std::size_t bytes);
  void note_refusal(std::string_view why);

  // `next` has taken the socket. It gets this one's place and its time to say hello.
  void hand_over(const std::shared_ptr<Connection>& next);
  Hub& hub() { return hub_; }

  // False while it should not read. While closing, it reads and the lines are discarded.
  bool wants_input() const {
    return phase_ != Phase::closed && !input_ended_ &&
           (phase_ == Phase::closing || !inbox_.is_backed_up());
  }
  bool was_turned_away() const { return no_room_ != nullptr; }
  bool is_open() const { return phase_ == Phase::open; }
  // Whole lines, each ending in '\n'. The view lasts until anything more is sent.
  std::string_view unsent() const { return std::string_view{outbox_}.substr(written_); }

 private:
  enum class Phase : std::uint8_t { open, closing, closed };

  // What a transport does. The first two may be called when it is already at it.
  virtual void read_more() = 0;
  virtual void write_more() = 0;
  virtual void end_output() = 0;
  virtual void close_transport() = 0;
  // Of one that has been turned away.
  virtual std::chrono::seconds time_to_speak() const { return std::chrono::seconds{1}; }

  void send_written(const auto& write);
  void ping();
  void take_pong();
  void admit_lines();
  void keep_within_limit();
  void leave_open(Phase next);

  Hub& hub_;
  ConnectionId id_;
  Address peer_;
  std::unique_ptr<protocol::Error> no_room_;
  Inbox inbox_;
  std::string outbox_;
  std::size_t written_ = 0;
  Instant give_up_at_;              // For a welcome, and later for a close.
  protocol::Millis ping_interval_;  // As its welcome said, whatever the setting is now.
  Instant next_ping_ = Instant::max();
  int unanswered_pings_ = 0;  // Any line answers them all.
  int pongs_owed_ = 0;
  int pongs_until_receipt_ = 0;
  Phase phase_ = Phase::open;
  bool in_flight_ = false;
  bool input_ended_ = false;
  bool output_ended_ = false;
  bool dirty_ = false;
  bool has_spoken_ = false;
};

}  // namespace battisi::net
