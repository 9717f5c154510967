// The daemon's replies to `battisi admin`, for people and for programs.
#pragma once

#include <optional>
#include <set>
#include <stdexcept>
#include <string>

#include "battisi/protocol/any.hpp"
#include "server/control/report.hpp"

namespace battisi::cli {

// These take a line of the wire, and throw if it cannot be read.
std::optional<protocol::Error> refusal_in(const std::string& reply);
// Also throws if it is a refusal.
protocol::MessageLine granted_reply(const std::string& reply);

template <class Reply>
Reply granted_as(const std::string& reply) {
  const auto message = granted_reply(reply);
  if (const auto* wanted = message.body.template get_if<Reply>()) return *wanted;
  throw std::runtime_error{control::other_version};
}

class AdminOutput {
 public:
  explicit AdminOutput(bool json) : json_(json) {}

  // Prints a line of the wire, and gives the cursor of the next page if there is one. `done` says
  // what was done, with {} for the player, the game or the event. Throws if it is a refusal.
  std::optional<std::int64_t> print(const std::string& reply, std::string_view done);

  bool has_printed() const { return has_printed_; }

 private:
  bool json_;
  bool has_printed_ = false;
  std::set<std::string> players_shown_;
};

}  // namespace battisi::cli
