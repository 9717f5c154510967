// Whoever made a request, and the loads that are made for them. Their session may go at any wait.
#pragma once

#include "server/club/task.hpp"
#include "server/referee/sessions/sessions.hpp"

namespace battisi::club {

inline constexpr std::string_view admin_prefix = "admin_";

template <class Request>
concept InCatalogue = std::is_constructible_v<protocol::AnyRequest, Request>;

// What a handler gives.
template <InCatalogue Request>
using Answer = Task<typename Request::Reply>;

class Asker {
 public:
  // Of the session's request in flight.
  Asker(referee::Sessions& sessions, referee::StoreJobs& jobs, const referee::Session& session);

  std::string_view request_type() const { return request_type_; }
  bool acts_as_organiser() const { return request_type_.starts_with(admin_prefix); }

  // Null if it has gone.
  referee::Session* find_session() const { return sessions_.find(connection_); }
  // These refuse if it has gone. Only an organiser's request, or a hello, may have no player.
  referee::Session& session() const;
  // A copy, since the session may go while a coroutine waits.
  records::PlayerRecord player() const { return session().player.value(); }
  void require_role() const;

  // One whose loads are as an organiser's: they go first, and are made even if it has gone.
  Asker insisting() const {
    Asker copy = *this;
    copy.load_terms_ = {referee::Priority::insistent};
    return copy;
  }
  const referee::LoadTerms& load_terms() const { return load_terms_; }
  // `purpose` is a literal.
  template <class Query>
  Task<typename Query::Answer> load(std::string_view purpose, const Query& query) const {
    const Later<std::optional<typename Query::Answer>> loaded;
    jobs_.load(purpose, query, load_terms_, [loaded](const auto* found) {
      loaded(found != nullptr ? std::optional{*found} : std::nullopt);
    });
    auto answer = co_await loaded;
    if (!answer) refuse(referee::storage_unavailable());
    co_return *std::move(answer);
  }

  // From the `player` of a request, which is an id or a name. The answer may have no player.
  Task<records::FoundPlayer> look_for_player(const std::string& id_or_name) const;
  // Likewise, but it refuses unless there is one.
  Task<records::FoundPlayer> find_player(const std::string& id_or_name) const;

 private:
  referee::Sessions& sessions_;
  referee::StoreJobs& jobs_;
  referee::ConnectionId connection_;
  std::string_view request_type_;
  referee::LoadTerms load_terms_;
};

// "p7", or "#p7" as the web board shows it.
std::optional<PlayerId> typed_player_id(std::string_view text);
Error no_one_player(const std::string& id_or_name, const records::FoundPlayer& found);
void refuse_if_banned(const records::PlayerRecord& player);

}  // namespace battisi::club
