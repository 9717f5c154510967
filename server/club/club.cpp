#include "server/club/club.hpp"

#include "server/club/audit_log.hpp"
#include "server/club/box_actions.hpp"
#include "server/club/events/board_results.hpp"
#include "server/club/events/entry_actions.hpp"
#include "server/club/events/event_edits.hpp"
#include "server/club/events/round_actions.hpp"
#include "server/club/games/pairing.hpp"
#include "server/club/people/cards.hpp"
#include "server/club/people/challenges.hpp"
#include "server/club/people/class_lists.hpp"
#include "server/club/people/enrolment.hpp"
#include "server/club/people/merges.hpp"
#include "server/club/people/recovery.hpp"
#include "server/club/people/removals.hpp"
#include "server/club/people/roles.hpp"
#include "server/club/ratings/ladder.hpp"
#include "server/club/room.hpp"
#include "server/referee/parts.hpp"
#include "server/scoring/progress.hpp"

namespace battisi::club {

using namespace records;
using namespace referee;

namespace {

// Each type of request has one `serve` among these, or the club does not compile.
template <class... Each>
struct Handlers : Each... {
  using Each::serve...;
};

class Club final : public ClubDesk {
 public:
  Club(Parts& referee, const Restored& restored)
      : referee_(referee),
        ratings_(referee.context, referee.jobs, referee.alarms, restored),
        events_(referee.context, referee.jobs, referee.event_followers, player_changes_, restored) {
    referee.changes.add_observer(results_);
  }
  // Tasks that still wait hold errands, and events.
  ~Club() override { tasks_.drop_all(); }

  void serve(Session& session) override {
    tasks_.keep(answer({referee_.sessions, referee_.jobs, session}, session.request->body));
  }

  void player_came_or_went(const PlayerRecord& player) override {
    directory_.tell_followers(player);
    runner_.player_came_or_went(player.id);
  }

  void status_changed(const Match& match, std::optional<Status> before) override {
    const GameRecord& record = match.record();
    if (record.event_id) events_.touch_for(record);
    if (before != Status::playing && match.status() != Status::playing && !record.rated) return;
    for (const Side side : both_sides) {
      if (const auto player = record.player_at(side)) directory_.tell_followers(*player);
    }
  }

  void committed(const Write& write) override {
    player_changes_.committed(write);
    ratings_.committed(write);
    events_.committed(write);
    if (const auto* settings = std::get_if<ClubSettings>(&write))
      context_.club_settings = *settings;
    if (const auto* entry = std::get_if<AuditEntry>(&write)) context_.emit(note_of(*entry));
    if (const auto* reseating = std::get_if<Reseating>(&write)) {
      referee_.edits.reseated(*reseating);
      directory_.tell_followers(reseating->into.id);
    }
  }

  bool settle() override {
    if (runner_.settle() || errands_.pass_on()) return true;
    if (tasks_.are_all_done()) player_changes_.forget();
    tasks_.free_those_done();
    return false;
  }

  void add_ratings(const GameRecord& record, protocol::Seats& seats) const override {
    ratings_.add_to_seats(record, seats);
  }

  void add_stage(const GameRecord& record, protocol::EventBoard& board) const override {
    views_.add_stage(record, board);
  }

  std::size_t count_events(protocol::EventStatus status) const override {
    std::size_t count = 0;
    for (const auto& [id, event] : events_.unfinished())
      count += scoring::status_of(event->record.header, event->record.round()) == status ? 1 : 0;
    return count;
  }

 private:
  // It has its own copy of the request, since the session's goes with the session.
  Task<> answer(Asker asker, protocol::AnyRequest request) {
    const auto route_each = [&](const auto& each) { return route(asker, each); };
    std::optional<Error> error;
    try {
      co_await protocol::visit_innermost(route_each, request);
    } catch (const Refused& refused) {
      error = refused.error;
    } catch (const std::exception& failure) {
      tasks_.log_failure(failure);
      error = failed_inside();
    }
    Session* session = asker.find_session();
    if (error && session != nullptr && session->request)
      referee_.sessions.refuse(*session, *std::move(error));
  }

