#include "server/discovery/publisher.hpp"

#include <avahi-client/client.h>
#include <avahi-client/publish.h>
#include <avahi-common/error.h>
#include <avahi-common/simple-watch.h>

#include <atomic>
#include <chrono>
#include <mutex>
#include <thread>
#include <utility>

#include "battisi/engine/text.hpp"

namespace battisi::discovery {
namespace {

constexpr std::size_t longest_service_name = 63;
constexpr int most_names_tried = 100;
constexpr std::chrono::milliseconds retry_interval{1000};

// A name cut inside a UTF-8 character would make D-Bus abort the process.
std::string service_name(std::string_view name, int number) {
  const std::string suffix = number > 1 ? " #" + std::to_string(number) : "";
  return std::string{utf8_prefix(name, longest_service_name - suffix.size())} + suffix;
}

AvahiProtocol avahi_protocol(Family family) {
  if (family == Family::both) return AVAHI_PROTO_UNSPEC;
  return family == Family::v4 ? AVAHI_PROTO_INET : AVAHI_PROTO_INET6;
}

}  // namespace

struct Publisher::Shared {
  // A run of failures is reported once.
  void tell(const AdvertState& state) {
    const std::lock_guard lock{mutex};
    if (stopped || (!state.advertised && told_failure)) return;
    told_failure = !state.advertised;
    report(state);
  }

  Advert current() {
    const std::lock_guard lock{mutex};
    return advert;
  }

  Advert advert;
  std::function<void(const AdvertState&)> report;
  std::mutex mutex;
  std::atomic<bool> stopped = false;
  bool told_failure = false;
};

// One Avahi client, from its making to its death: after Avahi or D-Bus restarts, it is of no use.
// Callbacks only note what happened, since some run before their object has been returned.
class Publisher::Attempt {
 public:
  explicit Attempt(Shared& shared) : shared_(shared), advert_(shared.current()) {}

  // Gives Avahi's error code.
  int run() {
    int error = AVAHI_ERR_NO_MEMORY;
    if (!poll_) return error;
    client_.reset(avahi_client_new(avahi_simple_poll_get(poll_.get()), AVAHI_CLIENT_NO_FAIL,
                                   on_client, this, &error));
    if (!client_) return error;
    for (error = AVAHI_OK; error == AVAHI_OK && !shared_.stopped;) {
      if (client_state_) {
        error = follow(*std::exchange(client_state_, std::nullopt));
      } else if (group_state_) {
        error = follow(*std::exchange(group_state_, std::nullopt));
      } else if (Advert wanted = shared_.current(); wanted != advert_) {
        advert_ = std::move(wanted);
        number_ = 1;
        client_state_ = avahi_client_get_state(client_.get());
      } else if (avahi_simple_poll_iterate(poll_.get(), static_cast<int>(retry_interval.count())) !=
                 0) {
        error = AVAHI_ERR_FAILURE;
      }
    }
    return error;
  }

 private:
  static void on_client(AvahiClient* /*client*/, AvahiClientState state, void* self) {
    static_cast<Attempt*>(self)->client_state_ = state;
  }
  static void on_group(AvahiEntryGroup* /*group*/, AvahiEntryGroupState state, void* self) {
    static_cast<Attempt*>(self)->group_state_ = state;
  }

  int follow(AvahiClientState state) {
    switch (state) {
      case AVAHI_CLIENT_S_RUNNING: return publish();
      case AVAHI_CLIENT_FAILURE: return AVAHI_ERR_DISCONNECTED;
      case AVAHI_CLIENT_CONNECTING:
        shared_.tell({false, avahi_strerror(AVAHI_ERR_NO_DAEMON)});
        break;
      case AVAHI_CLIENT_S_COLLISION:
      case AVAHI_CLIENT_S_REGISTERING:  // The host's name is changing, and the advert holds it.
        if (group_ != nullptr) return avahi_entry_group_reset(group_);
    }
    return AVAHI_OK;
  }

  int follow(AvahiEntryGroupState state) {
    if (state == AVAHI_ENTRY_GROUP_ESTABLISHED)
      shared_.tell({true, service_name(advert_.name, number_)});
    if (state == AVAHI_ENTRY_GROUP_FAILURE) return AVAHI_ERR_FAILURE;
    if (state != AVAHI_ENTRY_GROUP_COLLISION) return AVAHI_OK;
    ++number_;
    return publish();
  }

  int publish() {
    if (group_ == nullptr) group_ = avahi_entry_group_new(client_.get(), on_group, this);
    if (group_ == nullptr) return AVAHI_ERR_FAILURE;
    if (const int error = avahi_entry_group_reset(group_)) return error;
    const std::string id = "id=" + advert_.server_id;
    // A collision with a service on this same box is reported here and not as a state.
    for (; number_ <= most_names_tried; ++number_) {
      const int error = avahi_entry_group_add_service(
          group_, advert_.interface.value_or(AVAHI_IF_UNSPEC), avahi_protocol(advert_.family),
          AvahiPublishFlags{}, service_name(advert_.name, number_).c_str(), "_battisi._tcp",
          nullptr, nullptr, advert_.port, "v=1", "proto=battisid", id.c_str(),
          advert_.needs_pin ? "pin=1" : "pin=0", nullptr);
      if (error != AVAHI_ERR_COLLISION)
        return error != AVAHI_OK ? error : avahi_entry_group_commit(group_);
    }
    return AVAHI_ERR_COLLISION;
  }

  Shared& shared_;
  Advert advert_;
  std::optional<AvahiClientState> client_state_;
  std::optional<AvahiEntryGroupState> group_state_;
  std::unique_ptr<AvahiSimplePoll, void (*)(AvahiSimplePoll*)> poll_{avahi_simple_poll_new(),
                                                                     avahi_simple_poll_free};
  std::unique_ptr<AvahiClient, void (*)(AvahiClient*)> client_{nullptr, avahi_client_free};
  AvahiEntryGroup* group_ = nullptr;  // The client owns it.
  int number_ = 1;
};

Publisher::Publisher(Advert advert, std::function<void(const AdvertState&)> report)
    : shared_(std::make_shared<Shared>()) {
  shared_->advert = std::move(advert);
  shared_->report = std::move(report);
  std::thread{[shared = shared_] {
    while (!shared->stopped) {
      const int error = Attempt{*shared}.run();
      shared->tell({false, avahi_strerror(error)});
      std::this_thread::sleep_for(retry_interval);
    }
  }}.detach();
}

void Publisher::update(Advert advert) {
  const std::lock_guard lock{shared_->mutex};
  shared_->advert = std::move(advert);
}

Publisher::~Publisher() {
  const std::lock_guard lock{shared_->mutex};
  shared_->stopped = true;
}

}  // namespace battisi::discovery
