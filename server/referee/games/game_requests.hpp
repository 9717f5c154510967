// Requests about one game: finding it in memory or in the store, and then serving them.
#pragma once

#include "server/referee/games/lobby.hpp"
#include "server/referee/games/transcripts.hpp"
#include "server/referee/guru/hints.hpp"
#include "server/referee/guru/reviews.hpp"
#include "server/referee/match/decisions.hpp"

namespace battisi::referee {

Error not_a_game_id(std::string_view text);
Error unknown_game(const GameId& id);

class GameRequests {
 public:
  // A finished game stays in memory for this long, so that its refusals of a rematch are counted.
  static constexpr Millis kept_after_declining = std::chrono::minutes{1};
  static constexpr Millis kept_between_review_pages = std::chrono::seconds{2};

  // The Guru judges a draw by a few nodes. This is for positions in which each is slow.
  static constexpr Millis most_time_for_a_draw{250};

  // An error, or else the session has been answered or will be.
  using Outcome = std::optional<Error>;

  GameRequests(Context& context, Sessions& sessions, LiveGames& games, Audience& audience,
               Changes& changes, RecentGames& recent, Lobby& lobby, Searches& searches,
               Hints& hints, Transcripts& transcripts, Reviews& reviews)
      : context_(context),
        sessions_(sessions),
        games_(games),
        audience_(audience),
        changes_(changes),
        recent_(recent),
        lobby_(lobby),
        searches_(searches),
        hints_(hints),
        transcripts_(transcripts),
        reviews_(reviews) {}

  template <class Request>
  void serve(Session& session, std::string_view game_id, const Request& request) {
    LiveGame* game = find_or_wait(session, game_id);
    if (game == nullptr) return;
    Outcome error;
    try {
      error = handle(session, *game, request);
    } catch (const std::exception& failure) {
      changes_.break_off(*game, failure.what());
      if (session.request) error = failed_inside();
    }
    constexpr bool is_move = AnyOf<Request, request::Move, request::EndChain, request::Turn>;
    if (error) refuse(session, *game, *std::move(error), is_move);
  }

  // Null if the request was refused, or has to wait. It is then served again from the top, so its
  // handler must have changed nothing yet.
  LiveGame* find_or_wait(Session& session, std::string_view game_id);

  // The request has been read, and will be handed in later.
  void note_waiting(Session& session, const protocol::RequestLine& request);

  // For every request, as it is read. The Guru may move before an offer is served or judged.
  void note_timely_offer(Session& session, const protocol::RequestLine& request);

  // For anyone.
  Outcome handle(Session& session, LiveGame& game, const request::Sync& sync);
  Outcome handle(Session& session, LiveGame& game, const request::Watch& watch);
  Outcome handle(Session& session, LiveGame& game, const request::Unwatch& unwatch);
  Outcome handle(Session& session, LiveGame& game, const request::History& history);
  Outcome handle(Session& session, LiveGame& game, const request::Record& record);
  Outcome handle(Session& session, LiveGame& game, const request::Review& review);
  Outcome handle(Session& session, LiveGame& game, const request::Join& join);

  // For those who sit in the game.
  Outcome handle(Session& session, LiveGame& game, const request::SeatGuru& seat);
  Outcome handle(Session& session, LiveGame& game, const request::Offer& offer);
  Outcome handle(Session& session, LiveGame& game, const Decidable auto& request) {
    const auto you = game.match().seat_of(session.player->id);
    if (!you) return not_seated();
    return carry_out(
        session, game,
        decide(Caller{game.match(), *you, context_.now, 0, time_when_read(session, game.match())},
               request));
  }

 private:
  static Error not_seated() { return {ErrorCode::not_seated, "you have no seat in this game"}; }

  static std::optional<Millis> time_when_read(const Session& session, const Match& match);

  void load(const Session& session, const GameId& id);
  void refuse(Session& session, const LiveGame& game, Error error, bool is_move);
  Outcome reply_with_state(Session& session, const LiveGame& game);
  Outcome carry_out(Session& session, LiveGame& game, Decision decision);
  Outcome decline_offer(Session& session, LiveGame& game);
  Outcome put_offer(Session& session, LiveGame& game, const NewOffer& made);
  void ask_guru_about_draw(const Session& session, const Match& match, Side guru);

  Context& context_;
  Sessions& sessions_;
  LiveGames& games_;
  Audience& audience_;
  Changes& changes_;
  RecentGames& recent_;
  Lobby& lobby_;
  Searches& searches_;
  Hints& hints_;
  Transcripts& transcripts_;
  Reviews& reviews_;
};

template <class Request>
concept AboutOneGame =
    requires(GameRequests& requests, Session& session, LiveGame& game, const Request& request) {
      requests.handle(session, game, request);
    };

}  // namespace battisi::referee
