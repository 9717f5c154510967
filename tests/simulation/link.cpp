#include "tests/simulation/link.hpp"

#include <algorithm>

namespace battisi::test {

Link::Link(Scene& scene, const net::Address& peer, std::string phone, Listener listener)
    : Connection(scene.loop->hub(), peer),
      scene_(scene),
      phone_(std::move(phone)),
      listener_(std::move(listener)) {
  scene_.auditor.opened(number_);
}

void Link::on_server_after(referee::Instant::duration wait, std::function<void()> step) {
  scene_.time.after(wait, [this, alive = shared_from_this(), step = std::move(step)] {
    if (life_ == scene_.time.life() && !is_closed()) step();
  });
}

// From the client

void Link::tell_server(std::function<void()> arrive) {
  last_at_server_ = std::max(last_at_server_, scene_.time.now + scene_.time.delay(2000));
  on_server_after(last_at_server_ - scene_.time.now, [this, arrive = std::move(arrive)] {
    arrive();
    if (is_reading_) read_more();
  });
}

void Link::write(std::string line, std::optional<protocol::RequestLine> request) {
  written_.push_back(std::move(request));
  line += scene_.random.one_in(16) ? "\r\n" : "\n";
  if (scene_.random.one_in(16)) {
    const std::size_t part = scene_.random.next() % line.size();
    tell_server([this, start = line.substr(0, part)] { incoming_ += start; });
    line.erase(0, part);
  }
  tell_server([this, line = std::move(line)] { incoming_ += line; });
}

void Link::hang_up() {
  tell_server([this] { has_hung_up_ = true; });
}

void Link::reset() {
  tell_server([this] { has_hung_up_ = is_broken_ = true; });
}

void Link::read_more() {
  is_reading_ = true;
  if ((incoming_.empty() && !has_hung_up_) || std::exchange(is_read_due_, true)) return;
  on_server_after(scene_.time.moment(), [this] {
    is_reading_ = is_read_due_ = false;
    if (incoming_.empty()) {
      scene_.auditor.input();
      return input_ended();
    }
    read_some();
    if (wants_input()) read_more();
  });
}

void Link::read_some() {
  const std::string bytes = incoming_.substr(0, 4096);
  incoming_.erase(0, bytes.size());
  received_bytes();
  std::string_view input = bytes;
  while (const auto line = requests_.next(input)) {
    scene_.trace(number_, "->", *line);
    if (written_.front() && is_open()) scene_.auditor.asked(number_, *std::move(written_.front()));
    written_.pop_front();
    scene_.auditor.input();
    received(*line);
  }
  if (requests_.overflowed()) received_too_long();
}

// To the client

void Link::write_more() {
  show_to_auditor();
  if (is_awaiting_room_) return;
  if (is_broken_ || scene_.has_fault(3000)) return fail();
  if (scene_.has_fault(5000)) return drop();
  if (scene_.has_fault(1000)) stall(scene_.time.delay(30000));
  std::size_t bytes = unsent().size();
  if (scene_.time.now < stalled_until_) {
    bytes = 0;
  } else if (scene_.random.one_in(12)) {
    bytes = scene_.random.next() % bytes;
  }
  pass_on(bytes);
  sent(bytes);
  if (unsent().empty()) return;
  is_awaiting_room_ = true;
  const auto room = std::max(stalled_until_, scene_.time.now + scene_.time.delay(100));
  on_server_after(room - scene_.time.now, [this] {
    is_awaiting_room_ = false;
    is_broken_ ? fail() : sent(0);
  });
}

void Link::show_to_auditor() {
  require(unsent().starts_with(offered_bytes_), "no byte is lost or sent twice");
  std::string_view fresh = unsent().substr(offered_bytes_.size());
  offered_bytes_ += fresh;
  protocol::Framer lines;
  while (const auto line = lines.next(fresh)) {
    scene_.trace(number_, "<-", *line);
    auto message = protocol::decode_message_line(*line);
    require(message && !message->body.is<protocol::Unknown>(), "a client can read each message");
    scene_.auditor.told(number_, *message, *line);
    offered_.push_back({*std::move(message), sent_bytes_ + offered_bytes_.size() - fresh.size()});
  }
  require(!lines.overflowed(), "each message fits in a line");
}

void Link::pass_on(std::size_t bytes) {
  offered_bytes_.erase(0, bytes);
  sent_bytes_ += bytes;
  std::vector<protocol::MessageLine> whole;
  for (; !offered_.empty() && offered_.front().end <= sent_bytes_; offered_.pop_front())
    whole.push_back(std::move(offered_.front().message));
  if (!whole.empty()) tell_client(std::move(whole), false);
}

void Link::tell_client(std::vector<protocol::MessageLine> messages, bool is_last) {
  last_at_client_ = std::max(last_at_client_, scene_.time.now + scene_.time.delay(500));
  scene_.time.at(last_at_client_,
                 [this, alive = shared_from_this(), messages = std::move(messages), is_last] {
                   for (const protocol::MessageLine& message : messages) listener_(*this, &message);
                   if (is_last) listener_(*this, nullptr);
                 });
}

// The server learns of it from its next read too, once it has had what was on the way.
void Link::fail() {
  scene_.trace(number_, "cannot be written to");
  scene_.auditor.went_deaf(number_);
  is_broken_ = true;
  output_failed();
  reset();
  tell_client({}, true);
}

void Link::close_transport() {
  scene_.trace(number_, "is closed");
  scene_.auditor.closed(number_);
  tell_client({}, true);
}

}  // namespace battisi::test
