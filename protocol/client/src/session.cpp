// The greeting, and the routing of what arrives. session_games.cpp has the games.
#include "session.hpp"

#include <cassert>
#include <utility>

#include "battisi/protocol/codec.hpp"

namespace battisi::client {
namespace {

using namespace protocol;

// Whether the same hello could succeed later. Coming back after `replaced` would start a tug of
// war.
bool is_temporary(ErrorCode code) {
  using enum ErrorCode;
  return code == server_full || code == shutting_down || code == timeout || code == rate_limited ||
         code == storage_unavailable || code == internal;
}

// The server reads ids in either case and writes them in upper case.
void capitalise_game_id(AnyRequest& body) {
  const auto capitalise = [](auto& request) {
    if constexpr (requires { request.game.begin(); }) {
      for (char& letter : request.game) {
        if (letter >= 'a' && letter <= 'z') letter = static_cast<char>(letter - 'a' + 'A');
      }
    }
  };
  body.visit(capitalise);
}

}  // namespace

Session::Session(const Options& options)
    : identity_{.name = options.name,
                .pin = options.pin,
                .token = options.token,
                .code = options.code,
                .bot = options.bot,
                .says_ready = options.says_ready,
                .unlisted = options.unlisted,
                .key = options.key,
                .unless_taken = options.unless_taken,
                .step_down = options.step_down},
      known_name_(options.name),
      server_id_(options.server_id) {}

void Session::link_opened(const Address& address) {
  address_ = address;
  if (identity_.code) return greet(Phase::greeting_with_code, {.code = identity_.code});
  if (identity_.key)
    return greet(Phase::greeting_with_code, {.name = identity_.name, .key = identity_.key});
  if (!identity_.token) return greet_as_newcomer();
  greet(Phase::greeting_with_token, {.name = identity_.name,
                                     .token = identity_.token,
                                     .bot = identity_.bot,
                                     .step_down = identity_.step_down});
}

void Session::greet_as_newcomer() {
  greet(Phase::greeting_as_newcomer, {.name = known_name_,
                                      .pin = identity_.pin,
                                      .bot = identity_.bot,
                                      .unless_taken = identity_.unless_taken});
}

void Session::greet(Phase phase, request::Hello hello) {
  phase_ = phase;
  hello.says_ready = identity_.says_ready;
  hello.unlisted = identity_.unlisted;
  write(std::move(hello));
}

void Session::received(std::string_view line) {
  if (line.empty() || phase_ == Phase::offline || phase_ == Phase::closed) return;
  auto message = decode_message_line(line);
  if (message && message->body.is<Ping>()) return write(Pong{});
  if (message) return is_online() ? on_message(std::move(*message)) : on_greeting(message->body);

  const std::string complaint = message.error().error.message;
  if (is_online()) {
    on_message({Error{ErrorCode::internal, "the server's message is unreadable: " + complaint},
                message.error().id});
  } else {
    notices_.emplace_back(DropLink{"the answer is not a battisid's: " + complaint});
  }
}

void Session::on_greeting(const AnyMessage& body) {
  if (const auto* welcome = body.get_if<Welcome>()) return on_welcome(*welcome);
  const auto* error = body.get_if<Error>();
  if (error == nullptr) return;
  if (error->code == ErrorCode::bad_token && phase_ == Phase::greeting_with_token && known_name_)
    return greet_as_newcomer();
  // A server that did not know the token may be another one, at an address that ours once had.
  const bool doubtful = server_id_ && identity_.token && !is_temporary(error->code);
  if (!doubtful) return on_error(*error);
  doubtful_refusal_ = *error;
  notices_.emplace_back(DropLink{error->message});
}

void Session::round_failed() {
  if (doubtful_refusal_) close({doubtful_refusal_->message, doubtful_refusal_});
}

void Session::on_error(const Error& error) {
  if (is_online() && !is_closing(error.code)) return tell(Refused{error});
  if (!is_temporary(error.code)) return close({error.message, error});
  notices_.emplace_back(DropLink{error.message});
}

void Session::on_welcome(const Welcome& welcome) {
  if (server_id_.value_or(welcome.server.id) != welcome.server.id) {
    notices_.emplace_back(DropLink{"another server answers there"});
    return;
  }
  phase_ = Phase::online;
  doubtful_refusal_.reset();
  identity_.token = welcome.token;
  // The owner of a code or a key keeps their own name.
  if (identity_.code || identity_.key)
    identity_.name = identity_.code = identity_.key = std::nullopt;
  identity_.step_down.reset();
  known_name_ = welcome.player.name;
  tell(Connected{welcome, address_});
  renew_games(welcome);
  if (followed_list_) ask_internally(*followed_list_);
  if (follows_people_) ask_internally(AnyRequest{request::Players{.online = true, .follow = true}});
  if (follows_events_) ask_internally(AnyRequest{request::Events{.follow = true}});
}

void Session::on_message(MessageLine message) {
  assert(is_online());
  if (const auto* piece = message.body.get_if<Piece>()) return on_piece(*piece);
  if (const auto* page = message.body.get_if<ExportPage>()) {
    ExportPage whole = *page;
    whole.text = std::exchange(pieces_, {}) + page->text;
    message.body = std::move(whole);
  }
  auto request = message.re ? outbox_.take_answered(*message.re) : std::nullopt;
  if (const auto* state = message.body.get_if<GameState>()) on_state(*state, request);
  if (request) on_club_reply(*request, message.body);
  if (request) return on_reply(std::move(*request), std::move(message.body));
  if (const auto* listing = message.body.get_if<Listing>()) tell(*listing);
  if (const auto* error = message.body.get_if<Error>()) on_error(*error);
  if (auto news = unboxed<News>(message.body)) notices_.emplace_back(*std::move(news));
}

void Session::on_piece(const Piece& piece) {
  pieces_ += piece.text;
  if (pieces_.size() > ExportPage::most_bytes) close({"the server sent a page of over 64 MiB"});
}

void Session::on_club_reply(const Pending& request, const AnyMessage& reply) {
  if (const auto* code = reply.get_if<RecoveryCode>(); code != nullptr && code->token)
    identity_.token = code->token;
  if (const auto* done = reply.get_if<Done>(); done != nullptr && done->token)
    identity_.token = done->token;
  if (reply.is<Error>()) return;
  if (const auto* players = request.line.body.get_if<request::Players>())
    follows_people_ = players->follow.value_or(follows_people_);
  if (const auto* events = request.line.body.get_if<request::Events>())
    follows_events_ = events->follow.value_or(follows_events_);
  // They may have changed while the link was down.
  const auto* renewed = request.internal ? reply.get_if<EventsPage>() : nullptr;
  if (renewed == nullptr) return;
  for (const EventState& event : renewed->events) notices_.emplace_back(News{event});
}

void Session::link_lost(const std::string& reason) {
  if (is_closed()) return;
  if (is_online()) tell(Disconnected{reason});
  phase_ = Phase::offline;
  output_.clear();
  pieces_ = {};
  for (auto& [id, followed] : games_) followed.game.cancel_fetch();
  for (Pending& request : outbox_.link_lost()) {
    answer(
        std::move(request),
        Error{ErrorCode::timeout,
              "the link broke before the reply came, so the request may or may not have counted"});
  }
}

void Session::send(AnyRequest body, ReplyHandler on_reply) {
  capitalise_game_id(body);
  Pending request{outbox_.numbered(std::move(body)), std::move(on_reply)};
  request.ply = ply_for(request.line.body);
  const auto objection = is_closed() ? Error{ErrorCode::not_allowed, "the client is closed"}
                                     : outbox_.objection_to(request.line);
  if (objection) return answer(std::move(request), *objection);
  outbox_.add(std::move(request));
}

void Session::close(Closed closed) {
  if (is_closed()) return;
  phase_ = Phase::closed;
  for (auto& [id, followed] : games_) release_replies(followed);
  for (Pending& request : outbox_.take_all()) {
    if (request.internal) continue;
    answer(std::move(request), Error{ErrorCode::timeout, "no reply came: " + closed.reason});
  }
  notices_.emplace_back(Event{std::move(closed)});
}

void Session::answer(Pending request, AnyMessage reply) {
  assert(!request.internal);
  if (request.on_reply) {
    notices_.emplace_back(Answer{std::move(request.on_reply), std::move(reply)});
  } else if (const auto* error = reply.get_if<Error>()) {
    tell(Refused{*error});
  }
}

void Session::ask_internally(AnyRequest body) {
  outbox_.add({.line = outbox_.numbered(std::move(body)), .internal = true});
}

void Session::write(AnyRequest body) {
  encode(RequestLine{std::move(body)}, output_);
  output_ += '\n';
}

std::string Session::take_output() {
  if (is_online()) outbox_.write_due(output_);
  return std::exchange(output_, {});
}

std::optional<Notice> Session::take_notice() {
  if (notices_.empty()) return std::nullopt;
  Notice notice = std::move(notices_.front());
  notices_.pop_front();
  return notice;
}

}  // namespace battisi::client