  template <class Request>
  Task<> route(const Asker& asker, const Request& request) {
    if constexpr (ServedByReferee<Request> && !std::is_same_v<Request, request::Hello>) {
      throw std::logic_error{"the request is the referee's"};
    } else {
      if constexpr (requires { Request::for_operator_alone; } ||
                    Request::type.starts_with(admin_prefix)) {
        static_assert(Request::type.starts_with(admin_prefix), "the role is checked by the prefix");
        asker.require_role();
        if (Request::for_operator_alone && !asker.session().is_operator)
          refuse(
              refusal(cause::operator_only, "only the operator may do that, with `battisi admin`"));
      }
      return reply_with(asker, handlers_.serve(asker, request));
    }
  }

  template <class Reply>
  Task<> reply_with(const Asker& asker, Task<Reply> served) {
    Reply reply = co_await served;
    referee_.sessions.reply(asker.session(), std::move(reply));
  }
  // A handler that gives nothing sees to its own reply.
  static Task<> reply_with(const Asker& /*asker*/, Task<> served) { return served; }

  Parts& referee_;
  Context& context_{referee_.context};
  Sessions& sessions_{referee_.sessions};
  Reception& reception_{referee_.reception};

  // Each uses only those above it.
  Tasks tasks_{context_};
  Errands errands_{context_, sessions_, referee_.jobs};
  PlayerChanges player_changes_;
  Ratings ratings_;
  Results results_{ratings_};
  Directory directory_{sessions_, referee_.jobs, referee_.games, referee_.people_followers,
                       ratings_};
  GameEdits edits_{referee_.games, referee_.holds, referee_.changes, referee_.audience};
  LiveEvents events_;
  EventViews views_{sessions_, referee_.games, referee_.event_followers, events_};
  Rounds rounds_{context_, referee_.computations, ratings_};
  EventRunner runner_{{context_, referee_.alarms, referee_.new_games, tasks_, errands_, edits_,
                       events_, views_, rounds_}};
  GameActions games_{context_, sessions_, referee_.recent, errands_, edits_,
                     events_,  runner_,   ratings_,        results_};
  Arrivals arrivals_{context_, reception_, referee_.pin_guard, errands_, player_changes_};
  Roles roles_{context_, sessions_, reception_, referee_.pin_guard, errands_, directory_};
  BoxActions box_{context_, referee_.computations, reception_, referee_.pin_guard, errands_};

  Handlers<BoxActions, AuditLog, Room, Directory, Challenges, Recovery, Roles, Removals, Enrolment,
           Merges, Ladder, Pairing, GameActions, EventViews, EntryActions, RoundActions,
           BoardResults, EventEdits, Arrivals, Cards, ClassLists>
      handlers_{
          box_,
          AuditLog{},
          Room{context_, referee_.pin_guard, referee_.broadcasts, errands_, ratings_},
          directory_,
          Challenges{context_, referee_.games, referee_.lobby, referee_.game_requests},
          Recovery{{context_, sessions_, reception_, referee_.shares, referee_.alarms, tasks_,
                    errands_, player_changes_, arrivals_, roles_, box_}},
          roles_,
          Removals{context_, sessions_, reception_, errands_, edits_, events_, runner_, directory_},
          Enrolment{context_, sessions_, reception_, errands_, directory_},
          Merges{sessions_, reception_, errands_, edits_, events_, ratings_, directory_},
          Ladder{referee_.jobs, ratings_},
          Pairing{context_, sessions_, referee_.lobby, referee_.new_games, referee_.lists, errands_,
                  edits_},
          games_,
          views_,
          EntryActions{context_, referee_.new_games, errands_, player_changes_, events_, views_,
                       runner_},
          RoundActions{context_, edits_, events_, rounds_, runner_},
          BoardResults{sessions_, events_, runner_, ratings_, games_, directory_},
          EventEdits{context_, edits_, events_, runner_},
          arrivals_,
          Cards{context_, sessions_, reception_, errands_, player_changes_},
          ClassLists{context_, reception_, errands_, events_, runner_, directory_}};
};

}  // namespace

std::unique_ptr<ClubDesk> open_club(Parts& referee, const Restored& restored) {
  return std::make_unique<Club>(referee, restored);
}

}  // namespace battisi::club
