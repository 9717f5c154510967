// The protocol's aggregates, enumerations and variants, as released.
#pragma once

#include <battisi/protocol/codec.hpp>
#include <battisi/protocol/common.hpp>
#include <battisi/protocol/errors.hpp>
#include <battisi/protocol/framer.hpp>
#include <battisi/protocol/join_code.hpp>
#include <battisi/protocol/messages.hpp>
#include <battisi/protocol/player_name.hpp>
#include <battisi/protocol/requests.hpp>

#include "checks.hpp"

namespace released::protocol_types {

using namespace battisi;
using namespace battisi::protocol;

static_assert(numbered_in_order({Status::waiting, Status::playing, Status::paused,
                                 Status::finished}));
static_assert(all_names<Status> == words("waiting", "playing", "paused", "finished"));

static_assert(numbered_in_order({Pause::agreed, Pause::absence, Pause::restart, Pause::storage}));
static_assert(all_names<Pause> == words("agreed", "absence", "restart", "storage"));

static_assert(numbered_in_order({OfferKind::draw, OfferKind::takeback, OfferKind::pause,
                                 OfferKind::rematch}));
static_assert(all_names<OfferKind> == words("draw", "takeback", "pause", "rematch"));

static_assert(numbered_in_order(
    {ErrorCode::bad_json,       ErrorCode::bad_request,         ErrorCode::unknown_type,
     ErrorCode::line_too_long,  ErrorCode::unsupported_version, ErrorCode::rate_limited,
     ErrorCode::timeout,        ErrorCode::hello_required,      ErrorCode::pin_required,
     ErrorCode::wrong_pin,      ErrorCode::bad_token,           ErrorCode::locked,
     ErrorCode::replaced,       ErrorCode::server_full,         ErrorCode::shutting_down,
     ErrorCode::no_such_game,   ErrorCode::game_full,           ErrorCode::too_many_games,
     ErrorCode::not_seated,     ErrorCode::stale_seq,           ErrorCode::not_playing,
     ErrorCode::not_your_turn,  ErrorCode::illegal_move,        ErrorCode::no_offer,
     ErrorCode::not_allowed,    ErrorCode::storage_unavailable, ErrorCode::internal,
     ErrorCode::no_such_player, ErrorCode::no_such_event}));
static_assert(starts_with(all_names<ErrorCode>,
                          words("bad_json", "bad_request", "unknown_type", "line_too_long",
                                "unsupported_version", "rate_limited", "timeout", "hello_required",
                                "pin_required", "wrong_pin", "bad_token", "locked", "replaced",
                                "server_full", "shutting_down", "no_such_game", "game_full",
                                "too_many_games", "not_seated", "stale_seq", "not_playing",
                                "not_your_turn", "illegal_move", "no_offer", "not_allowed",
                                "storage_unavailable", "internal", "no_such_player",
                                "no_such_event")));

static_assert(numbered_in_order({RulingKind::no_show, RulingKind::engine_failed,
                                 RulingKind::organiser}));
static_assert(all_names<RulingKind> == words("no_show", "engine_failed", "organiser"));

static_assert(numbered_in_order({You::red, You::blue, You::both}));
static_assert(all_names<You> == words("red", "blue", "both"));

static_assert(numbered_in_order({Opponent::open, Opponent::guru, Opponent::self}));
static_assert(starts_with(all_names<Opponent>, words("open", "guru", "self")));

static_assert(numbered_in_order({SideChoice::red, SideChoice::blue, SideChoice::random}));
static_assert(starts_with(all_names<SideChoice>, words("red", "blue", "random")));

inline void check_messages() {
  has_members<Error, std::optional<RequestId>>(&Undecodable::error, &Undecodable::id);
  has_members<Millis, Millis>(&TimeControl::base, &TimeControl::increment);
  has_members<std::optional<bool>, std::optional<bool>, std::optional<First>, std::optional<int>,
              std::optional<int>, std::optional<Stall>>(
      &RuleChoices::forced_capture, &RuleChoices::forced_chain, &RuleChoices::first,
      &RuleChoices::capture_target, &RuleChoices::draw_turns, &RuleChoices::stall);
  has_members<ErrorCode, std::string, std::optional<GameId>, std::optional<int>,
              std::optional<Millis>, std::optional<std::string>, std::optional<std::int64_t>,
              std::optional<std::string>, std::optional<std::string>>(
      &Error::code, &Error::message, &Error::game, &Error::tries_left, &Error::retry, &Error::cause,
      &Error::limit, &Error::field, &Error::player);
  has_members<std::string, std::uint16_t, std::optional<std::string>>(
      &JoinCode::host, &JoinCode::port, &JoinCode::pin);
  has_members<std::string, std::string>(&Player::id, &Player::name);
  has_members<std::string, std::string, std::string, std::vector<std::string>,
              std::vector<std::string>, std::optional<std::string>, std::vector<int>>(
      &ServerInfo::id, &ServerInfo::name, &ServerInfo::version, &ServerInfo::levels,
      &ServerInfo::features, &ServerInfo::pin_stamp, &ServerInfo::level_ratings);
  has_members<int, int, Millis, int, Millis>(&Limits::line_bytes, &Limits::messages_per_second,
                                             &Limits::ping, &Limits::missed_pings,
                                             &Limits::reconnect);
  has_members<RuleChoices, std::optional<TimeControl>>(&Defaults::rules, &Defaults::clock);
  has_members<Player, std::string, ServerInfo, Limits, Defaults, std::vector<GameId>,
              std::optional<bool>>(&Welcome::player, &Welcome::token, &Welcome::server,
                                   &Welcome::limits, &Welcome::defaults, &Welcome::games,
                                   &Welcome::organiser);
  has_members<std::optional<std::string>, std::string, std::optional<std::string>, bool,
              std::optional<Millis>, std::optional<bool>, std::optional<std::uint32_t>,
              std::optional<int>, std::optional<bool>, std::optional<int>>(
      &Seat::id, &Seat::name, &Seat::guru, &Seat::connected, &Seat::reconnect, &Seat::bot,
      &Seat::nodes, &Seat::rating, &Seat::provisional, &Seat::rating_change);
  has_members<TimeControl, BySide<Millis>, std::optional<Side>>(&Clock::control, &Clock::left,
                                                                &Clock::running);
  has_members<std::string, std::string, int, int>(&EventBoard::id, &EventBoard::name,
                                                  &EventBoard::round, &EventBoard::board);
  has_members<std::optional<bool>, std::optional<Millis>, std::optional<Millis>,
              std::optional<RulingKind>, std::optional<bool>, std::optional<bool>,
              std::optional<EventBoard>>(&GameKind::strict, &GameKind::no_show,
                                         &GameKind::turn_limit, &GameKind::ruling,
                                         &GameKind::own_ruling, &GameKind::rated, &GameKind::event);
  has_members<OfferKind, Side>(&OpenOffer::kind, &OpenOffer::by);
  has_members<GameId, Status, std::optional<You>, std::int64_t, int, Position, std::optional<Point>,
              std::vector<Hop>, bool, std::optional<Turn>, Seats, Rules, std::optional<Clock>,
              std::optional<OpenOffer>, std::optional<Pause>, std::optional<Millis>,
              std::optional<Result>, std::optional<GameId>, std::optional<Millis>,
              std::optional<bool>, GameKind, std::optional<bool>, std::optional<bool>,
              std::optional<bool>, std::optional<Millis>, std::optional<Player>>(
      &GameState::game, &GameState::status, &GameState::you, &GameState::seq, &GameState::ply,
      &GameState::position, &GameState::chain, &GameState::legal, &GameState::can_end_chain,
      &GameState::last, &GameState::players, &GameState::rules, &GameState::clock,
      &GameState::offer, &GameState::pause, &GameState::claim, &GameState::result,
      &GameState::rematch, &GameState::abort, &GameState::patient, &GameState::kind,
      &GameState::listed, &GameState::paused_by_organiser, &GameState::declined,
      &GameState::turn_left, &GameState::kept_for);
  has_members<Turn, Millis>(&TimedTurn::turn, &TimedTurn::time);
  has_members<GameId, Position, std::uint32_t, std::vector<TimedTurn>,
              std::optional<std::uint32_t>>(&HistoryPage::game, &HistoryPage::start,
                                            &HistoryPage::from, &HistoryPage::turns,
                                            &HistoryPage::next);
  has_members<GameId, std::string, std::optional<std::uint32_t>>(
      &RecordPage::game, &RecordPage::text, &RecordPage::next);
  has_members<GameId, Status, Seats, Rules, std::optional<TimeControl>, int, std::optional<Result>,
              Millis, std::optional<bool>, GameKind, std::optional<Position>>(
      &Listing::game, &Listing::status, &Listing::players, &Listing::rules, &Listing::clock,
      &Listing::ply, &Listing::result, &Listing::created, &Listing::patient, &Listing::kind,
      &Listing::start);
  has_members<std::vector<Listing>, std::optional<std::int64_t>>(&GamesPage::games,
                                                                 &GamesPage::next);
  has_members<GameId, std::int64_t, Path, int, std::vector<Point>>(
      &Hint::game, &Hint::seq, &Hint::path, &Hint::score, &Hint::threatened);
  has_members<MessageBody, std::optional<RequestId>>(&Message::body, &Message::re);
  has_members<request::Body, std::optional<RequestId>>(&Request::body, &Request::id);
}

inline void check_requests() {
  has_members<std::optional<std::string>, std::optional<std::string>, std::optional<std::string>,
              std::optional<std::string>, std::optional<bool>, std::optional<bool>,
              std::optional<bool>>(
      &request::Hello::name, &request::Hello::pin, &request::Hello::token, &request::Hello::code,
      &request::Hello::bot, &request::Hello::says_ready, &request::Hello::unlisted);
  has_members<std::optional<Opponent>, std::optional<std::string>, std::optional<SideChoice>,
              std::optional<RuleChoices>, std::optional<ClockChoice>, std::optional<Position>,
              std::optional<bool>, std::optional<bool>, std::optional<Millis>,
              std::optional<Millis>, std::optional<std::int64_t>, std::optional<bool>,
              std::optional<bool>, std::optional<Millis>, std::optional<Millis>,
              std::optional<std::uint32_t>, std::optional<bool>>(
      &request::Create::opponent, &request::Create::level, &request::Create::side,
      &request::Create::rules, &request::Create::clock, &request::Create::position,
      &request::Create::listed, &request::Create::practice, &request::Create::think,
      &request::Create::pace, &request::Create::seed, &request::Create::patient,
      &request::Create::strict, &request::Create::no_show, &request::Create::turn_limit,
      &request::Create::nodes, &request::Create::rated);
  has_members<std::optional<GameId>, std::optional<bool>>(&request::Join::game,
                                                          &request::Join::patient);
  has_members<GameId, std::optional<std::string>>(&request::SeatGuru::game,
                                                  &request::SeatGuru::level);
  has_members<GameId, std::int64_t, int, int>(&request::Move::game, &request::Move::seq,
                                              &request::Move::from, &request::Move::to);
  has_members<GameId, std::int64_t>(&request::EndChain::game, &request::EndChain::seq);
  has_members<GameId, std::int64_t, std::vector<int>>(&request::Turn::game, &request::Turn::seq,
                                                      &request::Turn::path);
  has_members<GameId, std::optional<RulingKind>>(&request::Resign::game, &request::Resign::ruling);
  has_members<GameId>(&request::Abort::game);
  has_members<GameId>(&request::Claim::game);
  has_members<GameId>(&request::Resume::game);
  has_members<GameId>(&request::Sync::game);
  has_members<GameId>(&request::Watch::game);
  has_members<GameId>(&request::Unwatch::game);
  has_members<GameId>(&request::Hint::game);
  has_members<GameId, OfferKind, std::optional<std::int64_t>>(
      &request::Offer::game, &request::Offer::kind, &request::Offer::seq);
  has_members<GameId, OfferKind, std::optional<std::int64_t>>(
      &request::Accept::game, &request::Accept::kind, &request::Accept::seq);
  has_members<GameId, OfferKind, std::optional<std::int64_t>>(
      &request::Decline::game, &request::Decline::kind, &request::Decline::seq);
  has_members<GameId, std::optional<std::uint32_t>>(&request::History::game,
                                                    &request::History::from);
  has_members<GameId, std::optional<std::uint32_t>>(&request::Record::game, &request::Record::from);
  has_members<std::optional<Status>, std::optional<std::string>, std::optional<std::int64_t>,
              std::optional<bool>, std::optional<std::string>>(
      &request::List::status, &request::List::player, &request::List::cursor,
      &request::List::follow, &request::List::name);
}

inline void check_variants() {
  visit_exhaustively<request::Body, Ping, Pong, request::Hello, request::Bye, request::Create,
                     request::Join, request::SeatGuru, request::Move, request::EndChain,
                     request::Turn, request::Resign, request::Abort, request::Claim,
                     request::Resume, request::Sync, request::Watch, request::Unwatch,
                     request::Hint, request::Offer, request::Accept, request::Decline,
                     request::History, request::Record, request::List>();
  visit_exhaustively<MessageBody, Ping, Pong, Welcome, GameState, HistoryPage, RecordPage,
                     GamesPage, Listing, Hint, Error, Unknown>();
  visit_exhaustively<ClockChoice, NoClock, TimeControl>();
  visit_exhaustively<RequestId, std::int64_t, std::string>();
}

}  // namespace released::protocol_types
