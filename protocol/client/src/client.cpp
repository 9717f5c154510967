#include "battisi/client/client.hpp"

#include <algorithm>
#include <boost/asio/post.hpp>
#include <random>

#include "battisi/client/discovery.hpp"
#include "link.hpp"
#include "session.hpp"

namespace battisi::client {

// Gives the session one link after another. A round tries each address, and then mDNS if it may.
class Client::Driver : public std::enable_shared_from_this<Driver> {
 public:
  Driver(const boost::asio::any_io_executor& executor, Options options, EventHandler on_event)
      : options_(std::move(options)),
        on_event_(std::move(on_event)),
        session_(options_),
        retry_timer_(executor),
        end_timer_(executor),
        retry_delay_(options_.timing.first_retry) {}

  void start() {
    start_giving_up();
    after(retry_timer_, Millis{0}, &Driver::start_round);
  }

  void send(protocol::request::Body request, ReplyHandler on_reply) {
    session_.send(std::move(request), std::move(on_reply));
    pump_soon();
  }

  void close() {
    if (session_.is_closed() || std::exchange(closing_, true)) return;
    after(end_timer_, options_.timing.linger, &Driver::finish_closing);
    pump_soon();
  }

  void abandon() {
    abandoned_ = true;
    stop_io();
  }

  const Session& session() const { return session_; }

 private:
  using Clock = std::chrono::steady_clock;
  using Timer = boost::asio::steady_timer;
  static constexpr Millis browse_poll{50};

  void after(Timer& timer, Millis delay, void (Driver::*step)()) {
    timer.expires_after(delay);
    timer.async_wait([self = shared_from_this(), step](boost::system::error_code cancelled) {
      if (cancelled || self->abandoned_ || self->session_.is_closed()) return;
      ((*self).*step)();
      self->pump();
    });
  }

  void start_round() {
    next_address_ = 0;
    may_browse_ = options_.addresses.empty() || options_.server_id;
    failures_.clear();
    try_next();
  }

  void try_next() {
    if (next_address_ < options_.addresses.size()) return open_link();
    if (!std::exchange(may_browse_, false)) return end_round();
    // One that Avahi has kept waiting is still good: a thread for each round would pile up.
    if (!discovery_.valid()) discovery_ = start_discovery(options_.timing.browse);
    browse_deadline_ = Clock::now() + options_.timing.browse + discovery_grace;
    poll_discovery();
  }

  // Polled, since that thread may outlive the executor and so must not post to it.
  void poll_discovery() {
    if (discovery_.wait_for(Millis{0}) == std::future_status::ready) {
      adopt(discovery_.get());
    } else if (Clock::now() < browse_deadline_) {
      return after(retry_timer_, browse_poll, &Driver::poll_discovery);
    } else {
      note_failure("avahi-daemon does not answer");
    }
    try_next();
  }

  void adopt(const Discovery& found) {
    if (!found) return note_failure(found.error().message);
    const auto server = std::ranges::find_if(*found, [&](const FoundServer& each) {
      return options_.server_id.value_or(each.id) == each.id;
    });
    if (server == found->end()) return note_failure("no server was found over mDNS");
    options_.server_id = server->id;
    session_.insist_on(server->id);
    std::vector<Address>& known = options_.addresses;
    if (known.size() > max_addresses_per_server)
      known.resize(next_address_ = max_addresses_per_server);
    for (const Address& address : server->addresses) {
      if (std::ranges::find(known, address) == known.end()) known.push_back(address);
    }
  }

  void end_round() {
    session_.round_failed();
    if (session_.is_closed()) return;
    if (!was_online_ && !options_.wait_for_server) return give_up();
    // The random part keeps a roomful of clients from returning in step.
    const Millis jitter{
        std::uniform_int_distribution<Millis::rep>{0, retry_delay_.count() / 4}(random_)};
    after(retry_timer_, retry_delay_ - jitter, &Driver::start_round);
    retry_delay_ = std::min(2 * retry_delay_, options_.timing.longest_retry);
  }

