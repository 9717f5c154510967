// `battisi ratings`: this season's ladders, worked out from the database's ledger.
#include <iostream>
#include <memory>

#include "server/cli/commands.hpp"
#include "server/cli/running_daemon.hpp"
#include "server/report/phrases.hpp"
#include "server/report/text_table.hpp"
#include "server/scoring/rating_table.hpp"
#include "server/store/query/people.hpp"
#include "server/store/tables/ledger_rows.hpp"
#include "server/terminal/json_output.hpp"
#include "server/terminal/wording.hpp"

namespace battisi::cli {
namespace {

using Ladder = std::vector<protocol::LadderEntry>;

struct RatingsOptions {
  DaemonChoice daemon;
  bool json = false;
};

struct Ladders {
  int season = 1;
  Ladder people;
  Ladder programs;
};

scoring::RatingTable folded_ledger(store::Database& database) {
  constexpr std::size_t entries_at_once = 4096;
  scoring::RatingTable table;
  for (;;) {
    const auto found = store::read_ledger(database, {table.last_added(), entries_at_once});
    table.add(found);
    if (found.entries.size() < entries_at_once) return table;
  }
}

Ladders read_ladders(store::Database database) {
  const store::Transaction snapshot{database, store::Access::read};
  const int season = store::present_season(database);
  const scoring::RatingTable table = folded_ledger(database);
  const auto players = store::ladder_players(database, table.players_of(season));
  return {season, table.ladder(players, false), table.ladder(players, true)};
}

void print_ladder_json(const Ladder& ladder, bool of_programs) {
  for (const protocol::LadderEntry& entry : ladder) {
    boost::json::object line{{"rank", nullptr},
                             {"id", entry.id},
                             {"name", printable(entry.name)},
                             {"rating", entry.rating},
                             {"deviation", entry.deviation},
                             {"games", entry.games},
                             {"provisional", entry.provisional}};
    if (entry.rank) line["rank"] = *entry.rank;
    if (of_programs) line["bot"] = true;
    terminal::print_json(line);
  }
}

void print_ladder(const Ladder& ladder, std::string_view heading) {
  if (ladder.empty()) return;
  report::TextTable table{{"Rank", "Rating", "Deviation", "Games", "Id", "Name"}};
  for (const protocol::LadderEntry& entry : ladder) {
    table.add({entry.rank ? std::to_string(*entry.rank) : "-",
               terminal::rating_text(entry.rating, entry.provisional),
               std::to_string(entry.deviation), std::to_string(entry.games), entry.id,
               report::person_text(entry.name)});
  }
  std::cout << '\n' << heading << '\n' << table.text();
}

int run_ratings(RatingsOptions& options) {
  const auto [season, people, programs] = read_ladders(options.daemon.database());
  if (options.json) {
    print_ladder_json(people, false);
    print_ladder_json(programs, true);
  } else if (people.empty() && programs.empty()) {
    std::cerr << "Nobody has had a rated game in season " << season << ".\n";
  } else {
    std::cout << "Season " << season << ". A rating has a ? and no rank until "
              << protocol::games_for_a_rank << " games are played.\n";
    print_ladder(people, "People");
    print_ladder(programs, "Programs");
  }
  return 0;
}

}  // namespace

flags::Command ratings_command() {
  const auto options = std::make_shared<RatingsOptions>();
  return {.name = "ratings",
          .help = "Print this season's ladder of people, and then of programs",
          .options = {options->daemon.option(), flags::json_option(options->json)},
          .run = [options] { return run_ratings(*options); }};
}

}  // namespace battisi::cli
