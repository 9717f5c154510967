// What one address may take of the server. A whole classroom behind one router is one address, so
// each share is well above what forty pupils need.
#pragma once

#include <list>
#include <memory>
#include <unordered_map>

#include "server/referee/context.hpp"
#include "server/referee/sessions/rate_limiter.hpp"

namespace battisi::referee {

class AddressShares {
  struct Account {
    std::string address;
    std::size_t games = 0;
    RateLimiter new_games;
    RateLimiter new_players;
    RateLimiter new_codes;
  };

 public:
  static constexpr std::size_t most_games = 1000;  // And no more than half of the server's.
  static constexpr RateLimiter::Rate new_games{1000, std::chrono::seconds{2}};
  static constexpr RateLimiter::Rate new_players{300, std::chrono::seconds{12}};
  static constexpr RateLimiter::Rate new_codes{100, std::chrono::seconds{2}};
  // Beyond this many, the stalest address that has no game is forgotten.
  static constexpr std::size_t max_addresses = 4096;

  // While it lives, it counts as one of an address's games in memory.
  class Place {
   public:
    Place() = default;
    explicit Place(Account& account) : account_(&account) { ++account.games; }

    // Empty if it counts for nobody.
    std::string_view address() const { return account_ ? std::string_view{account_->address} : ""; }

   private:
    struct GiveBack {
      void operator()(Account* account) const { --account->games; }
    };
    std::unique_ptr<Account, GiveBack> account_;
  };

  explicit AddressShares(const Context& context) : context_(context) {}

  // Each counts one more, unless it refuses.
  std::optional<Error> take_new_player(const std::string& address);
  std::optional<Error> take_new_game(const std::string& address);
  std::optional<Error> take_new_code(const std::string& address);

  Place place_for(const std::string& address);

 private:
  Account& account_of(const std::string& address);

  const Context& context_;
  std::list<Account> accounts_;  // The stalest first.
  std::unordered_map<std::string_view, std::list<Account>::iterator> by_address_;
};

}  // namespace battisi::referee
