#include "server/daemon/daemon.hpp"

#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/signal_set.hpp>
#include <boost/asio/steady_timer.hpp>
#include <iostream>

#include "server/daemon/banner.hpp"
#include "server/daemon/guru_pool.hpp"
#include "server/daemon/host.hpp"
#include "server/daemon/setup.hpp"
#include "server/daemon/store_thread.hpp"
#include "server/daemon/table_keeper.hpp"
#include "server/net/web_site.hpp"
#include "server/referee/referee.hpp"

namespace battisi::daemon {
namespace {

namespace asio = boost::asio;
using referee::Instant;
using referee::Severity;
using namespace std::chrono_literals;

// Together within the 2 s that a stop may take.
constexpr auto time_for_clients = 500ms;
constexpr auto time_for_disk = 1500ms;

class Daemon final : net::Handler {
 public:
  // The port is taken before the database is opened, so a refusal to start changes nothing.
  Daemon(const Config& config, Log& log)
      : log_(log),
        listener_(io_, config.listen, config.port),
        store_(std::make_unique<store::Store>(config.data_folder ? *config.data_folder
                                                                 : store::default_data_folder())),
        settings_(settings_for(config, store_->identity())),
        referee_(settings_, real_world(), store_->restored(), now()),
        site_(config.web, [this] { return join_address(listener_.endpoint()); }),
        hub_(config.limits, *this),
        store_thread_(std::move(store_),
                      [this](StoreResults results) {
                        asio::post(
                            io_, [this, results = std::move(results)]() mutable { take(results); });
                      }),
        gurus_(guru_threads_for(config),
               [this](referee::SearchId id, referee::SearchAnswer answer) {
                 asio::post(io_, [this, id, answer = std::move(answer)]() mutable {
                   take(id, std::move(answer));
                 });
               }),
        tables_(config.cache_folder, config.table_beads,
                {[this](auto tables) { gurus_.use(std::move(tables)); },
                 [this](const referee::Note& note) {
                   asio::post(io_, [this, note] { log_.write(note); });
                 }}) {
    if (!config.no_mdns) advertise();
  }

  void run() {
    listener_.start(hub_, site_, [this](const std::string& why) {
      log_.write(Severity::warning, "cannot accept", why);
    });
    signals_.async_wait([this](boost::system::error_code /*error*/, int /*signal*/) { stop(); });
    const net::Endpoint endpoint = listener_.endpoint();
    log_.write(
        Severity::info, "started",
        "version " BATTISI_VERSION ", on " + endpoint.text() + ", as " + settings_.server.name);
    std::cout << "listening on " << endpoint.text() << '\n' << std::flush;
    if (::isatty(STDOUT_FILENO) != 0) print_banner(std::cout, settings_, endpoint);
    wake();
    io_.run();

    const bool closed = store_thread_.finish(*stopping_since_ + time_for_disk);
    log_.write(Severity::info, "stopped");
    // All that was acknowledged is on the disk already, so a stuck disk is not waited for.
    if (!closed) std::_Exit(0);
  }

 private:
  Instant now() override { return std::chrono::steady_clock::now(); }

  void connected(net::ConnectionId connection, const net::Address& peer) override {
    log_.write(Severity::debug, "connected", peer.text());
    referee_.connected(now(), connection, peer.text());
  }

  void request(net::ConnectionId connection, protocol::Request request) override {
    referee_.request(now(), connection, std::move(request));
  }

  void disconnected(net::ConnectionId connection) override {
    if (!stopping_since_) referee_.disconnected(now(), connection);
  }

  void turned_away(const net::Address& peer, std::string_view why) override {
    log_.write(Severity::refusal, "refused", std::string{why} + " from " + peer.text());
  }

  // All events that are ready now are handled first, so that their saves and writes go together.
  void wake() override {
    if (!std::exchange(pump_posted_, true)) asio::post(io_, [this] { pump(); });
  }

  void pump() {
    do {
      while (!stopping_since_ && carry_out_effects()) {
      }
      store_thread_.submit(store_jobs_);
    } while (hub_.flush());
    pump_posted_ = false;
    if (stopping_since_ && hub_.size() == 0) return io_.stop();
    if (!stopping_since_) set_timer();
  }

  // False once there is nothing more to do.
  bool carry_out_effects() {
    referee_.take_effects(effects_);
    if (effects_.empty()) {
      hub_.serve();
      referee_.take_effects(effects_);
    }
    const bool any = !effects_.empty();
    for (referee::Effect& effect : effects_)
      std::visit([this](auto& each) { carry_out(each); }, effect);
    effects_.clear();
    return any;
  }

