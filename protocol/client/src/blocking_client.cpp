#include "battisi/client/blocking_client.hpp"

#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>
#include <future>

#include "battisi/client/client.hpp"
#include "event_queue.hpp"
#include "thread_without_signals.hpp"

namespace battisi::client {

// A Client on a thread of its own.
class BlockingClient::Worker {
 public:
  explicit Worker(Options options)
      : client_(context_.get_executor(), std::move(options),
                [this](const Event& event) { take(event); }) {
    client_.on_news([this](const News& news) { news_.push(news); });
    thread_ = thread_without_signals([this] { context_.run(); });
  }

  // NOLINTNEXTLINE(bugprone-exception-escape): posting fails only for want of memory
  ~Worker() {
    boost::asio::post(context_, [this] { client_.close(); });
    work_.reset();
    thread_.join();
  }

  // Waiting for the hand-over keeps a hasty caller from queueing without limit.
  void call(const std::function<void(Client&)>& action) {
    std::packaged_task<void()> hand_over{[&] { action(client_); }};
    auto done = hand_over.get_future();
    boost::asio::post(context_, [task = std::move(hand_over)]() mutable { task(); });
    done.get();
  }

  // Waits until there has been a Connected or a Closed, and gives the latest Connected if any.
  Expected<Connected, Closed> connection() {
    std::unique_lock lock{mutex_};
    settled_.wait(lock, [this] { return connection_.has_value(); });
    return *connection_;
  }

  EventQueue<Event>& events() { return events_; }
  EventQueue<News>& news() { return news_; }

 private:
  void take(const Event& event) {
    const std::lock_guard lock{mutex_};
    if (const auto* connected = std::get_if<Connected>(&event)) connection_ = *connected;
    if (const auto* closed = std::get_if<Closed>(&event); closed != nullptr && !connection_)
      connection_ = *closed;
    events_.push(event);
    settled_.notify_all();
  }

  EventQueue<Event> events_{max_unread_events};
  EventQueue<News> news_{max_unread_events};
  std::mutex mutex_;
  std::condition_variable settled_;
  std::optional<Expected<Connected, Closed>> connection_;
  boost::asio::io_context context_{1};
  boost::asio::executor_work_guard<boost::asio::io_context::executor_type> work_{
      context_.get_executor()};
  Client client_;
  std::thread thread_;
};

BlockingClient::BlockingClient(Options options)
    : worker_(std::make_unique<Worker>(std::move(options))) {
  if (const auto outcome = worker_->connection(); !outcome) throw ConnectError{outcome.error()};
}

BlockingClient::~BlockingClient() = default;
BlockingClient::BlockingClient(BlockingClient&&) noexcept = default;
BlockingClient& BlockingClient::operator=(BlockingClient&&) noexcept = default;

Connected BlockingClient::connection() const { return *worker_->connection(); }

Event BlockingClient::next() { return *worker_->events().pop(std::nullopt); }

std::optional<Event> BlockingClient::next(Millis patience) {
  return worker_->events().pop(patience);
}

int BlockingClient::event_descriptor() const { return worker_->events().descriptor(); }

void BlockingClient::send(protocol::request::Body request) {
  worker_->call([&](Client& client) { client.send(std::move(request)); });
}

std::future<protocol::MessageBody> BlockingClient::ask_later(protocol::request::Body request) {
  const auto reply = std::make_shared<std::promise<protocol::MessageBody>>();
  auto arrived = reply->get_future();
  worker_->call([&](Client& client) {
    client.send(std::move(request),
                [reply](const protocol::MessageBody& body) { reply->set_value(body); });
  });
  return arrived;
}

protocol::MessageBody BlockingClient::reply_to(protocol::request::Body&& request) {
  return ask_later(std::move(request)).get();
}

std::future<ClubReply> BlockingClient::ask_club_later(const protocol::ClubRequest& request) {
  const auto reply = std::make_shared<std::promise<ClubReply>>();
  auto arrived = reply->get_future();
  worker_->call([&](Client& client) {
    client.send_club(request, [reply](const ClubReply& body) { reply->set_value(body); });
  });
  return arrived;
}

std::optional<News> BlockingClient::next_news(Millis patience) {
  return worker_->news().pop(patience);
}
int BlockingClient::news_descriptor() const { return worker_->news().descriptor(); }

}  // namespace battisi::client
