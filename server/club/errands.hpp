// Requests that change who may do what, or an event, carried out one at a time. So whatever one has
// read of a role, a ban, a code, a token or a pairing still holds when it saves.
#pragma once

#include <deque>

#include "server/club/terms.hpp"

namespace battisi::club {

class Errands {
 public:
  // Organisers go first, so that no crowd can keep them waiting.
  enum class Rank : std::uint8_t { organiser, player };
  using Start = std::function<void(Session&)>;

  explicit Errands(Parts& referee) : referee_(referee) {}

  // `start` runs in its turn, unless the session has gone. A session has one errand at most.
  void add(const Session& session, Rank rank, Start start);
  // The server's own, which has no session. It takes its turn among the organisers'.
  void add_own(std::function<void()> start);

  bool is_idle() const { return !in_progress_; }

  // The rest is for the errand in progress. Null if its session has gone.
  Session* asker();

  // Each of these ends it, if it fails, with the refusal.
  template <class Asked, class Then>
  void load(std::string_view purpose, Asked query, Then then) {
    referee_.jobs.load(purpose, std::move(query), [this, then = std::move(then)](auto* answer) {
      if (answer == nullptr) return refuse(storage_unavailable());
      then(std::move(*answer));
    });
  }
  void find_player(const std::string& id_or_name, std::function<void(FoundPlayer)> then);
  void save(std::string_view purpose, std::vector<Write> writes, std::function<void()> committed);
  // For a save that another part makes.
  StoreJobs::AfterSave if_committed(std::function<void()> committed);

  // One of these ends it.
  void reply(protocol::AnyMessage body);
  void refuse(Error error);
  void end();

 private:
  struct Waiting {
    ConnectionId connection = 0;  // 0 for the server's own.
    Start start;
    std::function<void()> start_own;
  };

  void start_next();

  Parts& referee_;
  std::deque<Waiting> of_organisers_;
  std::deque<Waiting> of_players_;
  std::optional<ConnectionId> in_progress_;
  bool is_starting_ = false;
  bool was_own_ = false;  // The latest.
};

}  // namespace battisi::club
