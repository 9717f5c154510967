// A simulated socket under a real connection. Bytes come late and in pieces; sends are short, stall
// or fail. The auditor is shown each line as the server reads it, or offers it to the socket.
#pragma once

#include <deque>

#include "battisi/protocol/framer.hpp"
#include "tests/simulation/scene.hpp"

namespace battisi::test {

class Link final : public net::Connection {
 public:
  // What reaches the client: a message, or null for the end.
  using Listener = std::function<void(const Link&, const protocol::MessageLine*)>;

  Link(Scene& scene, const net::Address& peer, std::string phone, Listener listener);

  std::string_view phone() const override { return phone_; }

  // The client's end. `request` is what the line asks, if it is due a reply.
  void write(std::string line, std::optional<protocol::RequestLine> request);
  void hang_up();
  void reset();
  // The client reads nothing for so long.
  void stall(records::Millis time) { stalled_until_ = scene_.time.now + time; }

  LinkId number() const { return number_; }
  // Whether the server could still tell the client anything.
  bool is_served() const { return is_open() && !is_broken_; }

 private:
  void read_more() override;
  void write_more() override;
  void end_output() override { tell_client({}, true); }
  void close_transport() override;

  void read_some();
  void show_to_auditor();
  void pass_on(std::size_t bytes);
  void fail();
  // These keep what they carry in order, and the link alive.
  void tell_server(std::function<void()> arrive);
  void tell_client(std::vector<protocol::MessageLine> messages, bool is_last);
  void on_server_after(referee::Instant::duration wait, std::function<void()> step);

  struct Offered {
    protocol::MessageLine message;
    std::size_t end = 0;  // Of its line, counted from the stream's start.
  };

  Scene& scene_;
  std::string phone_;
  Listener listener_;
  LinkId number_ = ++scene_.last_link;
  int life_ = scene_.time.life();

  std::deque<std::optional<protocol::RequestLine>> written_;  // One for each unread line.
  referee::Instant last_at_server_;
  std::string incoming_;
  protocol::Framer requests_;
  bool has_hung_up_ = false;  // As far as the server's socket knows.
  bool is_reading_ = false;
  bool is_read_due_ = false;

  std::string offered_bytes_;  // And not yet sent.
  std::deque<Offered> offered_;
  std::size_t sent_bytes_ = 0;
  referee::Instant last_at_client_;
  referee::Instant stalled_until_;
  bool is_awaiting_room_ = false;
  bool is_broken_ = false;
};

}  // namespace battisi::test
