#include "server/referee/sessions/address_shares.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace battisi::referee {
namespace {

std::int64_t whole_seconds(Millis time) {
  return std::chrono::ceil<std::chrono::seconds>(time).count();
}

}  // namespace

AddressShares::Account& AddressShares::account_of(const std::string& address) {
  if (const auto known = by_address_.find(address); known != by_address_.end()) {
    accounts_.splice(accounts_.end(), accounts_, known->second);
    return accounts_.back();
  }
  if (accounts_.size() >= max_addresses) {
    if (const auto idle = std::ranges::find(accounts_, 0U, &Account::games);
        idle != accounts_.end()) {
      by_address_.erase(idle->address);
      accounts_.erase(idle);
    }
  }
  const auto account = accounts_.insert(accounts_.end(), Account{address});
  by_address_.emplace(account->address, account);
  return *account;
}

std::optional<Error> AddressShares::take_new_player(const std::string& address) {
  if (is_the_box_itself(address)) return std::nullopt;
  RateLimiter& limiter = account_of(address).new_players;
  if (const Millis wait = limiter.wait(context_.now); wait > Millis{}) {
    return refusal(
        cause::address_players,
        fmt::format("too many new players have come from your address; try again in {} s",
                    whole_seconds(wait)),
        {.retry = wait});
  }
  limiter.take(new_players, context_.now);
  return std::nullopt;
}

std::optional<Error> AddressShares::take_new_code(const std::string& address) {
  if (is_the_box_itself(address)) return std::nullopt;
  RateLimiter& limiter = account_of(address).new_codes;
  if (const Millis wait = limiter.wait(context_.now); wait > Millis{}) {
    return refusal(
        cause::address_codes,
        fmt::format("your address has asked for too many codes lately; try again in {} s",
                    whole_seconds(wait)),
        {.retry = wait});
  }
  limiter.take(new_codes, context_.now);
  return std::nullopt;
}

std::optional<Error> AddressShares::take_new_game(const std::string& address) {
  if (is_the_box_itself(address)) return std::nullopt;
  Account& account = account_of(address);
  const std::size_t share = std::clamp<std::size_t>(context_.settings.max_games / 2, 1, most_games);
  if (account.games >= share) {
    return refusal(cause::address_games,
                   fmt::format("one address may have {} games, and yours has that many", share),
                   {.limit = share});
  }
  if (const Millis wait = account.new_games.wait(context_.now); wait > Millis{}) {
    return refusal(cause::address_new_games,
                   fmt::format("your address has made too many games lately; try again in {} s",
                               whole_seconds(wait)),
                   {.retry = wait});
  }
  account.new_games.take(new_games, context_.now);
  return std::nullopt;
}

AddressShares::Place AddressShares::place_for(const std::string& address) {
  return Place{account_of(address)};
}

}  // namespace battisi::referee
