#include "server/store/edit/game_importer.hpp"

namespace battisi::store {

using records::GameRecord;

void GameImporter::add(GameRecord game) {
  pending_actions_ += game.actions.size();
  pending_.push_back(std::move(game));
  if (pending_.size() == batches_ * batch_games || pending_actions_ >= batches_ * batch_actions)
    start_batch();
}

void GameImporter::finish() {
  start_batch();
  writing_.get();
  if (counts_.added + counts_.updated > 0) editor_(Flush{});
}

void GameImporter::start_batch() {
  if (writing_.valid()) writing_.get();
  pending_actions_ = 0;
  writing_ =
      std::async(std::launch::async, &GameImporter::write, this, std::exchange(pending_, {}));
}

void GameImporter::write(std::vector<GameRecord> batch) {
  Edit import = ImportGames{std::move(batch)};
  std::vector<GameRecord>& games = std::get<ImportGames>(import).games;
  LinkRematches links;
  while (!games.empty()) {
    const EditResult result = editor_(import);
    if (result.ids.empty() || result.ids.size() > games.size())
      throw StoreError{"the writer's answer does not fit the games"};
    counts_.added += result.counts.added;
    counts_.updated += result.counts.updated;
    counts_.known += result.counts.known;
    for (std::size_t index = 0; index < result.ids.size(); ++index)
      note_links(games[index], result.ids[index], links);
    games.erase(games.begin(), games.begin() + std::ssize(result.ids));
  }
  if (!links.links.empty()) editor_(std::move(links));
}

void GameImporter::note_links(const GameRecord& game, const records::GameId& id_here,
                              LinkRematches& edit) {
  if (const auto before = awaited_rematches_.extract(game.id))
    edit.links.emplace_back(before.mapped(), id_here);
  if (!game.rematch) return;
  if (awaited_rematches_.size() == max_awaited_rematches)
    awaited_rematches_.erase(awaited_rematches_.begin());
  awaited_rematches_[*game.rematch] = id_here;
}

}  // namespace battisi::store