  void open_link() {
    address_ = options_.addresses[next_address_++];
    // The link calls nothing once closed, which abandon() sees to.
    const auto on_open = [this] {
      session_.link_opened(address_);
      pump();
    };
    const auto on_line = [this](std::string_view line) {
      const bool was_greeting = !session_.is_online();
      session_.received(line);
      if (was_greeting && session_.is_online()) on_greeted();
      pump();
    };
    const auto on_lost = [this](const std::string& reason) {
      drop_link(reason);
      pump();
    };
    link_ = std::make_shared<Link>(retry_timer_.get_executor(), options_.timing,
                                   Link::Handlers{on_open, on_line, on_lost});
    link_->open(address_);
  }

  void on_greeted() {
    link_->greeted();
    was_online_ = true;
    online_since_ = Clock::now();
    if (!closing_) end_timer_.cancel();
    const auto good = std::ranges::find(options_.addresses, address_);
    std::rotate(options_.addresses.begin(), good, good + 1);
  }

  void drop_link(const std::string& reason) {
    const bool was_online = session_.is_online();
    std::exchange(link_, nullptr)->close();
    session_.link_lost(reason);
    if (was_online) failures_.clear();
    note_failure(address_text(address_) + ": " + reason);
    if (!was_online) return try_next();
    // A server that welcomes and then drops at once gets the back-off as well.
    if (Clock::now() - online_since_ > retry_delay_) retry_delay_ = options_.timing.first_retry;
    start_giving_up();
    end_round();
  }

  void note_failure(const std::string& failure) {
    failures_ += (failures_.empty() ? "" : "; ") + failure;
  }

  void start_giving_up() {
    if (options_.timing.give_up && !closing_)
      after(end_timer_, *options_.timing.give_up, &Driver::give_up);
  }

  void give_up() {
    if (session_.is_online()) return;
    session_.close({"cannot reach the server: " + (failures_.empty() ? "no answer" : failures_)});
  }

  void finish_closing() { session_.close({"the program closed the connection"}); }

  void stop_io() {
    if (link_) std::exchange(link_, nullptr)->close();
    retry_timer_.cancel();
    end_timer_.cancel();
  }

  void pump_soon() {
    if (std::exchange(pump_due_, true)) return;
    boost::asio::post(retry_timer_.get_executor(), [self = shared_from_this()] {
      self->pump_due_ = false;
      self->pump();
    });
  }

  // Carries out what the session wants. The user's handlers run here and nowhere else.
  void pump() {
    const auto alive = shared_from_this();
    while (!abandoned_) {
      if (closing_ && !session_.has_unanswered()) finish_closing();
      if (session_.is_closed()) stop_io();
      if (link_) link_->write(session_.take_output());
      const auto notice = session_.take_notice();
      if (!notice) return;
      if (const auto* answer = std::get_if<Answer>(&*notice)) {
        answer->handler(answer->reply);
      } else if (const auto* event = std::get_if<Event>(&*notice)) {
        if (on_event_ && !told_closed_) on_event_(*event);
        told_closed_ |= std::holds_alternative<Closed>(*event);
      } else if (link_) {
        drop_link(std::get<DropLink>(*notice).reason);
      }
    }
  }

  Options options_;
  EventHandler on_event_;
  Session session_;
  Timer retry_timer_;
  Timer end_timer_;  // For giving up, or for lingering.
  std::shared_ptr<Link> link_;
  Address address_;

  std::size_t next_address_ = 0;
  std::string failures_;
  bool may_browse_ = false;
  std::future<Discovery> discovery_;
  Clock::time_point browse_deadline_;
  Millis retry_delay_;
  std::minstd_rand random_{std::random_device{}()};

  Clock::time_point online_since_;
  bool was_online_ = false;
  bool pump_due_ = false;
  bool closing_ = false;
  bool told_closed_ = false;
  bool abandoned_ = false;
};

Client::Client(const boost::asio::any_io_executor& executor, Options options, EventHandler on_event)
    : driver_(std::make_shared<Driver>(executor, std::move(options), std::move(on_event))) {
  driver_->start();
}

// NOLINTNEXTLINE(bugprone-exception-escape): cancelling a timer never fails
Client::~Client() { driver_->abandon(); }

void Client::send(protocol::request::Body request, ReplyHandler on_reply) {
  driver_->send(std::move(request), std::move(on_reply));
}

void Client::close() { driver_->close(); }

bool Client::is_online() const { return driver_->session().is_online(); }

const GameCopy* Client::game(const protocol::GameId& id) const {
  return driver_->session().game(id);
}

}  // namespace battisi::client
