// The PIN, and the lockouts that make guessing it, or any other secret, slow.
#pragma once

#include <deque>
#include <map>

#include "server/referee/effects.hpp"

namespace battisi::referee {

class PinGuard {
 public:
  static constexpr int tries_per_address = 5;
  static constexpr Millis first_lock = std::chrono::minutes{5};
  static constexpr std::size_t tries_for_everyone = 50;
  static constexpr Millis everyone_window = std::chrono::hours{1};
  static constexpr Millis everyone_lock = std::chrono::minutes{15};
  static constexpr std::size_t max_addresses = 4096;

  explicit PinGuard(std::optional<std::string> pin) : pin_(std::move(pin)) {}

  // A new PIN clears all locks. False if it is not new.
  bool set_pin(const std::optional<std::string>& pin) {
    if (pin == pin_) return false;
    *this = PinGuard{pin};
    return true;
  }

  // Nothing if the newcomer may come in.
  std::optional<Error> check(const std::string& address, const std::optional<std::string>& pin,
                             Instant now);

  // For a code or a key: the first before it is looked at, and the second if it is wrong. That
  // gives `wrong` with the tries that are left, or else the lock.
  std::optional<Error> check_lock(const std::string& address, Instant now) const;
  Error count_wrong_secret(const std::string& address, Instant now, Error wrong) {
    return count_wrong_try(address, now, &Suspect::wrong_secrets, std::move(wrong));
  }

 private:
  struct Suspect {
    int wrong_pins = 0;
    int wrong_secrets = 0;  // The right PIN does not excuse these.
    int locks = 0;
    Instant locked_until = Instant::min();
    Instant last_try;
  };

  Error count_wrong_try(const std::string& address, Instant now, int Suspect::* count, Error wrong);

  std::optional<std::string> pin_;
  std::map<std::string, Suspect> suspects_;
  std::deque<Instant> recent_wrong_tries_;
  Instant everyone_locked_until_ = Instant::min();
};

}  // namespace battisi::referee
