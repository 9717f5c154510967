// `battisi archive delete`: a game, or a player's name and token, for good.
#include <fmt/core.h>

#include <iostream>
#include <memory>

#include "battisi/engine/notation.hpp"
#include "server/cli/archive/archive_writer.hpp"
#include "server/cli/archive/options.hpp"
#include "server/cli/archive/reporting.hpp"
#include "server/cli/commands.hpp"
#include "server/records/views.hpp"
#include "server/store/edit/deletion.hpp"
#include "server/store/query/game_scan.hpp"

namespace battisi::cli {
namespace {

using store::KnownPlayer;

struct DeleteOptions {
  FolderChoice folder;
  std::optional<records::GameId> game;
  std::optional<std::string> player;
  std::optional<std::string> name;
  bool yes = false;
};

// No lock is held while the question waits, so that a daemon can start meanwhile.
void confirm_deletion(const DeleteOptions& options, const std::string& question) {
  if (!options.yes) confirm(question + " This cannot be undone.", "nothing was deleted");
}

store::Writer present_writer(const DeleteOptions& options) {
  return daemon_is_running(options.folder.path()) ? store::Writer::daemon : store::Writer::command;
}

void wipe(ArchiveWriter& writer) {
  constexpr std::int64_t many_pages = 10'000;
  try {
    if (store::Database* database = writer.own_database()) {
      if (database->integer("PRAGMA page_count") > many_pages)
        std::cerr << "Rebuilding the database, to clear its free space...\n";
      database->script("PRAGMA temp_store = FILE; VACUUM");
    }
  } catch (const store::StoreError& error) {
    std::cerr << "The database's free space could not be wiped: " << printable(error.what())
              << '\n';
  }
  if (!store::empty_log(writer.editor()))
    std::cerr << "Another program is reading the database, so its log still holds old copies.\n";
}

// `work` takes a Deletion and an Editor.
template <class Work>
int delete_with(const DeleteOptions& options, Work work) {
  ArchiveWriter writer{options.folder.path(), store::Access::write};
  bool met_damage = false;
  {
    std::optional<store::Database> reader;
    if (writer.own_database() == nullptr) reader.emplace(options.folder.open());
    store::Deletion deletion{reader ? *reader : *writer.own_database()};
    work(deletion, writer.editor());
    met_damage = deletion.met_damage();
  }
  wipe(writer);
  if (!store::find_backups(options.folder.path()).empty())
    std::cout << "The server's backups still have it, until newer ones take their place.\n";
  if (!met_damage || options.game) return 0;
  std::cerr << "battisi: the name may still be on damaged pages; run `battisi archive rescue`, and "
               "then this again\n";
  return flags::exit_failure;
}

std::string question_on_game(const DeleteOptions& options) {
  store::Database database = options.folder.open();
  records::GameRecord game;
  if (store::damage_in([&] { game = store::archived_game(database, *options.game); }))
    return fmt::format("Delete game {}, which is damaged?", *options.game);
  store::check_deletable(database, game.id, game.result.has_value(), present_writer(options));
  return fmt::format("Delete game {}, {} v {}, {}, {}?", game.id, seat_label(game.seats.red),
                     seat_label(game.seats.blue), score_text(public_result(game)),
                     minute_text(game.created.since_1970));
}

int delete_game(const DeleteOptions& options) {
  confirm_deletion(options, question_on_game(options));
  return delete_with(options, [&](store::Deletion& deletion, const store::Editor& editor) {
    deletion.delete_game(*options.game, editor);
    std::cout << "Deleted game " << *options.game << ".\n";
  });
}

std::string described(const KnownPlayer& player) {
  std::string text = seat_label(records::SeatRecord{player.id, player.name}) + " in " +
                     counted(player.games, player.id ? "game" : "imported game");
  if (!player.unfinished.empty())
    text += ", aborting " + counted(std::ssize(player.unfinished), "unfinished game");
  return text;
}

std::vector<KnownPlayer> chosen_players(const DeleteOptions& options) {
  store::Database database = options.folder.open();
  store::Deletion deletion{database};
  const auto who = archive::Who::from_text(options.player ? *options.player : *options.name);
  std::vector<KnownPlayer> players;
  if (!options.player || !who.id) {
    players = deletion.find_players(who.name);
  } else if (auto player = deletion.find_player(*who.id)) {
    players.push_back(*std::move(player));
  }
  if (players.empty()) throw std::runtime_error{"the archive has no player " + excerpt(who.name)};
  if (options.name || players.size() == 1) return players;
  for (const KnownPlayer& player : players) std::cerr << "  " << described(player) << '\n';
  throw std::runtime_error{excerpt(who.name) +
                           " fits more than one: give an id, or --name for them all"};
}

int delete_players(const DeleteOptions& options) {
  const std::vector<KnownPlayer> players = chosen_players(options);
  const store::Writer writer = present_writer(options);
  std::string all;
  for (const KnownPlayer& player : players) {
    store::Database database = options.folder.open();
    if (player.id) store::check_deletable(database, *player.id, player.unfinished, writer);
    all += (all.empty() ? "" : "; ") + described(player);
  }
  confirm_deletion(options, "Delete the name and token of " + all + "?");
  return delete_with(options, [&](store::Deletion& deletion, const store::Editor& editor) {
    const auto now = std::chrono::system_clock::now().time_since_epoch();
    for (const KnownPlayer& player : players) {
      deletion.delete_player(player, std::chrono::floor<protocol::Millis>(now), editor);
      std::cout << "Deleted the name and token of " << described(player) << ".\n";
      if (player.id && writer == store::Writer::daemon)
        std::cout
            << "If they are connected, the name is shown, but not stored, until they leave.\n";
    }
  });
}

int run_delete(const DeleteOptions& options) {
  if (options.game.has_value() + options.player.has_value() + options.name.has_value() != 1)
    throw flags::UsageError{"give one of GAME, --player and --name"};
  store::check_access(options.folder.path(), store::Access::write);
  try {
    return options.game ? delete_game(options) : delete_players(options);
  } catch (const store::StoreError& error) {
    if (!error.is_damage()) throw;
    throw std::runtime_error{
        fmt::format("damage is in the way ({}); run `battisi archive rescue` first", error.what())};
  }
}

}  // namespace

flags::Command delete_command() {
  const auto options = std::make_shared<DeleteOptions>();
  return {
      .name = "delete",
      .help = "Delete a game, or a player's name and token from everything",
      .options = {{"GAME", "ID", "The game to delete",
                   flags::parsed(options->game, checked_game_id)},
                  {"--player", "WHO", "One player, by id or by name", flags::text(options->player)},
                  {"--name", "NAME", "Everyone who has or had this name, in imported games too",
                   flags::text(options->name)},
                  folder_option(options->folder),
                  {"--yes", "", "Do not ask", flags::turn_on(options->yes)}},
      .run = [options] { return run_delete(*options); }};
}

}  // namespace battisi::cli
