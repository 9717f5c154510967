#include "server/referee/requests.hpp"

#include "server/referee/club_desk.hpp"

#include <cassert>

namespace battisi::referee {
namespace {

template <class Request>
constexpr bool needs_welcome =
    !AnyOf<Request, protocol::Ping, protocol::Pong, request::Hello, request::Bye, request::Phone>;

}  // namespace

void Requests::serve(Session& session) {
  assert(session.request);
  const auto route = [&]<class Request>(const Request& request) {
    if (needs_welcome<Request> && !session.player && !session.is_operator)
      return sessions_.refuse(session, {ErrorCode::hello_required, "say hello first"});
    if constexpr (ServedByReferee<Request>) {
      handle(session, request);
    } else {
      context_.club->serve(session);
    }
  };
  const ConnectionId id = session.id;
  try {
    protocol::visit_innermost(route, std::as_const(session.request->body));
  } catch (const std::exception& failure) {
    context_.emit(
        Note{.severity = Severity::error, .event = "a request failed", .detail = failure.what()});
    if (Session* asker = sessions_.find(id); asker && asker->request)
      sessions_.refuse(*asker, failed_inside());
  }
}

void Requests::handle(Session& session, const protocol::Ping& /*ping*/) {
  sessions_.reply(session, protocol::Pong{});
}

void Requests::handle(Session& session, const protocol::Pong& /*pong*/) {
  sessions_.finish_request(session);
}

void Requests::handle(Session& session, const request::Hello& hello) {
  reception_.hello(session, hello);
}

void Requests::handle(Session& session, const request::Bye& /*bye*/) { reception_.close(session); }

void Requests::handle(Session& session, const request::Create& create) {
  if (auto error = lobby_.create(session, create)) sessions_.refuse(session, *std::move(error));
}

void Requests::handle(Session& session, const request::Join& join) {
  if (join.game) return game_requests_.serve(session, *join.game, join);
  if (auto error = lobby_.quick_join(session, join.patient.value_or(false)))
    sessions_.refuse(session, *std::move(error));
}

void Requests::handle(Session& session, const request::List& list) { lists_.list(session, list); }

void Requests::handle(Session& session, const request::Export& request) {
  for (const std::string& level : request.levels.value_or(std::vector<std::string>{})) {
    if (auto error = new_games_.check_level(level))
      return sessions_.refuse(session, *std::move(error));
  }
  context_.emit(StartExport{session.id, session.player.value().id, request});
}

void Requests::handle(Session& session, const request::EventExport& request) {
  context_.emit(StartExport{session.id, session.player.value().id, request});
}

}  // namespace battisi::referee
