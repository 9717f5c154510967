#include "server/daemon/daemon.hpp"

#include <fmt/core.h>

#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/signal_set.hpp>
#include <boost/asio/steady_timer.hpp>
#include <iostream>

#include "battisi/protocol/codec.hpp"
#include "server/control/admin_messages.hpp"
#include "server/control/display.hpp"
#include "server/control/edit_messages.hpp"
#include "server/control/local_server.hpp"
#include "server/daemon/archive_maintenance.hpp"
#include "server/daemon/box_link.hpp"
#include "server/daemon/expiry_sweeps.hpp"
#include "server/daemon/host.hpp"
#include "server/daemon/real_surroundings.hpp"
#include "server/daemon/setup.hpp"
#include "server/daemon/systemd.hpp"
#include "server/daemon/table_provider.hpp"
#include "server/net/listener.hpp"
#include "server/site/web_site.hpp"

namespace battisi::daemon {
namespace {

namespace asio = boost::asio;
using boost::system::error_code;
using referee::Instant;
using referee::Severity;
using Clock = std::chrono::steady_clock;
using namespace std::chrono_literals;

// All count from the signal, and are within the 2 s that a stop may take.
constexpr auto time_for_clients = 500ms;
constexpr auto time_for_backup = 1500ms;
constexpr auto time_for_disk = 1700ms;
constexpr auto expiry_interval = 6h;
// Play touches few pages again and again, and the kernel keeps the rest.
constexpr int writer_cache_kib = 256;

// Adds what the box has to say to what the operator asked for.
Config fitted_to_host(Config config, Log& log) {
  const std::size_t wanted = config.limits.max_connections;
  config.limits.max_connections = make_room_for_connections(wanted);
  if (config.limits.max_connections < wanted) {
    log.write(Severity::warning, "few descriptors",
              fmt::format("ulimit -n allows only {} connections", config.limits.max_connections));
  }
  config.web.box_name = host_name();
  if (!config.data_folder) config.data_folder = store::default_data_folder();
  fit_to_box(config);
  return config;
}

std::unique_ptr<store::Store> open_store(const Config& config, Log& log) {
  // A large archive may take longer to copy, or to rescue, than systemd waits unasked.
  const auto ask_for_time = [next = Clock::now() + 1s](std::optional<double> /*done*/) mutable {
    if (Clock::now() < next) return;
    next = Clock::now() + 1s;
    notify_systemd("EXTEND_TIMEOUT_USEC=90000000");
  };
  const auto warn = [&log](const std::string& why) {
    log.write(Severity::warning, "upgrading the database without a backup", why);
  };
  return std::make_unique<store::Store>(*config.data_folder,
                                        store::StoreLimits{.cache_kib = writer_cache_kib},
                                        store::Upgrade{config.backups, ask_for_time, warn});
}

class Daemon {
 public:
  // The port is taken before the database is opened, so a refusal to start changes nothing.
  Daemon(const ConfigSources& sources, Config config, Log& log)
      : sources_(sources),
        config_(std::move(config)),
        log_(log),
        listener_(io_, config_.listen, config_.port),
        endpoint_(listener_.endpoint()),
        store_(open_store(config_, log)),
        identity_(store_->identity()),
        settings_(settings_from(config_)),
        keep_days_(config_.keep_days),
        site_(config_.web, [this] { return join_address(endpoint_); },
              {[this] { return storage_problem(); }, [this] { return metrics_text(); }}),
        surroundings_(config_, settings_, std::move(store_), scheduler(), log, storage_),
        tables_(config_.cache_folder, config_.table_beads,
                {[this](auto tables) { surroundings_.gurus().use(std::move(tables)); },
                 [this](const referee::Note& note) {
                   asio::post(io_, [this, note] { log_.write(note); });
                 }}) {}

  void run() {
    listener_.start(games_.hub(), site_, [this](const std::string& why) {
      log_.write(Severity::warning, "cannot accept", why);
    });
    log_.write(
        Severity::info, "started",
        "version " BATTISI_VERSION ", on " + endpoint_.text() + ", as " + settings_.server.name);
    if (!config_.no_mdns) advertise();
    await_signal();
    open_local_socket();
    keep_archive();
    expire_games();
    if (const auto interval = watchdog_interval()) feed_watchdog(*interval);
    std::cout << "listening on " << endpoint_.text() << '\n';
    if (::isatty(STDOUT_FILENO) != 0) std::cout << control::invitation_text(report(), true);
    std::cout.flush();
    notify_systemd("READY=1");
    io_.run();

    // Maintenance goes first, so that the writer is the last to close and folds the log in.
    const auto backups = maintenance_->finish(stopping_since_ + time_for_backup);
    if (backups) storage_.note_backups(*backups);
    const bool closed = surroundings_.finish(stopping_since_ + time_for_disk) && backups;
    log_.write(Severity::info, "stopped");
    // All that was acknowledged is on the disk already, so a stuck disk is not waited for.
    if (!closed) std::_Exit(0);
  }

