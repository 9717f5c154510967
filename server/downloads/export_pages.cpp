#include "server/downloads/export_pages.hpp"

#include <algorithm>
#include <charconv>

#include "battisi/engine/text.hpp"
#include "server/archive/game_export.hpp"
#include "server/downloads/stored_events.hpp"
#include "server/downloads/wire_filter.hpp"
#include "server/records/game_details.hpp"
#include "server/records/sound_game.hpp"
#include "server/report/event_files.hpp"
#include "server/store/query/game_scan.hpp"

namespace battisi::downloads {
namespace {

using protocol::ExportPage;
using records::GameRecord;

// Games have places in their order, from 1. A cursor is the place that a page ended with.
using Place = std::int64_t;

Expected<Place, protocol::Error> place_of(const std::optional<std::string>& cursor) {
  if (!cursor) return 0;
  Place place = 0;
  const char* end = cursor->data() + cursor->size();
  if (std::from_chars(cursor->data(), end, place).ptr == end && place > 0) return place;
  return bad_field("cursor", "must be the next of an earlier page");
}

// Unlike its index, this stays as it is when an earlier board gets a tie-break game.
Place place_of(const protocol::Pairing& game) {
  constexpr Place width = 1 << 16;
  return (game.round * width + game.board) * width + game.number;
}

bool may_see(records::PlayerId viewer, const GameRecord& game) {
  return game.listed || game.player_at(Side::red) == viewer || game.player_at(Side::blue) == viewer;
}

void hide_secrets(GameRecord& game) {
  if (game.result) return;
  const auto hide = [](const records::Detail& detail, auto& member) {
    if (detail.is_secret_in_play) member = {};
  };
  records::for_each_detail(hide, game);
}

class PageWriter {
 public:
  PageWriter(store::Database& database, const PageLimits& limits, GameFormat format, Place after)
      : database_(database), limits_(limits), format_(format), after_(after) {
    if (after == 0) page_.text = archive::export_heading(format);
  }

  ExportPage matching(const archive::Filter& filter, records::PlayerId viewer) && {
    const Place last = store::last_entry(database_);
    Place end = after_ + std::clamp<Place>(last - after_, 0, limits_.games_searched);
    std::vector<Place> damaged;
    const auto take = [&](records::GameSummary& game) {
      if (archive::is_worth_exporting(game.record)) {
        // Only here, since a scan reads ahead of what fits the page.
        auto played = records::sound_game(game.record);
        played ? add(game.record, *std::move(played)) : damaged.push_back(game.entry);
      }
      if (is_full()) end = game.entry;
      return !is_full();
    };
    const auto wanted = [&](const auto& game) {
      return may_see(viewer, game) && filter.matches(game);
    };
    const auto note = [&](const store::DamagedGame& game) { damaged.push_back(game.entry); };
    if (after_ < end) {
      store::scan_games(
          database_,
          {.wanted = wanted, .visit = take, .on_damage = note, .entries = {after_ + 1, end}});
    }
    if (end < last) page_.next = std::to_string(end);
    return finished(std::ranges::count_if(damaged, [&](Place place) { return place <= end; }));
  }

  ExportPage named(const std::vector<records::GameId>& games) && {
    for (Place done = after_; done < std::ssize(games) && goes_on_after(done); ++done) {
      const records::GameId& id = games[static_cast<std::size_t>(done)];
      if (auto game = stored_game(database_, id, left_out_)) add(*game);
    }
    return finished(std::ssize(left_out_.damaged));
  }

  ExportPage of_event(const EventReport& report) && {
    Place done = after_;
    for (const protocol::Pairing& pairing : report.pairings) {
      if (place_of(pairing) <= after_) continue;
      if (!goes_on_after(done)) break;
      if (auto game = played_game(database_, pairing, left_out_)) add(*game);
      done = place_of(pairing);
    }
    return finished(std::ssize(left_out_.damaged));
  }

 private:
  bool is_full() const {
    return (page_.games > 0 && page_.text.size() >= limits_.bytes) ||
           left_out_.gone.size() == ExportPage::most_gone;
  }

  bool goes_on_after(Place done) {
    if (is_full()) page_.next = std::to_string(done);
    return !is_full();
  }

  void add(GameRecord& game) { add(game, records::replay(game)); }
  void add(GameRecord& game, Game played) {
    hide_secrets(game);
    page_.text += archive::exported(game, std::move(played), format_);
    ++page_.games;
  }

  ExportPage finished(std::int64_t damaged) {
    if (damaged > 0) page_.damaged = damaged;
    if (!left_out_.gone.empty()) page_.gone = std::move(left_out_.gone);
    return std::move(page_);
  }

  store::Database& database_;
  const PageLimits& limits_;
  GameFormat format_;
  Place after_;
  ExportPage page_;
  GamesLeftOut left_out_;
};

}  // namespace

PageOrRefusal ExportPages::page(const protocol::request::Export& request,
                                records::PlayerId viewer) {
  const auto after = place_of(request.cursor);
  if (!after) return after.error();
  const auto filter = filter_of(request);
  if (!filter) return filter.error();
  PageWriter writer{database_, limits_, request.format.value_or(GameFormat::text), *after};
  if (!request.games) return std::move(writer).matching(*filter, viewer);

  if (request.games->size() > protocol::request::Export::most_games)
    return bad_field("games", "may be 256 at most");
  std::vector<records::GameId> games;
  for (const std::string& text : *request.games) {
    auto id = records::parse_game_id(text);
    if (!id) return bad_field("games", "must be ids such as K7QM2X, not " + excerpt(text));
    games.push_back(*std::move(id));
  }
  return std::move(writer).named(games);
}

PageOrRefusal ExportPages::page(const protocol::request::EventExport& request,
                                records::PlayerId /*viewer*/) {
  const auto after = place_of(request.cursor);
  if (!after) return after.error();
  const auto report = find_report(database_, request.event);
  if (!report) return report.error();
  switch (request.format) {
    case protocol::ResultFormat::html: return ExportPage{.text = event_page(*report)};
    case protocol::ResultFormat::csv: return ExportPage{.text = event_csv(*report)};
    case protocol::ResultFormat::text: break;
  }
  return PageWriter{database_, limits_, GameFormat::text, *after}.of_event(*report);
}

}  // namespace battisi::downloads
