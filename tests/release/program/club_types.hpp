// The club's aggregates, enumerations, constants and variants, as released.
#pragma once

#include <battisi/client/club.hpp>
#include <battisi/protocol/club.hpp>

#include "checks.hpp"

namespace released::club_types {

using namespace battisi;
using namespace battisi::protocol;

static_assert(numbered_in_order({Mistake::lost_beads, Mistake::lost_win, Mistake::lost_game}));
static_assert(starts_with(all_names<Mistake>, words("lost_beads", "lost_win", "lost_game")));

static_assert(numbered_in_order({EventFormat::swiss, EventFormat::round_robin,
                                 EventFormat::knockout}));
static_assert(starts_with(all_names<EventFormat>, words("swiss", "round-robin", "knockout")));

static_assert(numbered_in_order({EventStatus::open, EventStatus::running, EventStatus::finished}));
static_assert(starts_with(all_names<EventStatus>, words("open", "running", "finished")));

static_assert(numbered_in_order({Unplayed::no_show, Unplayed::forfeit}));
static_assert(starts_with(all_names<Unplayed>, words("no_show", "forfeit")));

static_assert(numbered_in_order({Verdict::red, Verdict::blue, Verdict::draw, Verdict::abort}));
static_assert(starts_with(all_names<Verdict>, words("red", "blue", "draw", "abort")));

static_assert(recovery_code_length == 10 && games_for_a_rank == 5);
static_assert(max_announcement_code_points >= 200 && max_event_name_code_points >= 60);
static_assert(max_entrants >= 256 && max_round_robin_entrants >= 64 && max_openings >= 50);
static_assert(max_swiss_rounds >= 50 && max_swiss_games >= 300 && max_games_of_pairing >= 100);
static_assert(longest_break >= std::chrono::hours{24} && ReviewPage::wait_when_empty > Millis{});
static_assert(PlayersPage::most_players > 0 && RatingsPage::most_players > 0);
static_assert(RatingHistoryPage::most_steps > 0 && RatingHistoryPage::steps_kept > 0);
static_assert(EventsPage::most_events > 0 && StandingsPage::most_standings > 0);
static_assert(PairingsPage::most_pairings > 0 && ReviewPage::most_turns > 0);

static_assert(Points{1} < Points{2} && FinePoints{1} < FinePoints{2});
static_assert(std::is_same_v<Score, BySide<Points>>);
static_assert(std::equality_comparable<Entry> && std::equality_comparable<Fixture>);

// These variants may grow, and change their order.
static_assert(
    has_alternatives<ClubRequest, request::Players, request::Challenge, request::DeclineChallenge,
                     request::Recovery, request::Organise, admin::Request, request::Review,
                     request::Ratings, request::RatingHistory, request::Events, request::Event,
                     request::Standings, request::Pairings, request::EnterEvent,
                     request::LeaveEvent, request::ReadyForBoard>);
static_assert(has_alternatives<ClubMessage, PlayersPage, Person, Challenged, ChallengeClosed,
                               RecoveryCode, Done, DoorState, LogPage, Announcement, Notice,
                               ReviewPage, RatingsPage, RatingHistoryPage, EventState, EventsPage,
                               StandingsPage, PairingsPage, Entry>);
static_assert(
    has_alternatives<admin::Request, admin::Players, admin::Games, admin::Log, admin::Grant,
                     admin::Revoke, admin::Key, admin::Kick, admin::Ban, admin::Unban, admin::Door,
                     admin::Pin, admin::Add, admin::Rename, admin::Code, admin::Merge, admin::Pair,
                     admin::SetResult, admin::Pause, admin::Resume, admin::Time, admin::Announce,
                     admin::Season, admin::CreateEvent, admin::EnterPlayers, admin::RemoveEntrant,
                     admin::NextRound, admin::StartBoards, admin::ScoreBoard, admin::EndEvent,
                     admin::PauseEvent, admin::ResumeEvent>);
static_assert(
    has_alternatives<client::ClubReply, Error, GameState, GamesPage, PlayersPage, RecoveryCode,
                     Done, DoorState, LogPage, ReviewPage, RatingsPage, RatingHistoryPage,
                     EventState, EventsPage, StandingsPage, PairingsPage, Entry>);
static_assert(has_alternatives<client::News, Person, Challenged, ChallengeClosed, Announcement,
                               Notice, EventState, Entry>);

inline void check_review() {
  has_members<GameId, std::optional<std::uint32_t>>(&request::Review::game, &request::Review::from);
  has_members<Side, int, std::optional<Mistake>, std::optional<int>, std::optional<Path>>(
      &ReviewedTurn::side, &ReviewedTurn::score, &ReviewedTurn::mistake, &ReviewedTurn::beads,
      &ReviewedTurn::better);
  has_members<GameId, bool, std::uint32_t, std::vector<ReviewedTurn>, std::optional<std::uint32_t>>(
      &ReviewPage::game, &ReviewPage::done, &ReviewPage::from, &ReviewPage::turns,
      &ReviewPage::next);
}

inline void check_ratings() {
  has_members<std::optional<bool>, std::optional<std::uint32_t>>(&request::Ratings::bots,
                                                                 &request::Ratings::from);
  has_members<std::optional<std::string>, std::optional<std::uint32_t>>(
      &request::RatingHistory::player, &request::RatingHistory::from);
  has_members<std::optional<int>, std::string, std::string, int, int, int, bool>(
      &LadderEntry::rank, &LadderEntry::id, &LadderEntry::name, &LadderEntry::rating,
      &LadderEntry::deviation, &LadderEntry::games, &LadderEntry::provisional);
  has_members<int, std::vector<LadderEntry>, std::optional<std::uint32_t>>(
      &RatingsPage::season, &RatingsPage::players, &RatingsPage::next);
  has_members<std::optional<GameId>, int, int>(&RatingStep::game, &RatingStep::rating,
                                               &RatingStep::change);
  has_members<Player, int, std::vector<RatingStep>, std::optional<std::uint32_t>>(
      &RatingHistoryPage::player, &RatingHistoryPage::games, &RatingHistoryPage::steps,
      &RatingHistoryPage::next);
}

inline void check_people() {
  has_members<std::optional<std::string>, std::optional<bool>, std::optional<std::int64_t>,
              std::optional<bool>>(&request::Players::name, &request::Players::online,
                                   &request::Players::cursor, &request::Players::follow);
  has_members<std::string, request::Create>(&request::Challenge::player,
                                            &request::Challenge::terms);
  has_members<GameId>(&request::DeclineChallenge::game);
  has_members<std::optional<bool>>(&request::Recovery::revoke);
  has_members<std::string, std::string, bool, bool, bool, std::optional<int>, std::optional<bool>,
              std::optional<std::string>, std::optional<bool>, std::optional<bool>,
              std::optional<bool>>(&Person::id, &Person::name, &Person::connected, &Person::playing,
                                   &Person::bot, &Person::rating, &Person::organiser,
                                   &Person::address, &Person::banned, &Person::added,
                                   &Person::provisional);
  has_members<std::vector<Person>, std::optional<std::int64_t>>(&PlayersPage::players,
                                                                &PlayersPage::next);
  has_members<GameId, Player, Side, Rules, std::optional<TimeControl>, std::optional<Position>,
              std::optional<bool>, GameKind>(
      &Challenged::game, &Challenged::from, &Challenged::side, &Challenged::rules,
      &Challenged::clock, &Challenged::start, &Challenged::patient, &Challenged::kind);
  has_members<GameId>(&ChallengeClosed::game);
  has_members<std::string, std::optional<std::string>>(&RecoveryCode::code, &RecoveryCode::token);
}

inline void check_tournaments() {
  has_members<int>(&Points::halves);
  has_members<std::int64_t>(&FinePoints::quarters);
  has_members<std::optional<std::int64_t>, std::optional<bool>>(&request::Events::cursor,
                                                                &request::Events::follow);
  has_members<std::string>(&request::Event::event);
  has_members<std::string, std::optional<std::uint32_t>>(&request::Standings::event,
                                                         &request::Standings::from);
  has_members<std::string, std::optional<int>, std::optional<std::uint32_t>>(
      &request::Pairings::event, &request::Pairings::round, &request::Pairings::from);
  has_members<std::string>(&request::EnterEvent::event);
  has_members<std::string>(&request::LeaveEvent::event);
  has_members<std::string, std::optional<bool>>(&request::ReadyForBoard::event,
                                                &request::ReadyForBoard::ready);
  has_members<std::string, std::string, std::string, EventFormat, EventStatus, int,
              std::optional<int>, int, int, Rules, TimeControl, Millis, std::optional<Millis>,
              std::optional<bool>, std::optional<int>, std::optional<Millis>, std::optional<bool>,
              std::int64_t>(&EventState::event, &EventState::name, &EventState::date,
                            &EventState::format, &EventState::status, &EventState::round,
                            &EventState::rounds, &EventState::entrants, &EventState::games,
                            &EventState::rules, &EventState::clock, &EventState::no_show,
                            &EventState::turn_limit, &EventState::rated, &EventState::boards,
                            &EventState::auto_break, &EventState::paused, &EventState::edition);
  has_members<std::vector<EventState>, std::optional<std::int64_t>>(&EventsPage::events,
                                                                    &EventsPage::next);
  has_members<int, std::string, std::string, Points, Points, FinePoints, int, std::optional<bool>>(
      &Standing::rank, &Standing::id, &Standing::name, &Standing::points, &Standing::buchholz,
      &Standing::sonneborn_berger, &Standing::beads, &Standing::left);
  has_members<std::string, std::int64_t, std::vector<Standing>, std::optional<std::uint32_t>>(
      &StandingsPage::event, &StandingsPage::edition, &StandingsPage::standings,
      &StandingsPage::next);
  has_members<int, int, int, std::string, std::optional<std::string>, std::optional<GameId>,
              std::optional<Score>, std::optional<Unplayed>, std::optional<bool>,
              std::optional<std::vector<Side>>, std::optional<bool>>(
      &Pairing::round, &Pairing::board, &Pairing::number, &Pairing::red, &Pairing::blue,
      &Pairing::game, &Pairing::score, &Pairing::unplayed, &Pairing::own_ruling, &Pairing::ready,
      &Pairing::paused);
  has_members<std::string, std::int64_t, std::vector<Pairing>, std::optional<std::uint32_t>>(
      &PairingsPage::event, &PairingsPage::edition, &PairingsPage::pairings, &PairingsPage::next);
  has_members<int, int, Side, Player, bool, bool, std::optional<GameId>>(
      &Fixture::round, &Fixture::board, &Fixture::side, &Fixture::opponent, &Fixture::ready,
      &Fixture::opponent_ready, &Fixture::game);
  has_members<std::string, std::string, EventStatus, bool, int, std::optional<Fixture>,
              std::optional<bool>, std::optional<bool>>(
      &Entry::event, &Entry::name, &Entry::status, &Entry::entered, &Entry::round, &Entry::fixture,
      &Entry::bye, &Entry::paused);
}

inline void check_organisers() {
  has_members<std::string>(&request::Organise::key);
  has_members<std::optional<std::string>, std::optional<bool>, std::optional<bool>,
              std::optional<std::int64_t>>(&admin::Players::name, &admin::Players::online,
                                           &admin::Players::kept, &admin::Players::cursor);
  has_members<std::optional<std::int64_t>>(&admin::Games::cursor);
  has_members<std::optional<std::int64_t>>(&admin::Log::cursor);
  has_members<std::string>(&admin::Grant::player);
  has_members<std::string>(&admin::Revoke::player);
  has_members<std::string>(&admin::Kick::player);
  has_members<std::string>(&admin::Ban::player);
  has_members<std::string>(&admin::Unban::player);
  has_members<std::optional<bool>>(&admin::Door::open);
  has_members<std::string>(&admin::Add::name);
  has_members<std::string, std::string>(&admin::Rename::player, &admin::Rename::name);
  has_members<std::string>(&admin::Code::player);
  has_members<std::string, std::string>(&admin::Merge::player, &admin::Merge::into);
  has_members<std::string, std::string, std::optional<RuleChoices>, std::optional<ClockChoice>,
              std::optional<bool>, std::optional<bool>, std::optional<Millis>,
              std::optional<Millis>, std::optional<std::uint32_t>, std::optional<bool>>(
      &admin::Pair::red, &admin::Pair::blue, &admin::Pair::rules, &admin::Pair::clock,
      &admin::Pair::patient, &admin::Pair::strict, &admin::Pair::no_show, &admin::Pair::turn_limit,
      &admin::Pair::nodes, &admin::Pair::rated);
  has_members<GameId, Verdict>(&admin::SetResult::game, &admin::SetResult::result);
  has_members<GameId>(&admin::Pause::game);
  has_members<GameId>(&admin::Resume::game);
  has_members<GameId, Side, int>(&admin::Time::game, &admin::Time::side, &admin::Time::seconds);
  has_members<std::string>(&admin::Announce::text);
  has_members<std::string, EventFormat, TimeControl, std::optional<int>, std::optional<int>,
              std::optional<std::vector<Position>>, std::optional<int>, std::optional<RuleChoices>,
              std::optional<Millis>, std::optional<Millis>, std::optional<bool>,
              std::optional<Millis>, std::optional<std::string>>(
      &admin::CreateEvent::name, &admin::CreateEvent::format, &admin::CreateEvent::clock,
      &admin::CreateEvent::rounds, &admin::CreateEvent::games, &admin::CreateEvent::openings,
      &admin::CreateEvent::boards, &admin::CreateEvent::rules, &admin::CreateEvent::no_show,
      &admin::CreateEvent::turn_limit, &admin::CreateEvent::rated, &admin::CreateEvent::auto_break,
      &admin::CreateEvent::date);
  has_members<std::string, std::vector<std::string>>(&admin::EnterPlayers::event,
                                                     &admin::EnterPlayers::players);
  has_members<std::string, std::string>(&admin::RemoveEntrant::event,
                                        &admin::RemoveEntrant::player);
  has_members<std::string>(&admin::NextRound::event);
  has_members<std::string, std::optional<int>>(&admin::StartBoards::event,
                                               &admin::StartBoards::board);
  has_members<std::string, int, Verdict, std::optional<int>, std::optional<int>>(
      &admin::ScoreBoard::event, &admin::ScoreBoard::board, &admin::ScoreBoard::result,
      &admin::ScoreBoard::round, &admin::ScoreBoard::number);
  has_members<std::string>(&admin::EndEvent::event);
  has_members<std::string>(&admin::PauseEvent::event);
  has_members<std::string>(&admin::ResumeEvent::event);
  has_members<std::optional<Player>, std::optional<GameId>, std::optional<std::string>,
              std::optional<std::string>, std::optional<std::string>>(
      &Done::player, &Done::game, &Done::code, &Done::key, &Done::event);
  has_members<bool, std::optional<std::string>>(&DoorState::open, &DoorState::pin);
  has_members<std::int64_t, Millis, std::optional<Player>, std::string, std::optional<Player>,
              std::optional<Player>, std::optional<GameId>, std::optional<std::string>,
              std::optional<std::string>>(&LogEntry::number, &LogEntry::time, &LogEntry::by,
                                          &LogEntry::action, &LogEntry::player, &LogEntry::other,
                                          &LogEntry::game, &LogEntry::detail, &LogEntry::event);
  has_members<std::vector<LogEntry>, std::optional<std::int64_t>>(&LogPage::entries,
                                                                  &LogPage::next);
  has_members<std::string>(&Announcement::text);
  has_members<std::string, std::optional<Player>, std::optional<GameId>,
              std::optional<std::string>>(&Notice::action, &Notice::player, &Notice::game,
                                          &Notice::event);
}

}  // namespace released::club_types
