#include "server/cli/admin_people.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iostream>

#include "protocol/causes.hpp"
#include "server/cli/admin_output.hpp"
#include "server/cli/sheets.hpp"
#include "server/report/phrases.hpp"
#include "server/terminal/json_output.hpp"
#include "server/terminal/wording.hpp"

namespace battisi::cli {
namespace {

std::vector<protocol::Person> every_page_of(DaemonChoice& daemon, protocol::admin::Players asked) {
  std::vector<protocol::Person> people;
  do {
    const auto page = granted_as<protocol::PlayersPage>(daemon.ask(asked));
    people.insert(people.end(), page.players.begin(), page.players.end());
    asked.cursor = page.next;
  } while (asked.cursor);
  return people;
}

std::vector<protocol::PlayerCard> cards_of(DaemonChoice& daemon,
                                           const std::vector<std::string>& players,
                                           std::optional<bool> is_new = {}) {
  constexpr auto most = static_cast<std::ptrdiff_t>(protocol::CardsPage::most_cards);
  std::vector<protocol::PlayerCard> cards;
  for (auto first = players.begin(); first != players.end();) {
    const auto last = first + std::min(most, players.end() - first);
    const auto page =
        granted_as<protocol::CardsPage>(daemon.ask(protocol::admin::Cards{{first, last}, is_new}));
    cards.insert(cards.end(), page.cards.begin(), page.cards.end());
    first = last;
  }
  return cards;
}

void print_cards(DaemonChoice& daemon, const std::vector<std::string>& players,
                 const std::filesystem::path& sheet) {
  if (players.empty()) throw std::runtime_error{"there is nobody to make a card for"};
  const auto report = daemon.report();
  if (!report) throw daemon.not_running();
  write_card_sheet(sheet, *report, cards_of(daemon, players));
}

// Scripts add namesakes on purpose, so it only warns.
void add_one(DaemonChoice& daemon, const std::string& name, bool json) {
  std::string reply = daemon.ask(protocol::admin::Add{name, true});
  if (const auto error = refusal_in(reply);
      error && error->cause == protocol::cause::name_taken.word) {
    reply = daemon.ask(protocol::admin::Add{name});
    std::cerr << "battisi: " << error->message << "; `battisi admin remove` takes back a twin\n";
  }
  AdminOutput{json}.print(reply, "{} is added.");
}

}  // namespace

void PeopleCommands::add() const {
  list.require_it_or(name.has_value(), "NAME");
  if (name && sheet) throw flags::UsageError{"--sheet is for --from"};
  if (name) return add_one(daemon, *name, json);
  const protocol::ClassList done = list.add(daemon);
  std::vector<std::string> ids;
  for (const protocol::Player& each : done.players.value()) {
    ids.push_back(each.id);
    if (json) terminal::print_json({{"id", each.id}, {"name", each.name}});
  }
  if (!json) {
    std::cout << fmt::format("Added {}, and found {} here already.\n",
                             report::counted(done.added, "player"), done.names - done.added);
  }
  if (!sheet) return;
  for (const protocol::Person& each : every_page_of(daemon, {.kept = true})) {
    if (each.banned) std::erase(ids, each.id);
  }
  print_cards(daemon, ids, *sheet);
}

void PeopleCommands::card() const {
  const auto [owner, card] = cards_of(daemon, {player}, is_new).at(0);
  terminal::print_json({{"card", card}, {"id", owner.id}, {"name", owner.name}});
  if (!json) std::cerr << terminal::card_text(card, owner.name);
}

void PeopleCommands::cards() const {
  if (!players.empty() && everyone) throw flags::UsageError{"give either PLAYER or --all"};
  if (!players.empty()) return print_cards(daemon, players, sheet.value());
  std::vector<std::string> ids;
  for (const protocol::Person& each : every_page_of(daemon, {.kept = !everyone, .by_name = true})) {
    if (!each.banned && !each.bot && (everyone || each.added)) ids.push_back(each.id);
  }
  print_cards(daemon, ids, sheet.value());
}

void PeopleCommands::ban() const {
  const std::string reply = daemon.ask(protocol::admin::Ban{player});
  AdminOutput output{json};
  output.print(reply,
               "{} is banned. A new PIN, or a closed door, keeps them from coming as someone new.");
  const std::string id = granted_as<protocol::Done>(reply).player.value().id;
  for (const protocol::Person& other : every_page_of(daemon, {.phone_of = id})) {
    if (other.banned || other.organiser) continue;
    if (whole_phone) {
      output.print(daemon.ask(protocol::admin::Ban{other.id}), "{} is banned too.");
    } else {
      std::cerr << report::player_text({other.id, other.name})
                << " came from the same phone. --phone bans them too.\n";
    }
  }
}

}  // namespace battisi::cli
