#include "server/daemon/guru_pool.hpp"

#include <algorithm>

#include "ai/history.hpp"
#include "ai/review.hpp"
#include "ai/time_budget.hpp"
#include "server/os/priority.hpp"
#include "server/review/reviewed_turns.hpp"

namespace battisi::daemon {

using referee::Instant;
using Clock = std::chrono::steady_clock;

namespace {

referee::SearchAnswer answer_to(const SearchJob& job, ai::Guru& guru, const ai::StopCheck& stop) {
  ai::Question question{job.search.game.state(), job.level, job.search.seed};
  if (job.search.nodes) question.max_nodes = *job.search.nodes;
  if (job.level == ai::Level::master) question.history = ai::history_of(job.search.game);
  question.tables = job.tables;
  if (const auto side = job.search.offered_a_draw)
    return {.takes_draw = guru.accepts_draw(question, *side, stop)};
  ai::Answer answer = guru.think(question, stop);
  return {std::move(answer.path), answer.score, answer.nodes};
}

// Empty if it is stopped.
referee::ReviewAnswer answer_to(const referee::StartReview& asked, ai::Reviewer reviewer,
                                const ai::StopCheck& stop) {
  const std::vector<PlayedTurn> played = asked.game->turns();
  referee::ReviewAnswer answer{review::reviewed_turns(
      std::span{played}.subspan(asked.from, asked.turns), asked.result, reviewer, stop)};
  if (auto all = asked.earlier) {
    all->insert(all->end(), answer.turns.begin(), answer.turns.end());
    answer.key_turns = review::key_turns_of(played, *all, asked.result);
  }
  return answer;
}

}  // namespace

GuruPool::GuruPool(std::size_t workers, Deliver deliver, DeliverReview deliver_review)
    : deliver_(std::move(deliver)), deliver_review_(std::move(deliver_review)), queue_(workers) {
  while (workers_.size() < workers) workers_.emplace_back([this] { work(); });
}

GuruPool::~GuruPool() {
  const std::lock_guard lock{mutex_};
  stopping_ = true;
  queue_.cancel_all();
  ++changes_;
  changed_.notify_all();
}

void GuruPool::start(referee::StartSearch search) {
  const auto level = search.level ? from_name<ai::Level>(*search.level) : ai::hint_level;
  if (!level) return deliver_(search.id, {});
  auto time = std::min(thinking_time(*level), search.time_limit.value_or(records::Millis::max()));
  if (search.time_left) {
    time = ai::time_for_turn(search.game.state().position(), {*search.time_left, search.increment},
                             time);
  }
  if (search.nodes) time = records::Millis{*search.nodes / usual_nodes_per_ms + 1};
  const std::lock_guard lock{mutex_};
  queue_.add({std::move(search), *level, time, Clock::now() + time, tables_});
  ++changes_;
  changed_.notify_one();
}

void GuruPool::start(referee::StartReview review) {
  const std::lock_guard lock{mutex_};
  waiting_review_ = std::move(review);
  changed_.notify_one();
}

void GuruPool::cancel(referee::SearchId id) {
  const std::lock_guard lock{mutex_};
  queue_.cancel(id);
  ++changes_;
}

void GuruPool::use(std::shared_ptr<const ai::Tables> tables) {
  const std::lock_guard lock{mutex_};
  tables_.swap(tables);
}

void GuruPool::work() {
  os::lower_this_threads_priority();
  ai::Guru guru;
  ai::Guru guests_guru;
  Lock lock{mutex_};
  while (true) {
    ++sleeping_workers_;
    changed_.wait(lock, [this] { return queue_.has_waiting() || waiting_review_ || stopping_; });
    --sleeping_workers_;
    if (stopping_) return;
    if (queue_.has_waiting()) {
      run_main(lock, guru, guests_guru);
    } else {
      run_review(lock, guru, guests_guru);
    }
  }
}

// Searches run inside the review's check on whether to stop, so it delays none and loses nothing.
void GuruPool::run_review(Lock& lock, ai::Guru& guru, ai::Guru& guests_guru) {
  const referee::StartReview asked = *std::exchange(waiting_review_, std::nullopt);
  const ai::ReviewSettings settings{.tables = tables_};
  std::uint64_t seen = changes_;
  const auto give_way = [&] {
    if (seen == changes_) return false;
    const std::lock_guard relocked{lock};
    while (queue_.has_waiting() && sleeping_workers_ == 0) run_main(lock, guru, guests_guru);
    seen = changes_;
    return stopping_;
  };
  lock.unlock();
  referee::ReviewAnswer answer;
  try {
    answer = answer_to(asked, ai::Reviewer{settings}, give_way);
  } catch (const std::exception&) {
    answer = {};  // The referee says so.
  }
  lock.lock();
  if (!stopping_) deliver_review_(std::move(answer));
}

// A guest runs inside the main search's check on whether to stop, so that keeps all it has learned.
void GuruPool::run_main(Lock& lock, ai::Guru& guru, ai::Guru& guests_guru) {
  const Instant began = Clock::now();
  const SearchJob job = queue_.take_main(began);
  SearchQueue::Outlook outlook;
  std::optional<std::uint64_t> seen;
  SearchQueue::Duration given_to_guests{};
  const auto is_guests_turn = [&](Instant now) {
    const auto own_time = now - began - given_to_guests;
    return outlook.guest && given_to_guests < own_time * outlook.guests_share + guests_allowance;
  };
  run(lock, guru, job, true, [&] {
    for (Instant now = Clock::now(); seen != changes_ || is_guests_turn(now); now = Clock::now()) {
      const std::lock_guard relocked{lock};
      if (!queue_.is_running(job.search.id)) return true;
      seen = changes_;
      outlook = queue_.outlook_for(job, began);
      if (now >= outlook.stop_at || !is_guests_turn(now)) break;
      run_guest(lock, guests_guru, job, *outlook.guest);
      given_to_guests += Clock::now() - now;
    }
    return Clock::now() >= outlook.stop_at;
  });
}

void GuruPool::run_guest(Lock& lock, ai::Guru& guru, const SearchJob& main, referee::SearchId id) {
  const SearchJob job = queue_.take_guest(id);
  const Instant stop_at = queue_.stop_of_guest(job, main, Clock::now());
  std::uint64_t seen = changes_;
  run(lock, guru, job, false, [&] {
    if (seen != changes_) {
      const std::lock_guard relocked{lock};
      seen = changes_;
      if (!queue_.is_running(id)) return true;
    }
    return Clock::now() >= stop_at;
  });
}

// It is called with the lock held, and searches without it.
void GuruPool::run(Lock& lock, ai::Guru& guru, const SearchJob& job, bool is_main,
                   const ai::StopCheck& stop) {
  ++changes_;
  lock.unlock();
  referee::SearchAnswer found;
  try {
    found = answer_to(job, guru, stop);
  } catch (const std::exception&) {
    found = {};  // The referee aborts that one game, and says so.
  }
  lock.lock();
  ++changes_;
  if (queue_.finish(job, is_main)) deliver_(job.search.id, std::move(found));
}

}  // namespace battisi::daemon
