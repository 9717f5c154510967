#include "battisi/client/client.hpp"

#include <algorithm>
#include <boost/asio/post.hpp>
#include <cassert>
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

  void on_news(NewsHandler handler) { on_news_ = std::move(handler); }

  // The handler takes a `Reply`.
  template <class Reply>
  void send(AnyRequest request, std::function<void(const Reply&)> on_reply) {
    client::ReplyHandler narrowed;
    if (on_reply) {
      narrowed = [on_reply = std::move(on_reply)](const AnyMessage& reply) {
        if (const auto expected = protocol::unboxed<Reply>(reply)) return on_reply(*expected);
        on_reply(protocol::Error{.message = "the reply is of an unexpected type"});
      };
    }
    session_.send(std::move(request), std::move(narrowed));
    pump_soon();
  }

  void wait(Millis pause, std::function<void()> step) {
    const auto timer = std::make_shared<Timer>(retry_timer_.get_executor(), pause);
    timer->async_wait([self = shared_from_this(), timer, step = std::move(step)](auto /*error*/) {
      if (self->phase_ != Phase::abandoned) step();
    });
  }

  void close() {
    if (session_.is_closed() || phase_ != Phase::running) return;
    phase_ = Phase::lingering;
    after(end_timer_, options_.timing.linger, &Driver::finish_closing);
    pump_soon();
  }

  void abandon() {
    phase_ = Phase::abandoned;
    stop_io();
  }

  const Session& session() const { return session_; }

 private:
  using Clock = std::chrono::steady_clock;
  using Timer = boost::asio::steady_timer;
  static constexpr Millis browse_poll{50};

  enum class Phase : std::uint8_t {
    running,
    lingering,  // The user has closed it, and unanswered requests get a little longer.
    ended,      // The user has had the Closed event, and gets no other.
    abandoned,  // The Client is destroyed, so no handler may run.
  };

  void after(Timer& timer, Millis delay, void (Driver::*step)()) {
    timer.expires_after(delay);
    timer.async_wait([self = shared_from_this(), step](boost::system::error_code cancelled) {
      if (cancelled || self->phase_ == Phase::abandoned || self->session_.is_closed()) return;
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
    if (!may_browse_) return end_round();
    may_browse_ = false;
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
    if (known.size() > max_addresses_per_server) {
      known.resize(max_addresses_per_server);
      next_address_ = known.size();
    }
    for (const Address& address : server->addresses) {
      if (std::ranges::find(known, address) == known.end()) known.push_back(address);
    }
  }

  void end_round() {
    session_.round_failed();
    if (session_.is_closed()) return;
    if (!last_welcome_ && !options_.wait_for_server) return give_up();
    // The random part keeps a roomful of clients from returning in step.
    std::uniform_int_distribution<Millis::rep> jitters{0, retry_delay_.count() / 4};
    const Millis jitter{jitters(random_)};
    after(retry_timer_, retry_delay_ - jitter, &Driver::start_round);
    retry_delay_ = std::min(2 * retry_delay_, options_.timing.longest_retry);
  }

  void open_link() {
    assert(!link_);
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
    last_welcome_ = Clock::now();
    if (phase_ == Phase::running) end_timer_.cancel();
    // The address that worked is the first to try next time.
    const auto good = std::ranges::find(options_.addresses, address_);
    assert(good != options_.addresses.end());
    std::rotate(options_.addresses.begin(), good, good + 1);
  }

  void drop_link(const std::string& reason) {
    assert(link_);
    const bool was_online = session_.is_online();
    close_link();
    session_.link_lost(reason);
    if (was_online) failures_.clear();
    note_failure(address_text(address_) + ": " + reason);
    if (!was_online) return try_next();
    // A server that welcomes and then drops at once gets the back-off as well.
    if (Clock::now() - *last_welcome_ > retry_delay_) retry_delay_ = options_.timing.first_retry;
    start_giving_up();
    end_round();
  }

  void note_failure(const std::string& failure) {
    failures_ += (failures_.empty() ? "" : "; ") + failure;
  }

  void start_giving_up() {
    if (options_.timing.give_up && phase_ == Phase::running)
      after(end_timer_, *options_.timing.give_up, &Driver::give_up);
  }

  void give_up() {
    if (session_.is_online()) return;
    session_.close({"cannot reach the server: " + (failures_.empty() ? "no answer" : failures_)});
  }

  void finish_closing() { session_.close({"the program closed the connection"}); }

  void close_link() {
    if (link_) link_->close();
    link_.reset();
  }

  void stop_io() {
    close_link();
    retry_timer_.cancel();
    end_timer_.cancel();
  }

  void pump_soon() {
    if (pump_due_) return;
    pump_due_ = true;
    boost::asio::post(retry_timer_.get_executor(), [self = shared_from_this()] {
      self->pump_due_ = false;
      self->pump();
    });
  }

  // Carries out what the session wants. The user's handlers run here and nowhere else.
  void pump() {
    const auto alive = shared_from_this();
    while (phase_ != Phase::abandoned) {
      if (phase_ == Phase::lingering && !session_.has_unanswered()) finish_closing();
      if (session_.is_closed()) stop_io();
      if (link_) link_->write(session_.take_output());
      const auto notice = session_.take_notice();
      if (!notice) return;
      if (const auto* answer = std::get_if<Answer>(&*notice)) {
        answer->handler(answer->reply);
      } else if (const auto* event = std::get_if<Event>(&*notice)) {
        tell(*event);
      } else if (const auto* news = std::get_if<News>(&*notice)) {
        if (const NewsHandler handler = on_news_) handler(*news);  // It may replace itself.
      } else if (link_) {
        drop_link(std::get<DropLink>(*notice).reason);
      }
    }
  }

  void tell(const Event& event) {
    if (phase_ == Phase::ended) return;
    // Before the handler runs, since it may abandon the driver.
    if (std::holds_alternative<Closed>(event)) phase_ = Phase::ended;
    if (on_event_) on_event_(event);
  }

  Options options_;
  EventHandler on_event_;
  NewsHandler on_news_;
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

  Phase phase_ = Phase::running;
  std::optional<Clock::time_point> last_welcome_;
  bool pump_due_ = false;
};

Client::Client(const boost::asio::any_io_executor& executor, Options options, EventHandler on_event)
    : driver_(std::make_shared<Driver>(executor, std::move(options), std::move(on_event))) {
  driver_->start();
}

// NOLINTNEXTLINE(bugprone-exception-escape): cancelling a timer never fails
Client::~Client() { driver_->abandon(); }

// NOLINTNEXTLINE(performance-unnecessary-value-param): the signature is released
void Client::send(protocol::request::Body request, ReplyHandler on_reply) {
  driver_->send(protocol::boxed<AnyRequest>(request), std::move(on_reply));
}

void Client::send_club(const protocol::ClubRequest& request, ClubReplyHandler on_reply) {
  driver_->send(protocol::boxed<AnyRequest>(request), std::move(on_reply));
}

void Client::on_news(NewsHandler handler) { driver_->on_news(std::move(handler)); }

void Client::after(Millis pause, std::function<void()> step) {
  driver_->wait(pause, std::move(step));
}

void Client::close() { driver_->close(); }

bool Client::is_online() const { return driver_->session().is_online(); }

const GameCopy* Client::game(const protocol::GameId& id) const {
  return driver_->session().game(id);
}

}  // namespace battisi::client
