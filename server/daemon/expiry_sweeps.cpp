#include "server/daemon/expiry_sweeps.hpp"

namespace battisi::daemon {

void ExpirySweeps::start(const store::Expiry& expiry) {
  sweep_ = std::make_shared<store::Expiry>(expiry);
  send_step(sweep_);
}

void ExpirySweeps::send_step(const Sweep& sweep) {
  writer_.send([this, sweep, post = post_](store::Database& database) {
    std::optional<std::string> failure;
    try {
      sweep->step(database);
    } catch (const std::exception& error) {
      failure = error.what();
    }
    post([this, sweep, failure] { stepped(sweep, failure); });
  });
}

void ExpirySweeps::stepped(const Sweep& sweep, const std::optional<std::string>& failure) {
  if (sweep == sweep_ && !failure && !sweep->done()) return send_step(sweep);
  if (failure) log_.write(referee::Severity::error, "cannot delete old games", *failure);
  if (sweep->deleted() > 0)
    log_.write(referee::Severity::info, "old games deleted", std::to_string(sweep->deleted()));
}

}  // namespace battisi::daemon
