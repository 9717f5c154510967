#include "server/referee/news/broadcasts.hpp"

namespace battisi::referee {

void Broadcasts::tell(protocol::AnyMessage body, std::function<void()> then) {
  queue_.push_back(
      {std::make_shared<const Bulletin>(Bulletin{{std::move(body)}}), std::move(then)});
}

void Broadcasts::carry_on() {
  if (queue_.empty()) return;
  Broadcast& first = queue_.front();
  const std::size_t most = context_.settings.pacing.readers_at_once;
  Publish publish{.bulletins = {first.bulletin}};
  for (const Session* session : sessions_.newest_players(first.told_down_to, most)) {
    publish.to.push_back(session->id);
    first.told_down_to = session->player->id;
  }
  const bool is_done = publish.to.size() < most;
  if (!publish.to.empty()) context_.emit(std::move(publish));
  if (!is_done) return;
  const auto then = std::move(first.then);
  queue_.pop_front();
  if (then) then();
}

}  // namespace battisi::referee
