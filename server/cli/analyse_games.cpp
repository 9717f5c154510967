#include "server/cli/analyse_games.hpp"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <thread>

#include "ai/parallel.hpp"
#include "battisi/engine/notation.hpp"
#include "server/archive/game_file.hpp"
#include "server/flags/command.hpp"
#include "server/records/views.hpp"
#include "server/review/reviewed_turns.hpp"
#include "server/terminal/json_output.hpp"
#include "server/terminal/review_wording.hpp"
#include "server/terminal/wording.hpp"

namespace battisi::cli {
namespace {

// Gathers games until there is work for every core, and prints their reviews in order.
class ReviewBatch {
 public:
  ReviewBatch(const ai::ReviewSettings& settings, bool json) : settings_(settings), json_(json) {}

  void add(long number, const records::GameRecord& record) {
    Entry entry{number, record, ai::turns_to_review(records::replay(record)), {}};
    entry.turns.resize(entry.played.size());
    for (std::size_t from = 0; from < entry.played.size(); from += turns_at_once)
      portions_.push_back({games_.size(), from});
    games_.push_back(std::move(entry));
    if (std::max(portions_.size(), games_.size()) >= portions_for_a_core * cores_) finish();
  }

  void finish() {
    const auto threads = std::min(cores_, portions_.size());
    share_jobs(static_cast<int>(portions_.size()), static_cast<int>(threads), [this] {
      return [this, reviewer = ai::Reviewer{settings_}](int job) mutable {
        review_portion(portions_[static_cast<std::size_t>(job)], reviewer);
        return true;
      };
    });
    for (const Entry& entry : games_) print(entry);
    std::cout.flush();
    games_.clear();
    portions_.clear();
  }

 private:
  static constexpr std::size_t turns_at_once = 12;  // The first of them costs a search more.
  static constexpr std::size_t portions_for_a_core = 16;

  struct Entry {
    long number;
    records::GameRecord record;
    std::vector<PlayedTurn> played;
    std::vector<protocol::ReviewedTurn> turns;
  };
  struct Portion {
    std::size_t game;
    std::size_t from;
  };

  void review_portion(Portion portion, ai::Reviewer& reviewer) {
    Entry& entry = games_[portion.game];
    const auto rest = std::span{entry.played}.subspan(portion.from);
    const auto turns = review::reviewed_turns(rest.first(std::min(rest.size(), turns_at_once)),
                                              public_result(entry.record), reviewer);
    std::ranges::copy(turns, std::span{entry.turns}.subspan(portion.from).begin());
  }

  static std::string player_of(const records::GameRecord& record, Side side) {
    const std::string& name = record.seats[side]->name;
    return name == records::unknown_name ? terminal::side_text(side) : printable(name);
  }

  void print(const Entry& entry) const {
    const auto result = public_result(entry.record);
    terminal::ReviewedGame game{
        {}, entry.turns, review::key_turns_of(entry.played, entry.turns, result)};
    for (const PlayedTurn& each : entry.played) game.played.push_back(each.turn);
    if (!json_) {
      std::cout << "Game " << entry.number << ": " << player_of(entry.record, Side::red)
                << " against " << player_of(entry.record, Side::blue) << ", " << score_text(result)
                << '\n'
                << terminal::review_text(game);
      return;
    }
    for (std::size_t index = 0; index < game.turns.size(); ++index) {
      if (!game.turns[index].mistake) continue;
      const boost::json::object mark = terminal::turn_json(game, index);
      boost::json::object line{{"record", entry.number}};
      line.insert(mark.begin(), mark.end());
      terminal::print_json(line);
    }
  }

  const ai::ReviewSettings& settings_;
  bool json_;
  std::size_t cores_ = std::max(1U, std::thread::hardware_concurrency());
  std::vector<Entry> games_;
  std::vector<Portion> portions_;
};

}  // namespace

int analyse_games(const std::string& file, const ai::ReviewSettings& settings, bool json) {
  const std::string name = file == "-" ? "standard input" : printable(file);
  std::ifstream opened;
  if (file != "-") {
    opened.open(file, std::ios::binary);
    if (!opened) throw std::system_error{errno, std::generic_category(), "cannot open " + name};
    if (std::filesystem::is_directory(file)) throw std::runtime_error{name + " is a folder"};
  }
  archive::GameFile reader{file == "-" ? std::cin : opened, archive::Purpose::review};
  ReviewBatch batch{settings, json};
  // After the games before it, so that the two streams mix alike on any number of cores.
  const auto complain = [&](const std::string& text) {
    batch.finish();
    std::cerr << "battisi: " << name << ", " << text << '\n';
  };
  int status = 0;
  long games = 0;
  while (const auto record = reader.next()) {
    ++games;
    for (const RecordError& note : reader.notes()) complain(archive::note_text(note));
    if (*record) {
      batch.add(games, **record);
    } else {
      complain(record->error().text());
      status = flags::exit_failure;
    }
  }
  batch.finish();
  if (games == 0) throw std::runtime_error{name + " holds no game"};
  return status;
}

}  // namespace battisi::cli
