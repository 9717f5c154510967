// Advertises `_battisi._tcp` through Avahi, whenever Avahi is there. It works on a thread of its
// own, because Avahi's calls block on D-Bus, for 25 s if the daemon is frozen.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>

namespace battisi::discovery {

enum class Family : std::uint8_t { both, v4, v6 };

struct Advert {
  std::string name;  // UTF-8. It is cut to fit, and numbered if another server has it.
  std::uint16_t port = 0;
  std::string server_id;
  bool needs_pin = true;
  std::optional<int> interface;  // All, if not given.
  Family family = Family::both;

  bool operator==(const Advert&) const = default;
};

// The name that is advertised, or else why none is.
struct AdvertState {
  bool advertised = false;
  std::string detail;
};

class Publisher {
 public:
  // `report` hears each change, on the publisher's thread, and never after the destructor.
  Publisher(Advert advert, std::function<void(const AdvertState&)> report);
  // Does not wait for the thread.
  ~Publisher();

  void update(Advert advert);

 private:
  struct Shared;
  class Attempt;
  std::shared_ptr<Shared> shared_;
};

}  // namespace battisi::discovery
