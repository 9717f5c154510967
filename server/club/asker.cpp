#include "server/club/asker.hpp"

#include <fmt/core.h>

#include "battisi/engine/text.hpp"

namespace battisi::club {

using namespace records;
using namespace referee;

Asker::Asker(Sessions& sessions, StoreJobs& jobs, const Session& session)
    : sessions_(sessions),
      jobs_(jobs),
      connection_(session.id),
      request_type_(protocol::type_of(session.request->body)),
      load_terms_(acts_as_organiser() ? LoadTerms{Priority::insistent}
                                      : sessions.load_terms_for(session)) {}

Session& Asker::session() const {
  Session* session = find_session();
  if (session == nullptr) refuse({ErrorCode::replaced, "the connection has gone"});
  return *session;
}

void Asker::require_role() const {
  if (!session().is_operator && !player().acts_as_organiser())
    refuse(refusal(cause::not_organiser, "only an organiser may do that"));
}

Task<FoundPlayer> Asker::look_for_player(const std::string& id_or_name) const {
  if (const auto id = typed_player_id(id_or_name)) return load("a player", IdQuery{*id});
  return load("a player by name", NameQuery{std::string{trimmed(id_or_name)}});
}

Task<FoundPlayer> Asker::find_player(const std::string& id_or_name) const {
  FoundPlayer found = co_await look_for_player(id_or_name);
  if (!found.player) refuse(no_one_player(id_or_name, found));
  co_return found;
}

std::optional<PlayerId> typed_player_id(std::string_view text) {
  text = trimmed(text);
  return parse_player_id(text.substr(text.starts_with('#') ? 1 : 0));
}

Error no_one_player(const std::string& id_or_name, const FoundPlayer& found) {
  if (found.namesakes.empty())
    return {ErrorCode::no_such_player, "there is no player " + excerpt(id_or_name)};
  std::vector<std::string> ids;
  ids.reserve(found.namesakes.size());
  for (const PlayerId id : found.namesakes) ids.push_back(player_id_text(id));
  return refusal(cause::ambiguous_player,
                 fmt::format("several players are called {}; give an id, such as {}",
                             excerpt(id_or_name), either_of(ids)));
}

void refuse_if_banned(const PlayerRecord& player) {
  const std::string id = player_id_text(player.id);
  if (player.is_banned) refuse(refusal(cause::player_banned, id + " is banned", {.player = id}));
}

}  // namespace battisi::club
