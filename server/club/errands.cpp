#include "server/club/errands.hpp"

#include <cassert>

#include "server/club/player_lookup.hpp"

namespace battisi::club {

void Errands::add(const Session& session, Rank rank, Start start) {
  std::deque<Waiting>& queue = rank == Rank::organiser ? of_organisers_ : of_players_;
  // While the disk is stuck, connections could come, ask and go without end.
  if (queue.size() > 2 * referee_.sessions.size()) {
    std::erase_if(queue, [&](const Waiting& each) {
      return !each.start_own && referee_.sessions.find(each.connection) == nullptr;
    });
  }
  queue.push_back({session.id, std::move(start)});
  start_next();
}

void Errands::add_own(std::function<void()> start) {
  of_organisers_.push_back({.start_own = std::move(start)});
  start_next();
}

// A loop, since many in a row may end at once.
void Errands::start_next() {
  if (std::exchange(is_starting_, true)) return;
  while (!in_progress_ && !(of_organisers_.empty() && of_players_.empty())) {
    // A busy event always has an errand, which must not keep the players waiting for ever.
    const bool is_players_turn = of_organisers_.empty() || (of_organisers_.front().start_own &&
                                                            was_own_ && !of_players_.empty());
    std::deque<Waiting>& queue = is_players_turn ? of_players_ : of_organisers_;
    const Waiting next = std::move(queue.front());
    queue.pop_front();
    was_own_ = static_cast<bool>(next.start_own);
    if (next.start_own) {
      in_progress_ = next.connection;
      next.start_own();
    } else if (Session* session = referee_.sessions.find(next.connection)) {
      in_progress_ = next.connection;
      next.start(*session);
    }
  }
  is_starting_ = false;
}

Session* Errands::asker() { return referee_.sessions.find(in_progress_.value()); }

void Errands::find_player(const std::string& id_or_name, std::function<void(FoundPlayer)> then) {
  look_up_player(referee_, id_or_name,
                 [this, then = std::move(then)](Expected<FoundPlayer, Error> found) {
                   if (!found) return refuse(found.error());
                   then(*std::move(found));
                 });
}

void Errands::save(std::string_view purpose, std::vector<Write> writes,
                   std::function<void()> committed) {
  referee_.jobs.save(purpose, std::move(writes), if_committed(std::move(committed)));
}

StoreJobs::AfterSave Errands::if_committed(std::function<void()> committed) {
  return [this, committed = std::move(committed)](SaveOutcome outcome) {
    if (outcome != SaveOutcome::committed) return refuse(storage_unavailable());
    committed();
  };
}

void Errands::reply(protocol::AnyMessage body) {
  if (Session* session = asker()) referee_.sessions.reply(*session, std::move(body));
  end();
}

void Errands::refuse(Error error) {
  if (Session* session = asker()) referee_.sessions.refuse(*session, std::move(error));
  end();
}

void Errands::end() {
  assert(in_progress_ && "an errand ends once");
  in_progress_.reset();
  start_next();
}

}  // namespace battisi::club
