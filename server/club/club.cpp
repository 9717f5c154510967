#include "server/club/club.hpp"

#include "server/club/challenges.hpp"
#include "server/club/organisers.hpp"
#include "server/club/recovery.hpp"
#include "server/scoring/progress.hpp"

namespace battisi::club {
namespace {

class Club final : public ClubDesk {
 public:
  Club(Parts& referee, const Restored& restored)
      : referee_(referee),
        ratings_(referee, restored),
        events_(referee, restored),
        house_(referee, errands_, directory_, ratings_, restored.club) {
    referee.changes.add_observer(results_);
  }

  // There is no default handler, so a type of request without one does not compile.
  void serve(Session& session, const protocol::AnyClubRequest& request) override {
    request.visit(Overloaded{
        [&](const request::Players& asked) { directory_.list(session, asked); },
        [&](const request::Challenge& asked) { challenges_.challenge(session, asked); },
        [&](const request::DeclineChallenge& asked) { challenges_.decline(session, asked); },
        [&](const request::Recovery& asked) { recovery_.make_code(session, asked); },
        [&](const request::Organise& asked) { house_.organise(session, asked); },
        [&](const request::Review& asked) {
          referee_.game_requests.serve(session, asked.game, asked);
        },
        [&](const request::Ratings& asked) { ratings_.serve(session, asked); },
        [&](const request::RatingHistory& asked) { ratings_.serve(session, asked); },
        [&](const request::Events& asked) { views_.serve(session, asked); },
        [&](const request::Event& asked) { views_.serve(session, asked); },
        [&](const request::Standings& asked) { views_.serve(session, asked); },
        [&](const request::Pairings& asked) { views_.serve(session, asked); },
        [&](const request::ReadyForBoard& asked) { views_.serve(session, asked); },
        [&](const request::EnterEvent& asked) { entries_.serve(session, asked); },
        [&](const request::LeaveEvent& asked) { entries_.serve(session, asked); },
        [&](const protocol::AnyAdminRequest& asked) { organisers_.serve(session, asked); }});
  }

  void hello_with_code(Session& session, const std::string& code) override {
    recovery_.hello(session, code);
  }
  bool is_door_open() const override { return house_.is_door_open(); }

  void player_came_or_went(const PlayerRecord& player) override {
    directory_.tell_followers(player);
    director_.player_came_or_went(player.id);
    events_.touch_events_of(player.id);
  }
  void play_changed(PlayerId player) override { directory_.tell_followers(player); }
  void board_changed(EventId event) override { events_.touch(event); }

  void committed(const Write& write) override {
    ratings_.committed(write);
    events_.committed(write);
  }

  void add_ratings(const GameRecord& record, protocol::Seats& seats) const override {
    ratings_.add_to_seats(record, seats);
  }
  std::optional<Instant> end_of_restart_pause(EventId event) const override {
    return director_.end_of_restart_pause(event);
  }

  bool settle() override {
    ratings_.keep_time();
    if (errands_.is_idle()) events_.forget_new_names();
    return director_.settle();
  }

  std::optional<Instant> next_deadline() const override {
    return earlier_of(ratings_.next_deadline(), director_.next_deadline());
  }

  std::size_t count_events(protocol::EventStatus status) const override {
    std::size_t count = 0;
    for (const auto& [id, event] : events_.unfinished())
      count += scoring::status_of(event->record.header, event->record.round()) == status ? 1 : 0;
    return count;
  }

 private:
  Parts& referee_;
  Errands errands_{referee_};
  Ratings ratings_;
  Results results_{ratings_};
  LiveEvents events_;
  EventViews views_{referee_, events_};
  Director director_{referee_, errands_, events_, views_, ratings_};
  EventErrands event_errands_{referee_, errands_, events_, director_};
  Directory directory_{referee_, ratings_};
  Challenges challenges_{referee_};
  Recovery recovery_{referee_, errands_};
  House house_;
  PlayerActions players_{referee_, errands_, directory_, events_, director_, ratings_};
  GameActions games_{referee_, errands_, event_errands_, director_, ratings_, results_};
  EntryActions entries_{referee_, errands_, event_errands_, events_, views_};
  RoundActions rounds_{referee_, errands_, event_errands_, director_, ratings_, games_};
  Organisers organisers_{
      referee_, errands_, directory_, {house_, players_, games_, entries_, rounds_}};
};

}  // namespace

std::unique_ptr<ClubDesk> open_club(Parts& referee, const Restored& restored) {
  return std::make_unique<Club>(referee, restored);
}

}  // namespace battisi::club
