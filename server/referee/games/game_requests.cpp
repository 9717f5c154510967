#include "server/referee/games/game_requests.hpp"

#include <fmt/core.h>

#include "battisi/engine/text.hpp"
#include "server/referee/news/views.hpp"

namespace battisi::referee {

using Outcome = GameRequests::Outcome;

Error not_a_game_id(std::string_view text) {
  return refusal(cause::not_an_id, excerpt(text) + " is not a game id");
}

Error unknown_game(const GameId& id) {
  return about_game(id, refusal(cause::unknown_game, "there is no game " + id));
}

LiveGame* GameRequests::find_or_wait(Session& session, std::string_view game_id) {
  const auto id = parse_game_id(game_id);
  if (!id) {
    sessions_.refuse(session, not_a_game_id(game_id));
    return nullptr;
  }
  LiveGame* game = games_.find(*id);
  if (const GameRecord* dropped = game == nullptr ? recent_.find_dropped(*id) : nullptr)
    game = changes_.adopt(*dropped);
  if (game == nullptr) {
    load(session, *id);
    return nullptr;
  }
  const bool has_something_due = games_.is_in_backlog(*game);
  games_.look_at_next(*game);
  if (game->can_serve() && !has_something_due) return game;
  game->add_waiting(session.id);
  return nullptr;
}

void GameRequests::load(const Session& session, const GameId& id) {
  sessions_.load_for(session, "a game", GameQuery{id},
                     [this, id](Session& asker, const FoundGame& found) {
                       if (!found.record) return sessions_.refuse(asker, unknown_game(id));
                       LiveGame* game = changes_.adopt(*found.record);
                       if (game == nullptr) return sessions_.refuse(asker, failed_inside());
                       // What is overdue in the game comes before the request.
                       game->add_waiting(asker.id);
                       games_.mark_dirty(*game);
                     });
}

// A move that comes after the flag gains nothing by waiting, so it is not noted.
void GameRequests::note_waiting(Session& session, const protocol::RequestLine& request) {
  note_timely_offer(session, request);
  auto move = as_move(request);
  const LiveGame* game = move && session.player ? games_.find(move->game) : nullptr;
  if (game == nullptr || !game->match().record().is_timed() || game->match().record().result)
    return;
  const Match& match = game->match();
  if (!match.seat_of(session.player->id)) return;
  if (match.time_on_action(context_.now) >= match.allowance().value().time) return;
  if (move->seq == match.record().seq) move->time_spent = match.time_on_action(context_.now);
  session.waiting_moves.push_back(*std::move(move));
}

void GameRequests::note_timely_offer(Session& session, const protocol::RequestLine& request) {
  const auto* offer = request.body.get_if<request::Offer>();
  const LiveGame* game = offer ? games_.find(parse_game_id(offer->game).value_or("")) : nullptr;
  if (game == nullptr || offer->seq != game->match().record().seq) return;
  if (std::ranges::any_of(both_sides,
                          [&](Side side) { return game->match().record().seats_guru(side); }))
    session.timely_offer = std::make_unique<request::Offer>(*offer);
}

std::optional<Millis> GameRequests::time_when_read(const Session& session, const Match& match) {
  const auto move = session.move_in_flight();
  if (move == session.waiting_moves.end()) return std::nullopt;
  return move->time_spent.value_or(match.record().spent);
}

// A client that was wrong about the game is sent its state as well.
void GameRequests::refuse(Session& session, const LiveGame& game, Error error, bool is_move) {
  const bool was_wrong = is_move || error.code == ErrorCode::stale_seq;
  error.game = game.id();
  sessions_.refuse(session, std::move(error));
  if (was_wrong) sessions_.push(session.id, audience_.state_for(game.match(), session));
}

Outcome GameRequests::reply_with_state(Session& session, const LiveGame& game) {
  sessions_.reply(session, audience_.state_for(game.match(), session));
  return std::nullopt;
}

Outcome GameRequests::handle(Session& session, LiveGame& game, const request::Sync& /*sync*/) {
  return reply_with_state(session, game);
}

Outcome GameRequests::handle(Session& session, LiveGame& game, const request::Watch& /*watch*/) {
  if (sessions_.watch(session, game.id())) return reply_with_state(session, game);
  return refusal(cause::watched_games,
                 fmt::format("a connection may watch {} games; unwatch one", max_watched_games),
                 {.limit = max_watched_games});
}

Outcome GameRequests::handle(Session& session, LiveGame& game,
                             const request::Unwatch& /*unwatch*/) {
  sessions_.unwatch(session, game.id());
  return reply_with_state(session, game);
}

Outcome GameRequests::handle(Session& session, LiveGame& game, const request::History& history) {
  sessions_.reply(session, transcripts_.history_page(game, history.from.value_or(0)));
  return std::nullopt;
}

Outcome GameRequests::handle(Session& session, LiveGame& game, const request::Record& record) {
  if (!session.bookmark) session.bookmark = std::make_unique<Bookmark>();
  auto page = transcripts_.record_page(game, record.from.value_or(0), *session.bookmark);
  if (!page)
    return refusal(cause::record_changed, "the record changed between its pages; ask again from 0");
  sessions_.reply(session, *std::move(page));
  return std::nullopt;
}

Outcome GameRequests::handle(Session& session, LiveGame& game, const request::Review& review) {
  if (!game.match().record().result)
    return refusal(cause::not_finished, "only a finished game can be reviewed");
  if (auto error = lobby_.check_may_use_guru(session.player->id)) return error;
  auto page = reviews_.page_for(session, game.match(), review.from.value_or(0));
  if (!page) return page.error();
  if (!page->done) game.keep_until(context_.now + kept_between_review_pages);
  sessions_.reply(session, *std::move(page));
  return std::nullopt;
}

Outcome GameRequests::handle(Session& session, LiveGame& game, const request::Join& /*join*/) {
  return lobby_.join(session, game);
}

Outcome GameRequests::handle(Session& session, LiveGame& game, const request::SeatGuru& seat) {
  if (!game.match().seat_of(session.player->id)) return not_seated();
  return lobby_.seat_guru(session, game, seat.level);
}

Outcome GameRequests::handle(Session& session, LiveGame& game, const request::Offer& offer) {
  const request::Offer* timely = session.timely_offer.get();
  request::Offer asked = offer;
  if (timely != nullptr && timely->game == offer.game && timely->seq == offer.seq)
    asked.seq.reset();
  return handle<>(session, game, asked);
}

Outcome GameRequests::carry_out(Session& session, LiveGame& game, Decision decision) {
  return std::visit(
      Overloaded{[](Error& error) -> Outcome { return std::move(error); },
                 [&](Unchanged& /*unchanged*/) { return reply_with_state(session, game); },
                 [&](NewOffer& made) { return put_offer(session, game, made); },
                 [&](OfferDeclined& /*declined*/) { return decline_offer(session, game); },
                 [&](RematchAgreed& /*agreed*/) { return lobby_.rematch(session, game); },
                 [&](HintGranted& /*granted*/) -> Outcome {
                   if (auto error = lobby_.check_may_use_guru(session.player->id)) return error;
                   hints_.give(session, game);
                   return std::nullopt;
                 },
                 [&](DrawToJudge& draw) -> Outcome {
                   ask_guru_about_draw(session, game.match(), draw.guru);
                   return std::nullopt;
                 },
                 [&](NewActions& played) -> Outcome {
                   changes_.play(game, std::move(played), session.id);
                   return std::nullopt;
                 },
                 [&](GameRecord& record) -> Outcome {
                   changes_.revise(game, std::move(record), {.sender = session.id});
                   return std::nullopt;
                 }},
      decision);
}

Outcome GameRequests::decline_offer(Session& session, LiveGame& game) {
  game.match().decline_offer();
  if (game.match().record().result) game.keep_until(context_.now + kept_after_declining);
  audience_.answer_and_broadcast(game.match(), &session);
  return std::nullopt;
}

Outcome GameRequests::put_offer(Session& session, LiveGame& game, const NewOffer& made) {
  if (made.offer.kind == protocol::OfferKind::rematch) {
    if (auto error = lobby_.check_room_for(session.player->id, &game)) return error;
  }
  game.match().put_offer(made.offer);
  audience_.answer_and_broadcast(game.match(), &session);
  return std::nullopt;
}

// The offer is then served again, so if the Guru has moved meanwhile it is judged afresh.
void GameRequests::ask_guru_about_draw(const Session& session, const Match& match, Side guru) {
  const auto take_answer = [this, connection = session.id, id = match.id(),
                            seq = match.record().seq](const SearchAnswer& answer) {
    Session* asker = sessions_.find(connection);
    if (asker == nullptr) return;
    if (!answer.takes_draw) {
      context_.emit(
          Note{.severity = Severity::error, .event = "judging a draw failed", .game = id});
      return sessions_.refuse(*asker, failed_inside());
    }
    LiveGame* game = games_.find(id);
    if (game != nullptr && game->match().record().seq == seq)
      game->match().note_guru_takes_draw(*answer.takes_draw);
    serve(*asker, id, asker->request->body.get<request::Offer>());
  };
  searches_.start_for(session.id,
                      {.game = match.game(),
                       .time_limit = most_time_for_a_draw,
                       .asker = session.player->id,
                       .offered_a_draw = guru},
                      take_answer);
}

}  // namespace battisi::referee
