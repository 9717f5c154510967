#include "server/club/organisers.hpp"

namespace battisi::club {
namespace {

constexpr std::string_view admin_prefix = "admin_";
constexpr std::size_t most_log_entries = 12;
constexpr std::size_t most_log_bytes = 3600;

Error not_an_organiser() { return refusal(cause::not_organiser, "only an organiser may do that"); }

bool is_for_operator_alone(const protocol::AnyAdminRequest& request) {
  return request.is<admin::Grant, admin::Revoke, admin::Key>();
}

// No less than it takes on the wire, if every letter is escaped.
std::size_t size_bound(const AuditEntry& entry) {
  constexpr std::size_t without_text = 290;
  std::size_t text = entry.detail.value_or("").size();
  for (const auto& player : {entry.by, entry.player, entry.other})
    text += player ? player->name.size() : 0;
  return without_text + 2 * text;
}

protocol::LogPage log_page(const std::vector<AuditEntry>& entries) {
  const auto shown = [](const std::optional<NamedPlayer>& player) {
    return player ? std::optional{public_player(*player)} : std::nullopt;
  };
  protocol::LogPage page;
  std::size_t bytes = 0;
  for (const AuditEntry& entry : entries) {
    bytes += size_bound(entry);
    if (!page.entries.empty() &&
        (page.entries.size() == most_log_entries || bytes > most_log_bytes)) {
      page.next = page.entries.back().number;
      break;
    }
    page.entries.push_back({entry.number, entry.time, shown(entry.by), entry.action,
                            shown(entry.player), shown(entry.other), entry.game, entry.detail});
    if (entry.event) page.entries.back().event = event_id_text(*entry.event);
  }
  return page;
}

}  // namespace

void Organisers::serve(Session& session, const protocol::AnyAdminRequest& request) {
  if (!session.is_operator && !session.player->is_organiser)
    return referee_.sessions.refuse(session, not_an_organiser());
  if (!session.is_operator && is_for_operator_alone(request)) {
    return referee_.sessions.refuse(
        session,
        refusal(cause::operator_only, "only the operator may do that, with `battisi admin`"));
  }
  errands_.add(session, Errands::Rank::organiser, [this, request](const Session& asker) {
    if (asker.is_operator) return carry_out(std::nullopt, request);
    // They may have lost the role while they waited, or been deleted from the archive.
    errands_.load("an organiser", IdQuery{asker.player->id},
                  [this, request](const FoundPlayer& found) {
                    if (!found.player || !found.player->is_organiser)
                      return errands_.refuse(not_an_organiser());
                    carry_out(named(*found.player), request);
                  });
  });
}

void Organisers::carry_out(std::optional<NamedPlayer> by,
                           const protocol::AnyAdminRequest& request) {
  Deed deed{.time = referee_.context.world.wall_time().since_1970,
            .by = std::move(by),
            .action = std::string{protocol::type_of(request).substr(admin_prefix.size())}};
  const auto route = [&]<class Request>(const Request& asked) {
    static_assert(Request::type.starts_with(admin_prefix), "the log and the local socket go by it");
    if constexpr (requires { actions_.house.act(deed, asked); }) {
      actions_.house.act(std::move(deed), asked);
    } else if constexpr (requires { actions_.players.act(deed, asked); }) {
      actions_.players.act(std::move(deed), asked);
    } else if constexpr (requires { actions_.games.act(deed, asked); }) {
      actions_.games.act(std::move(deed), asked);
    } else if constexpr (requires { actions_.entries.act(deed, asked); }) {
      actions_.entries.act(std::move(deed), asked);
    } else if constexpr (requires { actions_.rounds.act(deed, asked); }) {
      actions_.rounds.act(std::move(deed), asked);
    } else {
      show(asked);
    }
  };
  request.visit(route);
}

void Organisers::show(const admin::Players& players) {
  if (Session* asker = errands_.asker()) directory_.list_for_organiser(*asker, players);
  errands_.end();
}

// Each asks for one more than fit, which shows that there is a next page.
void Organisers::show(const admin::Games& games) {
  const ListQuery query{.before_entry = games.cursor,
                        .most = protocol::GamesPage::most_games + 1,
                        .every_unfinished = true};
  errands_.load("unfinished games", query,
                [this](const FoundList& found) { errands_.reply(referee_.lists.page_of(found)); });
}

void Organisers::show(const admin::Log& log) {
  errands_.load("the audit list", AuditQuery{log.cursor, most_log_entries + 1},
                [this](const FoundAudit& found) { errands_.reply(log_page(found.entries)); });
}

}  // namespace battisi::club
