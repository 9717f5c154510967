// The simulation's auditor. It watches the wire and the disk, matches replies to requests, and
// hands the rest to its ledgers. Each throws when the server breaks a promise.
//
// A message is made a moment before it reaches the wire, and the referee hears of a commit a moment
// after the disk has reported it. Those moments end when the loop has `settled`.
#pragma once

#include <deque>

#include "server/referee/referee.hpp"
#include "tests/simulation/club_ledger.hpp"
#include "tests/simulation/event_ledger.hpp"
#include "tests/simulation/ledger.hpp"
#include "tests/simulation/pacing_ledger.hpp"
#include "tests/simulation/simulation.hpp"

namespace battisi::test {

class Auditor {
 public:
  using Instant = referee::Instant;

  Auditor(const MemoryStore& disk, const Instant& now, Tally& tally)
      : disk_(disk), now_(now), tally_(tally) {}

  // The wire. A request without an id is a line that is no JSON.
  void opened(LinkId link);
  void asked(LinkId link, protocol::RequestLine request);
  void told(LinkId link, const protocol::MessageLine& message, std::string_view line);
  void went_deaf(LinkId link);
  void closed(LinkId link);

  // The disk: a save is handed to it, has reached it, and is reported.
  void saving(const records::Save& save);
  void committing(const records::Save& save);
  void reported(const records::Save& save, records::SaveOutcome outcome);

  // The daemon.
  void started(const referee::Pacing& pacing);
  void logged(const referee::Note& note);
  void input() { pacing_.input(); }
  // An input from the store or a worker.
  void answer_came();
  void turn_ended();
  // The loop has nothing left to do.
  void settled(const std::function<referee::Census()>& census);
  // Around a clean stop.
  void stopping(const std::vector<LinkId>& served) {
    owed_last_word_ = {served.begin(), served.end()};
  }
  void stopped() const { require(owed_last_word_.empty(), "a clean stop tells every client"); }

  void check_that_nobody_is_left_waiting() const;
  void guru_answered(const State& state, const Path& path) { games_.guru_answered(state, path); }
  void token_refused(records::PlayerId player) const { club_.token_refused(player); }
  void add_to_tally() const;

 private:
  struct Asked {
    protocol::RequestLine request;
    Instant when;
    std::int64_t audit_entries = 0;  // That there were by then.
  };

  // All that has passed on one link.
  struct Talk {
    std::optional<records::PlayerId> player;
    std::deque<Asked> unanswered;
    std::set<protocol::RequestId> pings;  // They do not wait their turn.
    bool is_welcomed = false;
    bool is_plain = false;  // It came by a card or a cookie, and was given no other token since.
    bool was_just_refused = false;
    bool has_had_last_word = false;
    bool is_deaf = false;  // What the server says no longer reaches the wire.
    bool is_closed = false;
  };

  void take_reply(LinkId link, Talk& talk, const protocol::MessageLine& reply);
  void check_hello(Talk& talk, const protocol::request::Hello& hello,
                   const protocol::AnyMessage& reply);
  std::optional<records::PlayerId> claimed_by(const protocol::request::Hello& hello) const;

  const MemoryStore& disk_;
  const Instant& now_;
  Tally& tally_;
  std::map<LinkId, Talk> talks_;
  std::set<LinkId> owed_last_word_;
  Ledger games_;
  ClubLedger club_{disk_};
  EventLedger events_{disk_};
  PacingLedger pacing_;
  std::size_t unreported_commits_ = 0;
  std::optional<Instant> last_lost_save_;
  std::optional<Instant> turn_due_since_;
  std::uint64_t ends_before_this_life_ = 0;
  std::uint64_t ends_checked_ = 0;
};

}  // namespace battisi::test