  void carry_out(referee::Send& send) {
    if (auto* connection = hub_.find(send.to)) connection->send(send.message);
  }
  void carry_out(referee::Ready& ready) {
    if (auto* connection = hub_.find(ready.connection)) connection->ready();
  }
  void carry_out(referee::Close& close) {
    if (auto* connection = hub_.find(close.connection)) connection->close();
  }
  void carry_out(referee::Save& save) { store_jobs_.saves.push_back(std::move(save)); }
  void carry_out(referee::Load& load) { store_jobs_.loads.push_back(std::move(load)); }
  void carry_out(referee::StartSearch& search) { gurus_.start(std::move(search)); }
  void carry_out(referee::CancelSearch& cancel) { gurus_.cancel(cancel.id); }
  void carry_out(referee::Note& note) { log_.write(note); }

  void take(StoreResults& results) {
    const bool failed = results.failure.has_value();
    if (results.saves.empty()) {
      if (failed) log_.write(Severity::error, "cannot read the database", *results.failure);
    } else if (std::exchange(disk_failing_, failed) != failed) {
      log_.write(failed ? Severity::error : Severity::warning,
                 failed ? "cannot save, so games are paused" : "saving works again",
                 results.failure.value_or(""));
    }
    const Instant time = now();
    for (auto& [connection, found] : results.loaded)
      referee_.loaded(time, connection, std::move(found));
    for (const referee::Save& save : results.saves) referee_.saved(time, save.ticket, !failed);
    wake();
  }

  void take(referee::SearchId id, referee::SearchAnswer answer) {
    referee_.searched(now(), id, std::move(answer));
    wake();
  }

  // The timer only ever moves earlier: waking for nothing is cheaper than resetting it each move.
  void set_timer() {
    const Instant due = std::min(referee_.next_deadline().value_or(Instant::max()),
                                 hub_.next_deadline().value_or(Instant::max()));
    if (due >= timer_due_) return;
    timer_.expires_at(timer_due_ = due);
    timer_.async_wait([this](boost::system::error_code cancelled) {
      if (cancelled || stopping_since_) return;
      timer_due_ = Instant::max();
      hub_.keep_time();
      referee_.tick(now());
      wake();
    });
  }

  void advertise() {
    const auto advert = advert_for(settings_, listener_.endpoint());
    if (!advert)
      return log_.write(Severity::info, "not advertising", "it listens on loopback alone");
    publisher_.emplace(*advert, [this](const discovery::Standing& standing) {
      asio::post(io_, [this, standing] {
        if (standing.advertised)
          return log_.write(Severity::info, "advertising over mDNS", standing.detail);
        log_.write(Severity::warning, "not advertising until Avahi is available", standing.detail);
      });
    });
  }

  void stop() {
    stopping_since_ = now();
    listener_.stop();
    hub_.close_all(
        {protocol::ErrorCode::shutting_down, "the server is stopping; your games are saved"});
    timer_.expires_after(time_for_clients);
    timer_.async_wait([this](boost::system::error_code /*cancelled*/) { io_.stop(); });
    wake();
  }

  Log& log_;
  asio::io_context io_{1};
  asio::signal_set signals_{io_, SIGTERM, SIGINT};
  asio::steady_timer timer_{io_};
  net::Listener listener_;
  std::unique_ptr<store::Store> store_;  // Until its thread takes it.
  referee::Settings settings_;
  referee::Referee referee_;
  net::WebSite site_;
  net::Hub hub_;
  StoreThread store_thread_;
  GuruPool gurus_;
  TableKeeper tables_;
  std::optional<discovery::Publisher> publisher_;

  std::vector<referee::Effect> effects_;
  StoreJobs store_jobs_;
  Instant timer_due_ = Instant::max();
  std::optional<Instant> stopping_since_;
  bool pump_posted_ = false;
  bool disk_failing_ = false;
};

}  // namespace

void serve(Config config) {
  Log log{config.log_level, config.log_format};
  const std::size_t wanted = config.limits.max_connections;
  config.limits.max_connections = make_room_for_connections(wanted);
  config.web.box_name = host_name();
  Daemon daemon{config, log};
  if (config.limits.max_connections < wanted) {
    log.write(
        Severity::warning, "few descriptors",
        "ulimit -n allows only " + std::to_string(config.limits.max_connections) + " connections");
  }
  daemon.run();
}

}  // namespace battisi::daemon