 private:
  static void call_at(asio::steady_timer& timer, Instant time, std::function<void()> action) {
    timer.expires_at(time);
    timer.async_wait([action = std::move(action)](error_code cancelled) {
      if (!cancelled) action();
    });
  }

  referee::Settings settings_from(const Config& config) const {
    referee::Settings settings = settings_for(config, identity_);
    link_to_box(settings, config_, storage_);
    return settings;
  }

  Scheduler scheduler() {
    return {[this](std::function<void()> action) { asio::post(io_, std::move(action)); },
            [this](Instant due) { call_at(game_timer_, due, [this] { games_.on_timer(); }); },
            [this] { io_.stop(); },
            [this](std::string pin) {
              if (!settings_.is_pin_fixed) settings_.pin = pin;
              identity_.pin = std::move(pin);
            },
            [this] { maintenance_->back_up_soon(); }};
  }

  void await_signal() {
    signals_.async_wait([this](error_code /*error*/, int signal) {
      if (signal != SIGHUP) return stop();
      reload();
      await_signal();
    });
  }

  void stop() {
    stopping_since_ = Clock::now();
    notify_systemd("STOPPING=1");
    listener_.stop();
    games_.stop();
    call_at(stop_timer_, stopping_since_ + time_for_clients, [this] { io_.stop(); });
  }

  Expected<Config> config_afresh() try {
    auto read = read_config(sources_);
    if (!read) return read;
    return fitted_to_host(*std::move(read), log_);
  } catch (const std::exception& error) {
    return Problem{error.what()};
  }

  void reload() {
    const auto read = config_afresh();
    if (!read) return log_.write(Severity::error, "keeping the old settings", read.error().message);
    const Config& wanted = *read;
    log_.set_level(wanted.log_level);
    settings_ = settings_from(wanted);
    games_.reconfigure(settings_, wanted.limits);
    site_.set_access(wanted.web);
    if (publisher_) publisher_->update(*advert_for(settings_, endpoint_));
    maintenance_->reconfigure(wanted.backups);
    keep_days_ = wanted.keep_days;
    expire_games();
    if (const std::string keys = needing_restart(config_, wanted); !keys.empty())
      log_.write(Severity::warning, "these change only with a restart", keys);
    log_.write(Severity::info, "settings reloaded");
  }

  // A timer on the game thread, so that a thread that hangs is what starves it.
  void feed_watchdog(std::chrono::microseconds interval) {
    notify_systemd("WATCHDOG=1");
    call_at(watchdog_timer_, Clock::now() + interval,
            [this, interval] { feed_watchdog(interval); });
  }

  void expire_games() {
    if (keep_days_ == 0) return sweeps_.stop();
    // Time counts as it has really passed since the start, so a jump of the clock deletes nothing.
    records::WallTime now = real_world().wall_time();
    now.since_1970 =
        std::min(now.since_1970, started_on_.since_1970 +
                                     std::chrono::floor<records::Millis>(Clock::now() - started_));
    sweeps_.start({now, std::chrono::days{keep_days_}});
    call_at(expiry_timer_, Clock::now() + expiry_interval, [this] { expire_games(); });
  }

  void keep_archive() {
    const auto on_game_thread = [this](auto action) {
      return [this, action](auto news) {
        asio::post(io_, [action, news = std::move(news)] { action(news); });
      };
    };
    maintenance_.emplace(
        *config_.data_folder, identity_.server_id, config_.backups,
        ArchiveMaintenance::Listener{
            on_game_thread([this](const std::string& what) { storage_.note_damage(what); }),
            on_game_thread(
                [this](const BackupStatus& backups) { storage_.note_backups(backups); })});
  }

  void advertise() {
    const auto advert = advert_for(settings_, endpoint_);
    mdns_ = advert ? "starting" : "off, since it listens on loopback alone";
    if (!advert) return;
    publisher_.emplace(*advert, [this](const discovery::AdvertState& state) {
      asio::post(io_, [this, state] {
        advertised_ = state.advertised;
        mdns_ = (state.advertised ? "advertising as " : "waiting for Avahi: ") + state.detail;
        if (state.advertised)
          return log_.write(Severity::info, "advertising over mDNS", state.detail);
        log_.write(Severity::warning, "not advertising until Avahi is available", state.detail);
      });
    });
  }

