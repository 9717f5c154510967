// All that the game loop needs from outside itself. The daemon gives it threads, a database and the
// box's clock; the simulation gives it their likenesses.
#pragma once

#include <deque>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "server/referee/context.hpp"

namespace battisi::loop {

// Of the saves that shared one transaction.
struct CommitResult {
  std::vector<records::Save> saves;
  records::SaveOutcome outcome = records::SaveOutcome::committed;  // A rejected save is alone.
  std::string failure;
  referee::Instant::duration time{};
};

struct LoadResult {
  records::JobId job{};
  records::Found found;
  std::optional<std::string> failure;
};

struct ExportResult {
  referee::ConnectionId connection = 0;
  referee::ExportReply reply = referee::Error{};
  std::deque<std::string> pieces{};  // Encoded, to go before the reply.
};

// It is called on the game thread, and answers there too, but never from inside the call.
class Surroundings {
 public:
  virtual ~Surroundings() = default;

  virtual referee::Instant now() = 0;
  virtual referee::World world() = 0;

  // `action` runs after the events that are ready now.
  virtual void post(std::function<void()> action) = 0;
  // For GameLoop::on_timer. It replaces the one before.
  virtual void set_timer(referee::Instant due) = 0;

  // Leaves `saves` empty. Answered by GameLoop::saved, in order.
  virtual void save(std::vector<records::Save>& saves) = 0;
  // These are answered by GameLoop::loaded, searched, reviewed, computed and exported.
  virtual void load(records::Load load) = 0;
  virtual void search(referee::StartSearch search) = 0;
  virtual void review(referee::StartReview review) = 0;
  virtual void compute(std::function<void()> work) = 0;
  virtual void make_export(referee::StartExport asked) = 0;
  // It may answer all the same.
  virtual void cancel_search(referee::SearchId id) = 0;

  virtual void log(const referee::Note& note) = 0;
  // By an organiser.
  virtual void pin_changed(std::string digits) = 0;
  // After GameLoop::stop.
  virtual void all_closed() = 0;
};

}  // namespace battisi::loop
