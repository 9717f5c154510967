// Each of the club's headers declares the messages that it did. So each is checked before the next
// is included, and this file comes first.
#pragma once

#include <battisi/protocol/review.hpp>

namespace released::review_header {
using namespace battisi::protocol;
static_assert(request::Review::type == "review");
static_assert(ReviewPage::type == "review");
}  // namespace released::review_header

#include <battisi/protocol/ratings.hpp>

namespace released::ratings_header {
using namespace battisi::protocol;
static_assert(request::Ratings::type == "ratings");
static_assert(request::RatingHistory::type == "rating_history");
static_assert(RatingsPage::type == "ratings");
static_assert(RatingHistoryPage::type == "rating_history");
}  // namespace released::ratings_header

#include <battisi/protocol/people.hpp>

namespace released::people_header {
using namespace battisi::protocol;
static_assert(request::Players::type == "players");
static_assert(request::Challenge::type == "challenge");
static_assert(request::DeclineChallenge::type == "decline_challenge");
static_assert(request::Recovery::type == "recovery");
static_assert(Person::type == "player");
static_assert(PlayersPage::type == "players");
static_assert(Challenged::type == "challenge");
static_assert(ChallengeClosed::type == "challenge_closed");
static_assert(RecoveryCode::type == "recovery");
}  // namespace released::people_header

#include <battisi/protocol/tournaments.hpp>

namespace released::tournaments_header {
using namespace battisi::protocol;
static_assert(request::Events::type == "events");
static_assert(request::Event::type == "event");
static_assert(request::Standings::type == "standings");
static_assert(request::Pairings::type == "pairings");
static_assert(request::EnterEvent::type == "event_enter");
static_assert(request::LeaveEvent::type == "event_leave");
static_assert(request::ReadyForBoard::type == "event_ready");
static_assert(EventState::type == "event");
static_assert(EventsPage::type == "events");
static_assert(StandingsPage::type == "standings");
static_assert(PairingsPage::type == "pairings");
static_assert(Entry::type == "entry");
}  // namespace released::tournaments_header

#include <battisi/protocol/organisers.hpp>

namespace released::organisers_header {
using namespace battisi::protocol;
static_assert(request::Organise::type == "organise");
static_assert(admin::Players::type == "admin_players");
static_assert(admin::Games::type == "admin_games");
static_assert(admin::Log::type == "admin_log");
static_assert(admin::Grant::type == "admin_grant");
static_assert(admin::Revoke::type == "admin_revoke");
static_assert(admin::Key::type == "admin_key");
static_assert(admin::Kick::type == "admin_kick");
static_assert(admin::Ban::type == "admin_ban");
static_assert(admin::Unban::type == "admin_unban");
static_assert(admin::Door::type == "admin_door");
static_assert(admin::Pin::type == "admin_pin");
static_assert(admin::Add::type == "admin_add");
static_assert(admin::Rename::type == "admin_rename");
static_assert(admin::Code::type == "admin_code");
static_assert(admin::Merge::type == "admin_merge");
static_assert(admin::Pair::type == "admin_pair");
static_assert(admin::SetResult::type == "admin_result");
static_assert(admin::Pause::type == "admin_pause");
static_assert(admin::Resume::type == "admin_resume");
static_assert(admin::Time::type == "admin_time");
static_assert(admin::Announce::type == "admin_announce");
static_assert(admin::Season::type == "admin_season");
static_assert(admin::CreateEvent::type == "admin_event_create");
static_assert(admin::EnterPlayers::type == "admin_event_enter");
static_assert(admin::RemoveEntrant::type == "admin_event_leave");
static_assert(admin::NextRound::type == "admin_event_next");
static_assert(admin::StartBoards::type == "admin_event_start");
static_assert(admin::ScoreBoard::type == "admin_event_result");
static_assert(admin::EndEvent::type == "admin_event_end");
static_assert(admin::PauseEvent::type == "admin_event_pause");
static_assert(admin::ResumeEvent::type == "admin_event_resume");
static_assert(Done::type == "done");
static_assert(DoorState::type == "door");
static_assert(LogPage::type == "log");
static_assert(Announcement::type == "announcement");
static_assert(Notice::type == "notice");
}  // namespace released::organisers_header