  void open_local_socket() {
    try {
      local_socket_.emplace(io_, *config_.data_folder, [this](std::string request, auto reply) {
        answer_locally(std::move(request), std::move(reply));
      });
    } catch (const std::runtime_error& error) {
      log_.write(Severity::warning, "battisi status, admin, import and delete will not work",
                 error.what());
    }
  }

  // An edit is even parsed on the store's thread, since it may be large.
  void answer_locally(std::string request, control::LocalServer::Reply reply) {
    if (request == control::status_request) return reply(to_json(report()));
    if (control::is_admin_request(request)) {
      auto asked = control::admin_request_from(request);
      if (!asked) return reply(encoded(protocol::Message{asked.error()}));
      return games_.ask_as_operator(std::move(*asked), std::move(reply));
    }
    surroundings_.writer().send([this, request = std::move(request),
                                 reply = std::move(reply)](store::Database& database) mutable {
      asio::post(
          io_, [this, reply = std::move(reply), answer = control::answer_edit(database, request)] {
            if (answer.deleted) games_.deleted(*answer.deleted);
            reply(answer.reply);
          });
    });
  }

  std::optional<std::string> storage_problem() {
    if (auto known = surroundings_.storage_problem()) return known;
    if (auto trouble = disk_trouble(*config_.data_folder)) return trouble;
    return storage_.damage();
  }

  std::string metrics_text() const {
    return games_.metrics().text(games_.census(),
                                 {storage_.damage_or_rescue().has_value(),
                                  storage_.backups().error.has_value(), storage_.backup_age()});
  }

  control::Report report() {
    const auto address = join_address(endpoint_);
    const referee::Census census = games_.census();
    const auto number = [](std::size_t count) { return static_cast<std::int64_t>(count); };
    const BackupStatus& backups = storage_.backups();
    control::Report report{
        .name = settings_.server.name,
        .version = BATTISI_VERSION,
        .uptime_s = std::chrono::floor<std::chrono::seconds>(Clock::now() - started_).count(),
        .join = {address ? address->text() : "127.0.0.1", endpoint_.port, settings_.pin},
        .has_address = address.has_value(),
        .advertised = advertised_,
        .mdns = mdns_,
        .storage_error = storage_problem(),
        .connections = number(census.connections),
        .players = number(census.players),
        .waiting = number(census.waiting),
        .playing = number(census.playing),
        .paused = number(census.paused),
        .damage = storage_.damage_or_rescue(),
        .open_events = number(census.open_events),
        .running_events = number(census.running_events)};
    if (backups.folder) report.backup_folder = printable(backups.folder->string());
    if (backups.error) report.backup_error = printable(*backups.error);
    if (const auto age = storage_.backup_age()) report.backup_age_s = age->count();
    return report;
  }

  const ConfigSources& sources_;
  const Config config_;  // As at the start.
  Log& log_;
  const Instant started_ = Clock::now();
  const records::WallTime started_on_ = real_world().wall_time();
  Instant stopping_since_;
  StorageStatus storage_{log_};

  asio::io_context io_{1};
  asio::signal_set signals_{io_, SIGTERM, SIGINT, SIGHUP};
  asio::steady_timer game_timer_{io_};
  asio::steady_timer stop_timer_{io_};
  asio::steady_timer watchdog_timer_{io_};
  asio::steady_timer expiry_timer_{io_};

  net::Listener listener_;
  const net::Endpoint endpoint_;
  std::unique_ptr<store::Store> store_;  // Until its thread takes it.
  store::Identity identity_;
  referee::Settings settings_;
  int keep_days_;
  bool advertised_ = false;
  std::string mdns_ = "off";
  site::WebSite site_;
  RealSurroundings surroundings_;
  loop::GameLoop& games_ = surroundings_.games();
  ExpirySweeps sweeps_{surroundings_.writer(), scheduler().post, log_};
  TableProvider tables_;
  std::optional<ArchiveMaintenance> maintenance_;
  std::optional<discovery::Publisher> publisher_;
  std::optional<control::LocalServer> local_socket_;
};

}  // namespace

void serve(const ConfigSources& sources, Config config) {
  Log log{config.log_level, config.log_format};
  Daemon{sources, fitted_to_host(std::move(config), log), log}.run();
}

}  // namespace battisi::daemon
