#include "server/referee/sessions/pin_guard.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace battisi::referee {
namespace {

constexpr int most_doublings = 16;  // Half a year, and far from overflow.

Error locked(Instant until, Instant everyone_until, Instant now) {
  const auto minutes = std::chrono::ceil<std::chrono::minutes>(until - now).count();
  return refusal(until == everyone_until ? cause::all_pins : cause::address_pins,
                 fmt::format("too many wrong PINs or codes; try again in {} min", minutes),
                 {.retry = std::chrono::ceil<Millis>(until - now)});
}

}  // namespace

std::optional<Error> PinGuard::check_lock(const std::string& address, Instant now) const {
  const auto suspect = suspects_.find(address);
  Instant until = everyone_locked_until_;
  if (suspect != suspects_.end()) until = std::max(until, suspect->second.locked_until);
  if (until > now) return locked(until, everyone_locked_until_, now);
  return std::nullopt;
}

std::optional<Error> PinGuard::check(const std::string& address,
                                     const std::optional<std::string>& pin, Instant now) {
  if (!pin_) return std::nullopt;
  if (auto lock = check_lock(address, now)) return lock;
  if (!pin || pin->empty())
    return Error{ErrorCode::pin_required, "this server needs its 4-digit PIN as pin"};
  if (!is_same_secret(*pin, *pin_)) {
    return count_wrong_try(address, now, &Suspect::wrong_pins,
                           {ErrorCode::wrong_pin, "that is not this server's PIN"});
  }
  if (const auto suspect = suspects_.find(address); suspect != suspects_.end())
    suspect->second.wrong_pins = 0;
  return std::nullopt;
}

Error PinGuard::count_wrong_try(const std::string& address, Instant now, int Suspect::* count,
                                Error wrong) {
  std::erase_if(recent_wrong_tries_, [&](Instant tried) { return now - tried >= everyone_window; });
  recent_wrong_tries_.push_back(now);
  if (recent_wrong_tries_.size() >= tries_for_everyone) {
    recent_wrong_tries_.clear();
    everyone_locked_until_ = now + everyone_lock;
  }

  if (suspects_.size() >= max_addresses && !suspects_.contains(address)) {
    suspects_.erase(std::ranges::min_element(
        suspects_, {}, [](const auto& each) { return each.second.last_try; }));
  }
  Suspect& suspect = suspects_[address];
  suspect.last_try = now;
  ++(suspect.*count);
  wrong.tries_left = tries_per_address - suspect.wrong_pins - suspect.wrong_secrets;
  if (wrong.tries_left == 0) {
    suspect.wrong_pins = suspect.wrong_secrets = 0;
    suspect.locked_until = now + first_lock * (1 << std::min(suspect.locks++, most_doublings));
  }
  return check_lock(address, now).value_or(std::move(wrong));
}

}  // namespace battisi::referee
