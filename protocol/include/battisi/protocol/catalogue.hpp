// The list of requests and messages that a new one joins. Those of play itself are in
// request::Body and MessageBody, which stay as they are, since programs visit them whole.
#pragma once

#include <type_traits>

#include "battisi/protocol/admin_events.hpp"
#include "battisi/protocol/admin_messages.hpp"
#include "battisi/protocol/admin_requests.hpp"
#include "battisi/protocol/box.hpp"
#include "battisi/protocol/cards.hpp"
#include "battisi/protocol/class_lists.hpp"
#include "battisi/protocol/exports.hpp"
#include "battisi/protocol/lists.hpp"
#include "battisi/protocol/people.hpp"
#include "battisi/protocol/ratings.hpp"
#include "battisi/protocol/review.hpp"
#include "battisi/protocol/tournaments.hpp"

namespace battisi::protocol {

// New types go at the end, since the variants keep this order.
using Catalogue = lists::Types<
    // People
    request::Players, request::Challenge, request::DeclineChallenge, request::Recovery, PlayersPage,
    Person, Challenged, ChallengeClosed, RecoveryCode,
    // Organisers
    request::Organise, admin::Players, admin::Games, admin::Log, admin::Grant, admin::Revoke,
    admin::Key, admin::Kick, admin::Ban, admin::Unban, admin::Door, admin::Pin, admin::Add,
    admin::Rename, admin::Code, admin::Merge, admin::Pair, admin::SetResult, admin::Pause,
    admin::Resume, admin::Time, admin::Announce, Done, DoorState, LogPage, Announcement, Notice,
    // Reviews
    request::Review, ReviewPage,
    // Ratings
    request::Ratings, request::RatingHistory, admin::Season, RatingsPage, RatingHistoryPage,
    // Events
    request::Events, request::Event, request::Standings, request::Pairings, request::EnterEvent,
    request::LeaveEvent, request::ReadyForBoard, admin::CreateEvent, admin::EnterPlayers,
    admin::RemoveEntrant, admin::NextRound, admin::StartBoards, admin::ScoreBoard, admin::EndEvent,
    admin::PauseEvent, admin::ResumeEvent, EventState, EventsPage, StandingsPage, PairingsPage,
    Entry, request::PlanEvent, EventPlan,
    // Cards and class lists
    request::Card, request::Phone, request::StepDown, request::CheckPin, admin::Cards,
    admin::Remove, admin::FreeName, admin::Upload, admin::AddList, OwnCard, CardsPage, PhonePlayers,
    ClassList,
    // Rescues
    admin::Losses, LossesPage,
    // Changes to events
    admin::ReopenBoard, admin::ChangeEvent, admin::DeleteEvent,
    // Exports
    request::Export, request::EventExport, ExportPage, Piece,
    // The box
    admin::Box, admin::ChangeBox, BoxState>;

template <class T>
concept IsRequest = requires { typename T::Reply; };

template <class T>
concept IsMessage = requires { T::pushed; };

// Whether T is the Reply of a request in the list.
template <class T, class List>
inline constexpr bool answers_one_of = false;
template <class T, template <class...> class List, class... Requests>
inline constexpr bool answers_one_of<T, List<Requests...>> =
    (std::is_same_v<T, typename Requests::Reply> || ...);

template <IsRequest Request>
constexpr bool is_repeatable(const Request& request) {
  if constexpr (requires { request.repeatable(); }) {
    return request.repeatable();
  } else {
    return Request::repeatable;
  }
}

}  // namespace battisi::protocol
